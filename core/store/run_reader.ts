// Reads run files, which may come from anyone.
import { Failure } from "../base/errors.ts";
import { type Entry, NEWEST_RUN_FORMAT, type Recording, type RunHeader } from "../engine/run/log.ts";
import { cleanText } from "../sdk/text.ts";
import { attempt, causeOf, readLimited } from "../base/files.ts";
import { sizeText } from "../base/size_text.ts";
import {
  BadLine,
  countBrackets,
  isTorn,
  MAX_RUN_BYTES,
  NewerFormat,
  parseEntry,
  parseHeader,
} from "./run_format.ts";

export type StoredRun = Recording & {
  /** The line of the file that each entry is on, from 1. */
  lines: number[];
};

export const LINE_FEED = 10;
const ADVICE = "use another copy of the run";

/** Reads the text of a run file. `name` is what messages call it. */
export function parseRun(text: string, name: string): StoredRun {
  name = cleanText(name);
  if (text.length > MAX_RUN_BYTES) {
    throw new Failure(`${name} is larger than the limit of ${sizeText(MAX_RUN_BYTES)} for a run.`);
  }
  let header: RunHeader | undefined;
  const entries: Entry[] = [];
  const lines: number[] = [];
  let number = 0;
  let brackets = 0;
  try {
    for (let start = 0, end; start < text.length; start = end + 1) {
      number++;
      end = text.indexOf("\n", start);
      if (end < 0) end = text.length;
      // Trimming also takes off a byte-order mark and a carriage return.
      const line = text.slice(start, end).trim();
      if (line === "") continue;
      if (!header) header = parseHeader(line);
      else if (end < text.length || !isTorn(line)) {
        brackets = countBrackets(brackets, line);
        entries.push(parseEntry(line, header.ttycade));
        lines.push(number);
      }
    }
  } catch (error) {
    if (error instanceof NewerFormat) {
      throw new Failure(
        `${name} is in run format ${error.format}, and this ttycade reads up to format ${NEWEST_RUN_FORMAT}: upgrade ttycade.`,
      );
    }
    if (!(error instanceof BadLine)) throw error;
    const what = header ? "cannot be read" : "is not the header of a ttycade run";
    throw new Failure(`${name}: line ${number} ${what} (${error.message}): fix it or ${ADVICE}.`);
  }
  if (!header) throw new Failure(`${name} is empty: delete it or ${ADVICE}.`);
  return { header, entries, lines };
}

export function readRunBytes(path: string): Uint8Array {
  try {
    return readLimited(path, MAX_RUN_BYTES);
  } catch (error) {
    throw new Failure(`${cleanText(path)} cannot be read as a run: ${causeOf(error)}.`);
  }
}

/** How many bytes come before a torn last line: all of them, if there is none. */
export function soundLength(bytes: Uint8Array): number {
  const tail = bytes.lastIndexOf(LINE_FEED) + 1;
  return tail > 0 && isTorn(new TextDecoder().decode(bytes.subarray(tail)).trim()) ? tail : bytes.length;
}

function undecodableLine(bytes: Uint8Array): number | undefined {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let number = 1, start = 0; start < bytes.length; number++) {
    const line = bytes.subarray(start, bytes.indexOf(LINE_FEED, start) + 1 || bytes.length);
    if (line[0] !== LINE_FEED && attempt(() => decoder.decode(line)) === undefined) return number;
    start += line.length;
  }
  return undefined;
}

export function decodeRun(bytes: Uint8Array, name: string): StoredRun {
  const text = new TextDecoder().decode(bytes);
  // A torn line may end inside a character.
  const line = text.includes("\ufffd") ? undecodableLine(bytes.subarray(0, soundLength(bytes))) : undefined;
  if (line) {
    throw new Failure(`${cleanText(name)}: line ${line} is not UTF-8 text: save it as UTF-8 or ${ADVICE}.`);
  }
  return parseRun(text, name);
}

export function readRun(path: string): StoredRun {
  return decodeRun(readRunBytes(path), path);
}

/** The text of a run file. */
export function formatRun({ header, entries }: Recording): string {
  return [header, ...entries].map((line) => `${JSON.stringify(line)}\n`).join("");
}
