// What a line of a run file may hold. The writer and the reader share these checks, so they cannot disagree.
// They are plain functions because the writer is loaded before the first frame and runs on every key.
import {
  type Entry,
  MARKS,
  MAX_GAME_TIME,
  type Ranking,
  type Result,
  RUN_FORMAT,
  type RunHeader,
} from "../engine/run/log.ts";
import { cleanText, formatNumber } from "../sdk/text.ts";
import { sizeText } from "../base/files.ts";
import { isObject } from "../base/json.ts";

export const MAX_RUN_BYTES = 64 << 20;
const BRACKETS = ["{", "["];
const MAX_BRACKETS = 3_000_000;
export const MAX_HEADER_BYTES = 1 << 20;
export const MAX_ENTRY_BYTES = 64 << 10;
const MAX_NESTING = 32;
const MAX_TEXT_LENGTH = 4096;

/** What is wrong with a line, as part of a sentence. */
export class BadLine extends Error {}

/** A header that this version must not judge. */
export class NewerFormat extends Error {
  constructor(readonly format: number) {
    super(`it is in run format ${format}`);
  }
}

type Test = (value: unknown) => boolean;
type Field = readonly [test: Test, expected: string, required?: "required"];
type Fields<Shape> = Record<keyof Shape, Field>;

// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/;

function isText(value: unknown): value is string {
  return typeof value === "string" && value.length <= MAX_TEXT_LENGTH;
}

function isPrintable(value: unknown): boolean {
  return isText(value) && !CONTROL.test(value);
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && value as number >= 0;
}

function matches(pattern: RegExp): Test {
  return (value) => typeof value === "string" && pattern.test(value);
}

function isDate(pattern: RegExp): Test {
  return (value) => matches(pattern)(value) && !Number.isNaN(Date.parse(value as string));
}

function oneOf(...choices: unknown[]): Test {
  return (value) => choices.includes(value);
}

/** Whether JSON data is within the nesting limit, with finite numbers and only texts that pass. */
function isData(value: unknown, textPasses: (text: string) => boolean, depth = 0): boolean {
  if (typeof value === "string") return textPasses(value);
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  if (depth >= MAX_NESTING) return false;
  for (const key in value) {
    if (!textPasses(key) || !isData(value[key as keyof object], textPasses, depth + 1)) return false;
  }
  return true;
}

function anyText(): boolean {
  return true;
}

/** An option that is itself text may be a file's contents, and so may have tabs and line breaks. */
function isOption(value: unknown): boolean {
  return typeof value === "string"
    ? !CONTROL.test(value.replace(/[\t\n\r]/g, ""))
    : isData(value, isPrintable);
}

function recordOf(test: Test): Test {
  return (value) =>
    isObject(value) && Object.keys(value).every((key) => isPrintable(key) && test(value[key]));
}

const TEXT = `text of at most ${MAX_TEXT_LENGTH} characters`;
const PRINTABLE = `${TEXT} without control codes`;

const RANKING: Fields<Ranking> = {
  table: [isText, TEXT, "required"],
  label: [isText, TEXT, "required"],
  better: [oneOf("higher", "lower"), "higher or lower", "required"],
};

const HEADER: Fields<RunHeader> = {
  ttycade: [oneOf(RUN_FORMAT), `the format version, ${RUN_FORMAT}`, "required"],
  game: [matches(/^[a-z0-9][a-z0-9_-]{0,63}$/), "a game's id", "required"],
  revision: [isCount, "a whole number", "required"],
  package: [matches(/^[0-9a-f]{1,128}$/), "a hash in lowercase hex"],
  options: [recordOf(isOption), `an object without control codes, at most ${MAX_NESTING} deep`, "required"],
  seed: [isPrintable, PRINTABLE, "required"],
  date: [
    isDate(/^\d{4}-\d\d-\d\d(T[\d:.]{5,18}(Z|[+-]\d\d:\d\d))?$/),
    "a time like 2030-01-31T12:00:00Z",
    "required",
  ],
  player: [isText, TEXT, "required"],
  ranking: [isObject, "an object", "required"],
  bot: [isPrintable, PRINTABLE],
  daily: [isDate(/^\d{4}-\d\d-\d\d$/), "a date such as 2030-01-31"],
  marks: [(value) => Array.isArray(value) && value.every(oneOf(...MARKS)), `a list from ${MARKS.join(", ")}`],
};

const RESULT: Fields<Omit<Result, "turn">> = {
  outcome: [oneOf("won", "lost", "draw"), "won, lost or draw", "required"],
  score: [Number.isFinite, "a number", "required"],
  winners: [(value) => Array.isArray(value) && value.every(isCount), "a list of seat numbers"],
  headline: [isPrintable, PRINTABLE],
  stats: [
    recordOf((value) => Number.isFinite(value) || isPrintable(value)),
    "an object of numbers and texts without control codes",
  ],
};

const ENTRY: Fields<Entry> = {
  t: [
    (value) => isCount(value) && value <= MAX_GAME_TIME,
    `whole milliseconds within the limit of ${MAX_GAME_TIME / 3_600_000} hours`,
    "required",
  ],
  move: [(value) => isData(value, anyText), `data with finite numbers, at most ${MAX_NESTING} deep`],
  by: [oneOf("bot"), '"bot"'],
  do: [oneOf("undo", "redo", "hint"), "undo, redo or hint"],
  sum: [matches(/^[0-9a-f]{8}$/), "a checksum of 8 hex digits"],
  result: [isObject, "an object"],
};

function checker<Shape>(fields: Record<string, Field>, prefix = ""): (value: unknown) => Shape {
  const known = new Map(Object.entries(fields));
  const required = [...known.keys()].filter((name) => fields[name][2]);
  return (value) => {
    if (!isObject(value)) throw new BadLine("it is not a JSON object");
    for (const name of required) {
      if (value[name] === undefined) throw new BadLine(`it has no "${prefix}${name}"`);
    }
    for (const name in value) {
      const field = known.get(name);
      if (!field) throw new BadLine(`it has an unknown field "${prefix}${cleanText(name.slice(0, 40))}"`);
      if (!field[0](value[name])) throw new BadLine(`its "${prefix}${name}" must be ${field[1]}`);
    }
    return value as Shape;
  };
}

const checkHeader = checker<RunHeader>(HEADER);
const checkRanking = checker<Ranking>(RANKING, "ranking.");
const checkEntry = checker<Entry>(ENTRY);
const checkResult = checker<Result>(RESULT, "result.");

function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

function checkLength(line: string, limit: number): void {
  // A UTF-16 unit takes at most three bytes, so few lines need to be measured.
  if (line.length > limit || (line.length * 3 > limit && byteLength(line) > limit)) {
    throw new BadLine(`it is longer than the limit of ${sizeText(limit)}`);
  }
}

function parseLine(line: string, limit: number): unknown {
  checkLength(line, limit);
  try {
    return JSON.parse(line);
  } catch {
    throw new BadLine("it is not one whole JSON object");
  }
}

/** Text that is only shown is cleaned. What the rules see or `verify` compares is kept whole or refused. */
export function parseHeader(line: string): RunHeader {
  const value = parseLine(line, MAX_HEADER_BYTES);
  if (isObject(value) && isCount(value.ttycade) && value.ttycade > RUN_FORMAT) {
    throw new NewerFormat(value.ttycade);
  }
  const header = checkHeader(value);
  const { table, label, better } = checkRanking(header.ranking);
  header.player = cleanText(header.player);
  header.ranking = { table: cleanText(table), label: cleanText(label), better };
  return header;
}

export function parseEntry(line: string): Entry {
  const entry = checkEntry(parseLine(line, MAX_ENTRY_BYTES));
  if (entry.result) checkResult(entry.result);
  return entry;
}

/**
 * Adds an entry's `{` and `[` to the count for its run. Each may become an object many times its size, so
 * it is this limit that bounds a reader's memory.
 */
export function countBrackets(count: number, line: string): number {
  for (const bracket of BRACKETS) {
    for (let at = -1; (at = line.indexOf(bracket, at + 1)) >= 0;) count++;
  }
  if (count <= MAX_BRACKETS) return count;
  throw new BadLine(`the run is past the limit of ${formatNumber(MAX_BRACKETS)} objects and lists`);
}

/** Whether text after the last line break is the start of an entry, or the zeros that a power cut leaves. */
export function isTorn(tail: string): boolean {
  if (!/^\s*[{\0]/.test(tail) || tail.length > MAX_ENTRY_BYTES) return false;
  try {
    JSON.parse(tail);
    return false;
  } catch {
    return true;
  }
}
