// What a line of a run file may hold. The writer and the reader share these checks, so they cannot disagree.
import * as v from "valibot";
import {
  type Entry,
  type Mark,
  MARKS,
  MAX_GAME_TIME,
  NEWEST_RUN_FORMAT,
  type RunHeader,
} from "../engine/run/log.ts";
import { cleanText, formatNumber } from "../sdk/text.ts";
import { byteLength, sizeText } from "../base/size_text.ts";
import { isObject } from "../base/json.ts";
import { cleanKeepingJoiners } from "../base/names.ts";

export const MAX_RUN_BYTES = 64 << 20;
const BRACKETS = ["{", "["];
const MAX_BRACKETS = 3_000_000;
const MAX_HEADER_BYTES = 1 << 20;
const MAX_ENTRY_BYTES = 64 << 10;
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

// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/;

function isPrintable(text: string): boolean {
  return text.length <= MAX_TEXT_LENGTH && !CONTROL.test(text);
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

/** Valibot's own `record` skips names such as "constructor", which a game may use. */
function recordOf(passes: (value: unknown) => boolean): v.GenericSchema {
  return v.custom((value) =>
    isObject(value) && Object.entries(value).every(([key, item]) => isPrintable(key) && passes(item))
  );
}

// Each message completes "it must be …".
const TEXT = `text of at most ${MAX_TEXT_LENGTH} characters`;
const Text = v.message(v.pipe(v.string(), v.maxLength(MAX_TEXT_LENGTH)), TEXT);
const Printable = v.message(v.pipe(v.string(), v.check(isPrintable)), `${TEXT} without control codes`);
const Score = v.message(v.pipe(v.number(), v.finite()), "a number");

function whole(message: string, max = Number.MAX_SAFE_INTEGER): v.GenericSchema {
  return v.pipe(
    v.number(message),
    v.check((value) => Number.isInteger(value) && value >= 0 && value <= max, message),
  );
}

function matching(pattern: RegExp, message: string): v.GenericSchema<string> {
  return v.pipe(v.string(message), v.regex(pattern, message));
}

function date(pattern: RegExp, message: string): v.GenericSchema {
  return v.pipe(matching(pattern, message), v.check((text) => !Number.isNaN(Date.parse(text)), message));
}

function object(fields: v.ObjectEntries): v.GenericSchema {
  return v.strictObject(fields, "an object");
}

function listBySeat(fields: v.ObjectEntries): v.GenericSchema {
  const message = "a list with an object for each seat";
  return v.pipe(v.array(object(fields), message), v.nonEmpty(message));
}

const Count = whole("a whole number");

const Data = v.custom(
  (data) => isData(data, anyText),
  `data with finite numbers, at most ${MAX_NESTING} deep`,
);
const RANKING = { table: Text, label: Text, better: v.picklist(["higher", "lower"], "higher or lower") };

function marksFrom(marks: readonly Mark[]): v.GenericSchema {
  return v.optional(v.message(v.array(v.picklist(marks)), `a list from ${marks.join(", ")}`));
}

const HEADER = {
  ttycade: v.picklist([1, 2], "the format version, 1 or 2"),
  game: matching(/^[a-z0-9][a-z0-9_-]{0,63}$/, "a game's id"),
  revision: Count,
  package: v.optional(matching(/^[0-9a-f]{1,128}$/, "a hash in lowercase hex")),
  options: v.message(recordOf(isOption), `an object without control codes, at most ${MAX_NESTING} deep`),
  seed: Printable,
  date: date(/^\d{4}-\d\d-\d\d(T[\d:.]{5,18}(Z|[+-]\d\d:\d\d))?$/, "a time like 2030-01-31T12:00:00Z"),
  player: Text,
  ranking: object(RANKING),
  bot: v.optional(Printable),
  daily: v.optional(date(/^\d{4}-\d\d-\d\d$/, "a date such as 2030-01-31")),
  marks: marksFrom(MARKS.filter((mark) => mark !== "practice")),
};

const OUTCOME = { outcome: v.picklist(["won", "lost", "draw"], "won, lost or draw"), score: Score };

const RESULT = {
  ...OUTCOME,
  winners: v.optional(v.array(whole("a list of seat numbers"), "a list of seat numbers")),
  headline: v.optional(Printable),
  stats: v.optional(v.message(
    recordOf((value) => typeof value === "string" ? isPrintable(value) : Number.isFinite(value)),
    "an object of numbers and texts without control codes",
  )),
};

const ENTRY = {
  t: whole(`whole milliseconds within the limit of ${MAX_GAME_TIME / 3_600_000} hours`, MAX_GAME_TIME),
  move: v.optional(Data),
  by: v.optional(v.literal("bot", '"bot"')),
  do: v.optional(v.picklist(["undo", "redo", "hint"], "undo, redo or hint")),
  sum: v.optional(matching(/^[0-9a-f]{8}$/, "a checksum of 8 hex digits")),
};

const FORMAT_1 = { header: object(HEADER), entry: object({ ...ENTRY, result: v.optional(object(RESULT)) }) };

const FORMAT_2 = {
  header: object({
    ...HEADER,
    ranking: object({
      ...RANKING,
      unit: v.optional(v.literal("time", '"time"')),
      winsOnly: v.optional(v.boolean("true or false")),
    }),
    marks: marksFrom(MARKS),
    seats: v.optional(listBySeat({ name: Printable, bot: v.optional(Printable) })),
    level: v.optional(matching(/^[a-z0-9-]{1,32}$/, "a level's id")),
    saved: v.optional(object({ generation: Count, data: v.optional(Data) })),
    rival: v.optional(object({
      seat: Count,
      target: v.optional(object(OUTCOME)),
      run: v.optional(Printable),
    })),
  }),
  entry: object({
    ...ENTRY,
    seat: v.optional(Count),
    result: v.optional(
      object({
        ...RESULT,
        seats: v.optional(listBySeat({ score: Score, place: Count })),
        saved: v.optional(Data),
      }),
    ),
  }),
};

function describe({ expected, message, ...issue }: v.BaseIssue<unknown>): string {
  const path: v.IssuePathItem[] = issue.path ?? [];
  const keys = path.filter((step) => step.type === "object").map((step) => String(step.key).slice(0, 40));
  const name = cleanText(keys.join("."));
  if (path.at(-1)?.origin !== "key") return `its "${name}" must be ${message}`;
  return expected === "never" ? `it has an unknown field "${name}"` : `it has no "${name}"`;
}

const FIRST_ISSUE = { abortEarly: true };

/** Returns the value itself, with its fields in the order in which they were written. */
function check<Shape>(schema: v.GenericSchema, value: unknown): Shape {
  if (!isObject(value)) throw new BadLine("it is not a JSON object");
  const { issues } = v.safeParse(schema, value, FIRST_ISSUE);
  if (issues) throw new BadLine(describe(issues[0]));
  return value as Shape;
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
  const format = isObject(value) && Number.isSafeInteger(value.ttycade) ? value.ttycade as number : 0;
  if (format > NEWEST_RUN_FORMAT) throw new NewerFormat(format);
  const header = check<RunHeader>((format === 2 ? FORMAT_2 : FORMAT_1).header, value);
  const { table, label } = header.ranking;
  header.player = cleanKeepingJoiners(header.player);
  header.ranking = { ...header.ranking, table: cleanText(table), label: cleanText(label) };
  return header;
}

function checkEntry(line: string, format: number): Entry {
  const entry = check<Entry>((format === 2 ? FORMAT_2 : FORMAT_1).entry, parseLine(line, MAX_ENTRY_BYTES));
  if (entry.seat !== undefined && entry.move === undefined) {
    throw new BadLine('it has a "seat" but no "move"');
  }
  return entry;
}

/** A time, and then at most a move that is a word or a number, and who made it. */
const SIMPLE_ENTRY = /^\{"t":(0|[1-9]\d{0,7})((?:,"(?:move|by|seat)":(?:"\w{0,32}"|\d{1,4})){0,3})\}$/;
const MOST_REMEMBERED = 1000;
/** A long run is a few simple entries over and over, at other times. Each is parsed and checked only once. */
const simpleEntries = new Map<string, Entry>();

export function parseEntry(line: string, format: number): Entry {
  const simple = SIMPLE_ENTRY.exec(line);
  if (!simple) return checkEntry(line, format);
  const [t, fields] = [Number(simple[1]), simple[2]];
  const same = simpleEntries.get(fields);
  if (same && t <= MAX_GAME_TIME && (format === 2 || same.seat === undefined)) return { ...same, t };
  const entry = checkEntry(line, format);
  if (simpleEntries.size === MOST_REMEMBERED) simpleEntries.clear();
  simpleEntries.set(fields, { ...entry });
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
