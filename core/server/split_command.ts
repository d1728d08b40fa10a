import { UsageError } from "../base/errors.ts";
import { MAX_COMMAND_LENGTH } from "./limits/limits.ts";

/** Splits a command as a shell would, by spaces, quotes and backslashes. Nothing in it is expanded. */
export function splitCommand(command: string): string[] {
  if (command.length > MAX_COMMAND_LENGTH) {
    throw new UsageError(`That command is too long: the limit is ${MAX_COMMAND_LENGTH} characters.`);
  }
  const words: string[] = [];
  let inWord = false;
  for (
    const [token, escaped, single, double] of command.matchAll(/\s+|\\(.)|'([^']*)'|"((?:\\.|[^"\\])*)"|./gs)
  ) {
    if (token === "'" || token === '"') {
      throw new UsageError(`The quote ${token} is not closed: write \\${token}.`);
    }
    const isSpace = /^\s/.test(token);
    if (!isSpace && !inWord) words.push("");
    if (!isSpace) {
      words[words.length - 1] += escaped ?? single ?? double?.replace(/\\(["\\])/g, "$1") ?? token;
    }
    inWord = !isSpace;
  }
  return words;
}
