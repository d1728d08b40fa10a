// What the launcher was last asked for. It is a convenience, so nothing here ever fails.
import { cleanText } from "../../sdk/text.ts";
import { replaceFile } from "../../base/atomic_file.ts";
import { attempt, readLimited } from "../../base/files.ts";
import { isObject } from "../../base/json.ts";

const MAX_BYTES = 1 << 20;

export interface LastChoices {
  game?: string;
  /** Options as they are typed, by game. */
  options: Record<string, Record<string, string>>;
}

function choicesPath(data: string): string {
  return `${data}/last-choices.json`;
}

function fieldsOf(value: unknown): [string, unknown][] {
  return isObject(value) ? Object.entries(value).filter(([name]) => isPlainText(name)) : [];
}

function isPlainText(value: unknown): value is string {
  return typeof value === "string" && value === cleanText(value);
}

export function readLastChoices(data: string): LastChoices {
  const stored = attempt(() =>
    JSON.parse(new TextDecoder().decode(readLimited(choicesPath(data), MAX_BYTES)))
  );
  const options = Object.fromEntries(
    fieldsOf(stored?.options).map(([game, typed]) => [
      game,
      Object.fromEntries(fieldsOf(typed).filter((field): field is [string, string] => isPlainText(field[1]))),
    ]),
  );
  return isPlainText(stored?.game) ? { game: stored.game, options } : { options };
}

export function saveLastChoices(data: string, choices: LastChoices): void {
  attempt(() => replaceFile(choicesPath(data), new TextEncoder().encode(`${JSON.stringify(choices)}\n`)));
}
