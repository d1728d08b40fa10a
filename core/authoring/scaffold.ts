import { basename, dirname, resolve } from "node:path";
import { Failure } from "../base/errors.ts";
import { cleanText } from "../sdk/text.ts";
import { builtinIds } from "../catalog/builtins.ts";
import { editorFiles } from "./editor_files.ts";
import { RESERVED_IDS } from "../catalog/manifest/rules.ts";
import { MAX_NAME_LENGTH } from "../catalog/plugin_names.ts";
import { listShipped, readShippedText } from "../base/shipped.ts";
import { attempt, discard, namesIn, unwritable } from "../base/files.ts";
import { printable } from "../catalog/wording.ts";

export const TEMPLATES = ["realtime", "turns", "secrets", "levels"] as const;
export type Template = typeof TEMPLATES[number];

/** Each template is a working plugin under these names. */
const PLACEHOLDER = { id: "my-game", name: "My Game" };

export interface NewPlugin {
  id: string;
  name: string;
}

/** "space_rocks" and "SpaceRocks" both become space-rocks, "Space Rocks". */
function namesFor(folderName: string, taken: readonly string[]): NewPlugin {
  const words = cleanText(folderName).replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\p{M}\p{N}]+/gu) ??
    [];
  const title = words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join(" ");
  const name = title.slice(0, MAX_NAME_LENGTH).replace(/\p{Cs}/u, "").trim() || PLACEHOLDER.name;
  const id = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^a-z0-9]+/g, "-")
    .slice(0, MAX_NAME_LENGTH).replace(/^-|-$/g, "") || PLACEHOLDER.id;
  return { id: [...RESERVED_IDS, ...builtinIds(), ...taken].includes(id) ? `my-${id}` : id, name };
}

function templateFiles(template: Template, { id, name }: NewPlugin): [path: string, text: string][] {
  const folder = `core/authoring/templates/${template}`;
  const placeholders = new RegExp(`${PLACEHOLDER.id}|${PLACEHOLDER.name}`, "g");
  // The names hold only letters, digits, spaces and hyphens, so they need no escaping in JSON or code.
  return listShipped(folder).map((path) => [
    path.slice(folder.length + 1),
    readShippedText(path).replace(placeholders, (placeholder) => placeholder === PLACEHOLDER.id ? id : name),
  ]);
}

/** The names in a folder, or nothing if it is missing. */
function entriesOf(dir: string): string[] | undefined {
  const info = attempt(() => Deno.statSync(dir));
  if (info && !info.isDirectory) {
    throw new Failure(`${printable(dir)} is a file: name a new or empty folder.`);
  }
  return info && namesIn(dir);
}

/**
 * Writes a playable game named after the folder, with its test and what an editor needs. Its id is none of
 * `commands`, since it would take that word over.
 */
export async function createPlugin(
  dir: string,
  template: Template,
  commands: readonly string[] = [],
): Promise<NewPlugin> {
  const names = namesFor(basename(resolve(dir)), commands);
  const files = [...templateFiles(template, names), ...await editorFiles()];
  // A folder with only a new git repository in it counts as empty.
  if (entriesOf(resolve(dir))?.some((name) => name !== ".git")) {
    throw new Failure(`${printable(dir)} has files in it already: name a new or empty folder.`);
  }
  const made: string[] = [];
  function makeFolders(folder: string): void {
    if (folder === dirname(folder) || attempt(() => Deno.statSync(folder))) return;
    makeFolders(dirname(folder));
    Deno.mkdirSync(folder);
    made.push(folder);
  }
  try {
    for (const [name, text] of files) {
      const path = resolve(dir, name);
      makeFolders(dirname(path));
      Deno.writeTextFileSync(path, "", { createNew: true });
      made.push(path);
      Deno.writeTextFileSync(path, text);
    }
  } catch (cause) {
    // Half a plugin would block the next try.
    made.reverse().forEach(discard);
    throw unwritable(dir, cause);
  }
  return names;
}
