import { transform } from "sucrase";
// @ts-types="sucrase/dist/types/parser/index.d.ts"
import { parse } from "sucrase/dist/parser/index.js";
import { GameFault, messageOf } from "../../base/errors.ts";

const IMPORT = parse('import "";', false, false, false).tokens[0].type;

export function lineAt(source: string, offset: number): number {
  return source.slice(0, Math.max(0, offset)).split("\n").length;
}

/** JavaScript with every statement on the line that it had. */
export function stripTypes(source: string): string {
  return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
}

/** Refuses what would not do what its author expects. */
function refuseUnsupported(path: string, source: string, checkImport: (specifier: string) => void): void {
  const { tokens } = parse(source, false, path.endsWith(".ts"), false);
  const words = tokens.map(({ start, end }) => source.slice(start, end));
  tokens.forEach(({ type, start, isType }, at) => {
    const [before, word, next, after] = [words[at - 1], words[at], words[at + 1], words[at + 2]];
    const refusal = (message: string): GameFault =>
      new GameFault(message, { place: `${path}:${lineAt(source, start)}` });
    // The parser tells the keyword from a property or a method of that name.
    if (type === IMPORT && next === "(" && !isType) {
      const name = /^["']/.test(after) ? after : "...";
      throw refusal(`import(${name}) cannot be used: import the plugin's own files at the top of a file.`);
    }
    if (word === "from" && /^["']/.test(next) && !/^["']\.\.?\//.test(next)) checkImport(next.slice(1, -1));
    const declares = isType && /^[\w$]+$/.test(next) && (after === "{" || after === ".");
    if ((word === "namespace" || word === "module") && declares && before !== "declare") {
      throw refusal(`${word} ${next} cannot be used: move what it holds to a file of its own.`);
    }
  });
}

/**
 * One of a plugin's modules, ready for the interpreter. An import that is unused goes with the types and is
 * never resolved, so `checkImport` sees each package that the source names.
 */
export function transpile(path: string, source: string, checkImport: (specifier: string) => void): string {
  try {
    refuseUnsupported(path, source, checkImport);
    return path.endsWith(".ts") ? stripTypes(source) : source;
  } catch (error) {
    if (error instanceof GameFault) throw error;
    const { pos } = error as { pos?: number };
    const place = pos === undefined ? path : `${path}:${lineAt(source, pos)}`;
    throw new GameFault(`syntax error: ${messageOf(error).replace(/ \(\d+:\d+\)$/, "")}`, { place });
  }
}
