// Reads a sound settings file without loading a parser. Anything doubtful is left to the diagnosis.
import { attempt } from "../../base/files.ts";

export const MAX_DEPTH = 16;

/** A comment, a string, a bracket or separator, or a run of anything else. An unclosed one runs to the end. */
const TOKEN = /\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\]|\\[^]?)*"?|[{}[\],:]|\/?[^ \t\r\n"{}[\],:/]+|\//g;

function isComment(token: string): boolean {
  return token.startsWith("//") || (token.length >= 4 && token.startsWith("/*") && token.endsWith("*/"));
}

function tokensOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).filter((token) => !isComment(token));
}

/** Whether there is nothing but space and comments. */
export function isBlank(text: string): boolean {
  return tokensOf(text).length === 0;
}

function countNames(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const items = Object.values(value);
  return items.reduce((count, item) => count + countNames(item), Array.isArray(value) ? 0 : items.length);
}

/** The value of JSON with comments and trailing commas; `undefined` if it is broken or repeats a name. */
export function parseQuickly(text: string): unknown {
  if (text.includes("\ufffd")) return undefined;
  const tokens = tokensOf(text);
  if (tokens.length === 0) return {};
  let depth = 0;
  for (const token of tokens) {
    depth += token === "{" || token === "[" ? 1 : token === "}" || token === "]" ? -1 : 0;
    if (depth > MAX_DEPTH) return undefined;
  }
  const json = tokens.filter((token, at) =>
    token !== "," || !/^[}\]]$/.test(tokens[at + 1] ?? "") || /^[{[]$/.test(tokens[at - 1] ?? "")
  );
  const value = attempt(() => JSON.parse(json.join(" ")));
  return countNames(value) === tokens.filter((token) => token === ":").length ? value : undefined;
}
