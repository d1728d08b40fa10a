// The only file that knows the parsing library.
import {
  AliasNotFoundError,
  ArgumentParseError,
  buildApplication,
  buildCommand,
  FlagNotFoundError,
  run,
  text_en,
  UnexpectedFlagError,
  UnsatisfiedFlagError,
} from "@stricli/core";
import { messageOf, UsageError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";
import type { Call, FlagSpec } from "./command.ts";
import { BUILTIN, mapBuiltinFlags } from "./taken_words.ts";

export interface Scanned {
  flags: Call["flags"];
  args: string[];
}

// The library takes no colon in a flag's name, so there "builtin:" is spelt with a dot.
const DOTTED = BUILTIN.replace(":", ".");

function toLibrary(name: string): string {
  return name.replace(BUILTIN, DOTTED);
}

function fromLibrary(text: string): string {
  return text.replaceAll(DOTTED, BUILTIN);
}

function complaint(error: unknown, specs: Record<string, FlagSpec>, helpCommand: string): string {
  const unknown = (typed: string): string => {
    const question = didYouMean(typed, Object.keys(specs).map((name) => `--${name}`));
    return `There is no flag ${typed} here: ${question ?? `see "${helpCommand}".`}`;
  };
  // Not the library's formatter: it goes by the names of classes, which the bundle shortens.
  if (error instanceof FlagNotFoundError) return unknown(`--${error.input}`);
  if (error instanceof AliasNotFoundError) return unknown(`-${error.input}`);
  if (error instanceof UnexpectedFlagError) return `--${error.externalFlagName} is given twice: keep one.`;
  if (error instanceof ArgumentParseError) {
    return `--${error.externalFlagNameOrPlaceholder} takes no value: write it alone.`;
  }
  if (!(error instanceof UnsatisfiedFlagError)) return messageOf(error);
  const name = fromLibrary(error.externalFlagName);
  return `--${name} needs a value: write --${name} ${specs[name]?.value}.`;
}

/** Splits words into flags and arguments. Values stay text: the commands judge them. */
export async function scan(
  words: string[],
  specs: Record<string, FlagSpec>,
  helpCommand: string,
): Promise<Scanned> {
  let scanned: Scanned | undefined;
  let problem: string | undefined;
  const entries = Object.entries(specs).map(([name, spec]) => [toLibrary(name), spec] as const);
  const flags = Object.fromEntries(entries.map(([name, { brief, value, negatable = false }]) => [
    name,
    value
      ? { kind: "parsed", parse: String, brief, optional: true }
      : { kind: "boolean", brief, optional: true, withNegated: negatable },
  ]));
  const aliases = Object.fromEntries(entries.flatMap(([name, { short }]) => short ? [[short, name]] : []));
  const command = buildCommand<Call["flags"], string[]>({
    func: (flags, ...args) => void (scanned = { flags, args }),
    // The flags are only known at run time, which the library's types cannot express.
    parameters: {
      flags,
      aliases,
      positional: { kind: "array", parameter: { parse: String, brief: "" } },
    } as never,
    docs: { brief: "" },
  });
  const exceptionWhileParsingArguments = (error: unknown): string =>
    problem ??= fromLibrary(complaint(error, specs, helpCommand));
  const application = buildApplication(command, {
    name: "ttycade",
    scanner: { caseStyle: "allow-kebab-for-camel", allowArgumentEscapeSequence: true },
    localization: { text: { ...text_en, exceptionWhileParsingArguments } },
  }, {});
  const silent = { write: (): void => {} };
  await run(application, mapBuiltinFlags(words, (name) => DOTTED + name), {
    process: { stdout: silent, stderr: silent },
  });
  if (!scanned) throw new UsageError(problem ?? `That cannot be understood: see "${helpCommand}".`);
  const named = Object.entries(scanned.flags).map(([name, value]) => [fromLibrary(name), value]);
  return { flags: Object.fromEntries(named), args: scanned.args };
}
