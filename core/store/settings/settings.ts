import { Failure } from "../../base/errors.ts";
import { cleanText } from "../../sdk/text.ts";
import type { Json } from "../../sdk/values.ts";
import { causeOf, decodeText, isMissing, readLimited } from "../../base/files.ts";
import { defaultSettings, MAX_SETTINGS_BYTES, readSettings, type Settings } from "./schema.ts";

export type { Settings };

/** The file's text without a byte-order mark; empty if there is no file. */
function readText(path: string): string {
  try {
    return decodeText(readLimited(path, MAX_SETTINGS_BYTES));
  } catch (error) {
    if (isMissing(error)) return "";
    throw new Failure(
      `${cleanText(path)} cannot be read as settings (${causeOf(error)}): mend or remove it.`,
    );
  }
}

/** Never fails: what is wrong comes back as `problem`, and the rest, or else the defaults, apply. */
export async function loadSettings(path: string): Promise<{ settings: Settings; problem?: string }> {
  let text;
  try {
    text = readText(path);
  } catch (error) {
    return { settings: defaultSettings(), problem: (error as Failure).message };
  }
  if (text === "") return { settings: defaultSettings() };
  const { parseQuickly } = await import("./syntax.ts");
  const quick = parseQuickly(text);
  if (quick !== undefined) {
    const { settings, flaws } = readSettings(quick);
    if (flaws.length === 0) return { settings };
  }
  const { diagnose } = await import("./diagnosis.ts");
  return diagnose(text, path);
}

/** Sets one value, or removes it if it is `undefined`, and leaves the rest of the file as it is. */
export async function saveSetting(path: string, keyPath: string[], value: Json | undefined): Promise<void> {
  const { editSettings, writeSettings } = await import("./editor.ts");
  // Nothing is awaited from here on, so two saves of one process cannot undo each other.
  const text = readText(path);
  const edited = editSettings(text, path, keyPath, value);
  if (edited !== text) writeSettings(path, edited);
}

/** Where a setting stands, as "path, line N". */
export async function locateSetting(path: string, keyPath: string[]): Promise<string> {
  const { lineOfSetting } = await import("./diagnosis.ts");
  return `${cleanText(path)}, line ${lineOfSetting(readText(path), keyPath)}`;
}
