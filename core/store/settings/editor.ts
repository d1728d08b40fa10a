// Changes one value in a settings file, and keeps its comments and layout.
import { Failure, UsageError } from "../../base/errors.ts";
import { byteLength } from "../../base/size_text.ts";
import { cleanText } from "../../sdk/text.ts";
import type { Json } from "../../sdk/values.ts";
import { editJsonc } from "./jsonc_edit.ts";
import { diagnose } from "./diagnosis.ts";
import { FORMAT_KEY, MAX_SETTINGS_BYTES, readSettings, SETTINGS_FORMAT } from "./schema.ts";
import { isBlank, parseQuickly } from "./syntax.ts";

/** The text with one value changed. Throws if the file is broken, or the change would break it. */
export function editSettings(text: string, path: string, keyPath: string[], value: Json | undefined): string {
  const { problem } = diagnose(text, path);
  if (problem) throw new Failure(`The setting was not saved. ${problem}`);
  if (isBlank(text) && value === undefined) return text;
  const fresh = `${text.trimEnd()}\n{\n  "${FORMAT_KEY}": ${SETTINGS_FORMAT}\n}\n`.trimStart();
  const edited = editJsonc(isBlank(text) ? fresh : text, keyPath, value);
  const [flaw] = readSettings(parseQuickly(edited) ?? null).flaws;
  if (flaw) throw new UsageError(`The setting was not saved: ${flaw.text}`);
  if (byteLength(edited) > MAX_SETTINGS_BYTES) {
    throw new Failure(`The setting was not saved: shorten ${cleanText(path)}, which is at its size limit.`);
  }
  return edited;
}
