import { basename, dirname, join, resolve } from "node:path";
import { Failure } from "../base/errors.ts";
import { cleanText } from "../sdk/text.ts";
import { builtinIds } from "../catalog/builtins.ts";
import { editorFiles } from "./editor_files.ts";
import { RESERVED_IDS } from "../catalog/manifest/rules.ts";
import { MAX_NAME_LENGTH } from "../catalog/plugin_names.ts";
import { listShipped, readShippedText } from "../base/shipped.ts";
import { unwritable } from "../base/files.ts";
import { printable } from "../catalog/wording.ts";

export const TEMPLATES = ["realtime", "turns"] as const;
export type Template = typeof TEMPLATES[number];

/** Each template is a working plugin under these names. */
const STAND_IN = { id: "my-game", name: "My Game" };

export interface NewPlugin {
  id: string;
  name: string;
}

/** "space_rocks" and "SpaceRocks" both become space-rocks, "Space Rocks". */
function namesFor(folderName: string): NewPlugin {
  const words = cleanText(folderName).replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\p{M}\p{N}]+/gu) ??
    [];
  const title = words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join(" ");
  const name = title.slice(0, MAX_NAME_LENGTH).replace(/\p{Cs}/u, "").trim() || STAND_IN.name;
  const id = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^a-z0-9]+/g, "-")
    .slice(0, MAX_NAME_LENGTH).replace(/^-|-$/g, "") || STAND_IN.id;
  return { id: [...RESERVED_IDS, ...builtinIds()].includes(id) ? `my-${id}` : id, name };
}

function templateFiles(template: Template, { id, name }: NewPlugin): [path: string, text: string][] {
  const folder = `core/authoring/templates/${template}`;
  const standIns = new RegExp(`${STAND_IN.id}|${STAND_IN.name}`, "g");
  // The names hold only letters, digits, spaces and hyphens, so they need no escaping in JSON or code.
  return listShipped(folder).map((path) => [
    path.slice(folder.length + 1),
    readShippedText(path).replace(standIns, (standIn) => standIn === STAND_IN.id ? id : name),
  ]);
}

/** Makes the folder if it is missing. One with only a new git repository in it counts as empty. */
function claimFolder(dir: string): void {
  let taken;
  try {
    Deno.mkdirSync(resolve(dir), { recursive: true });
    taken = [...Deno.readDirSync(resolve(dir))].some(({ name }) => name !== ".git");
  } catch (cause) {
    if (!(cause instanceof Deno.errors.AlreadyExists)) throw unwritable(dir, cause);
    throw new Failure(`${printable(dir)} is a file: name a new or empty folder.`, { cause });
  }
  if (taken) throw new Failure(`${printable(dir)} has files in it already: name a new or empty folder.`);
}

/** Writes a playable game named after the folder, with its test and what an editor needs. */
export async function createPlugin(dir: string, template: Template): Promise<NewPlugin> {
  const names = namesFor(basename(resolve(dir)));
  const files = [...templateFiles(template, names), ...await editorFiles()];
  claimFolder(dir);
  try {
    for (const [path, text] of files) {
      Deno.mkdirSync(dirname(join(dir, path)), { recursive: true });
      Deno.writeTextFileSync(join(dir, path), text, { createNew: true });
    }
  } catch (cause) {
    throw unwritable(dir, cause);
  }
  return names;
}
