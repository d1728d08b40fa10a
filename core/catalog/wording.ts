// Pieces of the messages about plugins.
import { Failure } from "../base/errors.ts";
import { API_VERSION } from "../engine/game/manifest.ts";
import { cleanText, truncate } from "../sdk/text.ts";

const MAX_COLUMNS = 200;

/** A stranger's text, fit to stand in a message: one line, no control codes, not too long. */
export function printable(text: string): string {
  return truncate(cleanText(text.slice(0, 2 * MAX_COLUMNS)), MAX_COLUMNS);
}

/** A stranger's name, path or value, as JSON would write it. */
export function quote(value: unknown): string {
  return truncate(printable(JSON.stringify(value) ?? "nothing"), MAX_COLUMNS / 2);
}

/** Something was made for a later ttycade. It is not damaged, so it must not be written over. */
export class NeedsUpgrade extends Failure {}

export function newerApi(plugin: string, api: number): NeedsUpgrade {
  return new NeedsUpgrade(
    `${plugin} needs API ${api}, but this ttycade offers ${API_VERSION}: upgrade ttycade to play it.`,
  );
}
