// Changes one value in JSON with comments. jsonc-parser's own `modify` deletes the comments beside a removed
// value, and moves a comment that ends a line to the value that it adds.
import { createScanner, type Node, parseTree } from "jsonc-parser";
import type { Json } from "../../sdk/values.ts";
import { isObject } from "../../base/json.ts";

const INDENT = "  ";

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, from: number, to: number, replacement = ""): string {
  return text.slice(0, from) + replacement + text.slice(to);
}

function lineBreakOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

function lineStart(text: string, offset: number): number {
  return Math.max(text.lastIndexOf("\n", offset - 1), text.lastIndexOf("\r", offset - 1)) + 1;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))![0];
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Objects get a line for each name, and lists stay on one. `margin` is a line break and the indent. */
function format(value: Json, margin: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
  if (!isObject(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  const inner = margin + INDENT;
  const lines = Object.entries(value).map(([name, item]) =>
    `${JSON.stringify(name)}: ${format(item, inner)}`
  );
  return `{${inner}${lines.join(`,${inner}`)}${margin}}`;
}

function insert(text: string, object: Node, name: string, value: Json): string {
  const last = object.children!.at(-1);
  const brace = endOf(object) - 1;
  const at = text.slice(0, brace).trimEnd().length;
  const braceOnOwnLine = /[\r\n]/.test(text.slice(at, brace));
  const outer = lineBreakOf(text) + indentAt(text, object.offset);
  const stacked = last && lineStart(text, last.offset) > object.offset;
  const margin = stacked ? lineBreakOf(text) + indentAt(text, last.offset) : outer + INDENT;
  const property = `${JSON.stringify(name)}: ${format(value, margin)}`;
  if (!last) return splice(text, at, brace, margin + property + outer);
  const trailingComma = commaAfter(text, last) !== undefined;
  text = splice(text, at, at, (braceOnOwnLine ? margin : " ") + property + (trailingComma ? "," : ""));
  return trailingComma ? text : splice(text, endOf(last), endOf(last), ",");
}

function remove(text: string, property: Node): string {
  const siblings = property.parent!.children!;
  const previous = siblings[siblings.indexOf(property) - 1];
  const ownComma = commaAfter(text, property);
  // From the end of the text to its start, so that offsets stay true.
  if (ownComma !== undefined) text = splice(text, ownComma, ownComma + 1);
  const start = lineStart(text, property.offset);
  const [after, lineBreak] = /^[ \t]*(\r\n?|\n)?/.exec(text.slice(endOf(property)))!;
  const alone = lineBreak && text.slice(start, property.offset).trim() === "";
  text = splice(
    text,
    alone ? start : property.offset,
    endOf(property) + (lineBreak && !alone ? 0 : after.length),
  );
  const spareComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return spareComma === undefined ? text : splice(text, spareComma, spareComma + 1);
}

function nested(path: readonly string[], value: Json): Json {
  return path.reduceRight((inner, name) => ({ [name]: inner }), value);
}

/** Sets or removes the value at a path of names, in any letter case. The text must hold a sound object. */
export function editJsonc(text: string, path: readonly string[], value: Json | undefined): string {
  let node = parseTree(text, [], { allowTrailingComma: true })!;
  let depth = 0;
  for (; depth < path.length && node.type === "object"; depth++) {
    const name = path[depth];
    const nameOf = (property: Node): string => property.children![0].value;
    const property = node.children!.find((child) => nameOf(child) === name) ??
      node.children!.find((child) => nameOf(child).toLowerCase() === name.toLowerCase());
    if (!property) {
      return value === undefined ? text : insert(text, node, name, nested(path.slice(depth + 1), value));
    }
    node = property.children![1];
  }
  if (value === undefined) return depth === path.length && node.parent ? remove(text, node.parent) : text;
  const margin = lineBreakOf(text) + indentAt(text, node.offset);
  return splice(text, node.offset, endOf(node), format(nested(path.slice(depth), value), margin));
}
