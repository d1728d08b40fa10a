import { basename, dirname, join, posix, sep } from "node:path";
import { Failure, UsageError } from "../base/errors.ts";
import { attempt, readLimited, unreadable } from "../base/files.ts";
import { sizeText } from "../base/size_text.ts";
import { isScript } from "../engine/game/bot_address.ts";
import { expandHome } from "../store/paths.ts";

const MAX_BYTES = 8 << 20;
const RELATIVE_IMPORT = /\b(?:from|import)\s*["'](\.\.?\/[^"'\n]+\.(?:m?[jt]s|json))["']/g;

/** A bot's modules, by their paths from its folder. */
export interface BotFiles {
  entry: string;
  files: Map<string, Uint8Array>;
}

/** Reads a bot's file, and those in or below its folder that it imports. The sandbox reports any that are not. */
export function readBotFiles(typed: string): BotFiles {
  const real = attempt(() => Deno.realPathSync(expandHome(typed)));
  if (real === undefined || !Deno.statSync(real).isFile) {
    throw new UsageError(`There is no file ${typed}: check the path, or write one with "ttycade bot new".`);
  }
  if (!isScript(real)) throw new UsageError(`${typed} cannot be a bot: name a .ts or .js file, or a URL.`);
  const [folder, entry] = [join(dirname(real), sep), basename(real)];
  const files = new Map<string, Uint8Array>();
  const paths = new Set([entry]);
  let room = MAX_BYTES;
  for (const path of paths) {
    const file = attempt(() => Deno.realPathSync(join(folder, path)));
    if (path.startsWith("../") || !file?.startsWith(folder) || !Deno.statSync(file).isFile) continue;
    room -= Deno.statSync(file).size;
    if (room < 0) {
      throw new Failure(`${typed} and its imports are over ${sizeText(MAX_BYTES)}: make them smaller.`);
    }
    try {
      files.set(path, readLimited(file, MAX_BYTES));
    } catch (cause) {
      throw unreadable(file, cause);
    }
    for (const [, specifier] of new TextDecoder().decode(files.get(path)).matchAll(RELATIVE_IMPORT)) {
      paths.add(posix.join(posix.dirname(path), specifier));
    }
  }
  return { entry, files };
}
