// Finds the line of what is wrong in a settings file, and saves what it can from the rest.
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { attempt } from "../../base/files.ts";
import { cleanText } from "../../sdk/text.ts";
import { defaultSettings, excerpt, isNewer, type Place, readSettings, type Settings } from "./schema.ts";
import { MAX_DEPTH } from "./syntax.ts";

interface Finding {
  offset: number;
  text: string;
}

/** `%` stands for the text at the place. */
const SYNTAX_ADVICE: Record<string, string> = {
  InvalidSymbol: '% is not JSON: put names and text in straight double quotes (").',
  InvalidNumberFormat: "% is not a number: put it in double quotes.",
  UnexpectedEndOfNumber: "% is not a number: put it in double quotes.",
  PropertyNameExpected: "a name is missing before %: add one in double quotes, or remove the extra comma.",
  ValueExpected: "a value is missing before %: add one, or remove the extra comma.",
  ColonExpected: "a colon is missing before %: add it.",
  CommaExpected: "a comma is missing before %: add it.",
  CloseBraceExpected: "a } is missing before %: add it.",
  CloseBracketExpected: "a ] is missing before %: add it.",
  EndOfFileExpected: "% comes after the end of the settings: remove it, or check the brackets before it.",
  UnexpectedEndOfComment: "the comment % never ends: close it with */.",
  UnexpectedEndOfString: "the text % never ends: close it with a double quote.",
  InvalidUnicode: "% has a stray backslash: write it as \\\\.",
  InvalidEscapeCharacter: "% has a stray backslash: write it as \\\\.",
  InvalidCharacter: "% holds a tab or another control character: remove it.",
};

function syntaxFinding(text: string, { error, offset, length }: ParseError): Finding {
  const found = length === 0 ? "the end of the file" : excerpt(text.slice(offset, offset + length));
  const advice = SYNTAX_ADVICE[printParseErrorCode(error)] ?? SYNTAX_ADVICE.InvalidSymbol;
  return {
    offset: Math.min(offset, text.trimEnd().length),
    text: advice.replace("%", () => found.trim() || "an invisible character"),
  };
}

/** The parser recurses, so it is stopped before deep nesting can overflow the stack. */
function tooDeep(text: string): Finding | undefined {
  let depth = 0;
  let finding: Finding | undefined;
  const enter = (offset: number): void => {
    if (++depth <= MAX_DEPTH) return;
    finding = { offset, text: `brackets are nested more than ${MAX_DEPTH} deep: remove them.` };
    throw new RangeError(finding.text);
  };
  const leave = (): void => void depth--;
  attempt(() =>
    visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave })
  );
  return finding;
}

function repeatedNames(node: Node): Finding[] {
  const names = new Set<string>();
  return (node.children ?? []).flatMap((child) => {
    const name = child.type === "property" ? child.children![0].value : undefined;
    const repeated = name !== undefined && names.size === names.add(name).size;
    return repeated
      ? [{ offset: child.offset, text: `${excerpt(name)} is set twice: keep one.` }]
      : repeatedNames(child);
  });
}

function offsetOf(root: Node, place: Place): number {
  return findNodeAtLocation(root, place)?.offset ??
    (place.length > 0 ? offsetOf(root, place.slice(0, -1)) : 0);
}

function examine(text: string, defaults: Settings): { settings: Settings; findings: Finding[] } {
  const deep = tooDeep(text);
  if (deep) return { settings: defaults, findings: [deep] };
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const file = root ? getNodeValue(root) : {};
  const { settings, flaws } = readSettings(file, defaults);
  const findings = flaws.map((flaw) => ({ offset: offsetOf(root!, flaw.place), text: flaw.text }));
  // A file of another format may follow other rules, so nothing else is held against it.
  if (isNewer(file)) return { settings, findings };
  // After a slip in the syntax the parser guesses, so only the first slip is sure to be real.
  if (errors.length > 0) return { settings, findings: [syntaxFinding(text, errors[0])] };
  const undecodable = text.indexOf("\ufffd");
  if (undecodable >= 0) {
    findings.push({ offset: undecodable, text: "this is not UTF-8 text: save the file as UTF-8." });
  }
  if (root) findings.unshift(...repeatedNames(root).slice(0, 100));
  return { settings, findings: findings.sort((a, b) => a.offset - b.offset) };
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function lineOfSetting(text: string, place: Place): number {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return lineAt(text, root ? offsetOf(root, place) : 0);
}

export function diagnose(
  text: string,
  path: string,
  defaults = defaultSettings(),
): { settings: Settings; problem?: string } {
  const { settings, findings: [first, ...others] } = examine(text, defaults);
  if (!first) return { settings };
  const line = lineAt(text, first.offset);
  const more = others.length > 0 ? ` (first of ${others.length + 1} problems)` : "";
  return { settings, problem: `${cleanText(path)}, line ${line}${more}: ${first.text}` };
}
