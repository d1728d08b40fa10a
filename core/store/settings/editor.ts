// Changes one value in a settings file, and keeps its comments and layout.
import { Failure } from "../../base/errors.ts";
import { cleanText } from "../../sdk/text.ts";
import type { Json } from "../../sdk/values.ts";
import { attempt, causeOf, folderOf, replaceFile } from "../../base/files.ts";
import { editJsonc } from "./jsonc_edit.ts";
import { diagnose } from "./diagnosis.ts";
import { FORMAT_KEY, MAX_SETTINGS_BYTES, readSettings, SETTINGS_FORMAT } from "./schema.ts";
import { isBlank, parseQuickly } from "./syntax.ts";

const MAX_LINKS = 40;

/** The text with one value changed. Throws `Failure` if the file is broken, or the change would break it. */
export function editSettings(text: string, path: string, keyPath: string[], value: Json | undefined): string {
  const { problem } = diagnose(text, path);
  if (problem) throw new Failure(`The setting was not saved. ${problem}`);
  if (isBlank(text) && value === undefined) return text;
  const fresh = `${text.trimEnd()}\n{\n  "${FORMAT_KEY}": ${SETTINGS_FORMAT}\n}\n`.trimStart();
  const edited = editJsonc(isBlank(text) ? fresh : text, keyPath, value);
  const [flaw] = readSettings(parseQuickly(edited) ?? null).flaws;
  if (flaw) throw new Failure(`The setting was not saved: ${flaw.text}`);
  if (new TextEncoder().encode(edited).length > MAX_SETTINGS_BYTES) {
    throw new Failure(`The setting was not saved: shorten ${cleanText(path)}, which is at its size limit.`);
  }
  return edited;
}

/** The file that a chain of links ends at, which need not exist yet. */
function linkTarget(path: string): string {
  for (let hops = 0; hops < MAX_LINKS; hops++) {
    const target = attempt(() => Deno.readLinkSync(path));
    if (target === undefined) break;
    path = /^([/\\]|[a-z]:[/\\])/i.test(target) ? target : folderOf(path) + target;
  }
  return path;
}

export function writeSettings(path: string, text: string): void {
  const target = linkTarget(path);
  const mode = attempt(() => Deno.statSync(target).mode) ?? undefined;
  try {
    // A rename would get past a file that its owner has made read-only.
    if (mode !== undefined) Deno.openSync(target, { write: true }).close();
    replaceFile(target, new TextEncoder().encode(text), mode ? mode & 0o777 : undefined);
  } catch (error) {
    throw new Failure(`The setting was not saved (${causeOf(error)}): make ${cleanText(path)} writable.`);
  }
}
