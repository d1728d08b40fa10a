// All that commands print. Whatever the text came from, no control code gets through.
import { cleanKeepingJoiners } from "../base/names.ts";
import { Failure } from "../base/errors.ts";
import { complete, type Work } from "../base/work/work.ts";
import { cleanText, textWidth } from "../sdk/text.ts";
import { causeOf } from "../base/files.ts";
import { writeOutputSync } from "../terminal/local/stdio.ts";

const PROGRESS_DELAY = 300;
const PROGRESS_INTERVAL = 100;
const encoder = new TextEncoder();

/** Whoever was reading the output has gone. That is how `| head` ends a command, and no error. */
export class OutputClosed extends Error {}

/** Prints bytes that the caller has already made safe. */
export function printBytes(bytes: Uint8Array): void {
  try {
    writeOutputSync(bytes);
  } catch (cause) {
    throw cause instanceof Deno.errors.BrokenPipe
      ? new OutputClosed()
      : new Failure(`Cannot write the output: ${causeOf(cause)}.`);
  }
}

function writeOut(text: string): void {
  printBytes(encoder.encode(text));
}

function writeError(text: string): void {
  const bytes = encoder.encode(text);
  try {
    for (let done = 0; done < bytes.length;) done += Deno.stderr.writeSync(bytes.subarray(done));
  } catch {
    // There is nowhere left to say so.
  }
}

export function print(...lines: string[]): void {
  if (lines.length > 0) writeOut(`${lines.join("\n").split("\n").map(cleanKeepingJoiners).join("\n")}\n`);
}

export function printJson(value: unknown): void {
  // JSON leaves these as they are, and some of them command a terminal.
  const escape = (found: string): string =>
    found.split("").map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`).join("");
  writeOut(`${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]/gu, escape)}\n`);
}

export function warn(sentence: string): void {
  writeError(`ttycade: ${cleanText(sentence)}\n`);
}

/** Rows as aligned columns. `right` lists the columns that hold figures. */
export function table(rows: readonly string[][], right: readonly number[] = []): string[] {
  const cells = rows.map((row) => row.map(cleanKeepingJoiners));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => widths[column] = Math.max(widths[column] ?? 0, textWidth(cell)));
  }
  return cells.map((row) =>
    row.map((cell, column) => {
      const padding = " ".repeat(widths[column] - textWidth(cell));
      return right.includes(column) ? padding + cell : cell + padding;
    }).join("  ").trimEnd()
  );
}

/** Does long work, with a line of progress on standard error if that is a terminal and the work is slow. */
export async function withProgress<Result>(work: Work<Result>, report: () => string): Promise<Result> {
  let due = performance.now() + PROGRESS_DELAY;
  let width = 0;
  function show(): void {
    if (performance.now() < due) return;
    const line = report().padEnd(width);
    writeError(`\r${line}`);
    width = line.length;
    due = performance.now() + PROGRESS_INTERVAL;
  }
  try {
    return await complete(work, Deno.stderr.isTerminal() ? show : undefined);
  } finally {
    if (width > 0) writeError(`\r${" ".repeat(width)}\r`);
  }
}

/** Text as one word of a command that we suggest, which may well be pasted into a shell. */
export function shellWord(text: string): string {
  return /^[\w./+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
