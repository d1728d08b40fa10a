// Small file operations, and the words for their errors.
import { Failure, messageOf } from "./errors.ts";
import { cleanText } from "../sdk/text.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "it does not exist",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the limit on a file's size is reached",
  EISDIR: "it is a folder",
  EROFS: "the disk is read-only",
  ENOTDIR: "a file is in the place of a folder",
  EEXIST: "a file is in the place of a folder",
};

const FIXES: Record<string, string> = {
  EACCES: "make it writable",
  EPERM: "make it writable",
  ENOSPC: "free some space",
  EDQUOT: "free some space",
  EFBIG: "raise the limit (ulimit -f)",
  ENOTDIR: "move that file away",
  EEXIST: "move that file away",
};

function codeOf(error: unknown): string {
  return (error as { code?: string } | undefined)?.code ?? "";
}

/** Why a file operation failed, as part of a sentence. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error)] ??
    cleanText(messageOf(error)).replace(/ \(os error.*/, "").replace(
      /^[A-Z]/,
      (first) => first.toLowerCase(),
    );
}

/** What to do about a write that failed, as part of a sentence. */
export function fixFor(error: unknown): string {
  return FIXES[codeOf(error)] ?? "choose another place";
}

export function unwritable(path: string, cause: unknown): Failure {
  return new Failure(`Cannot write to ${cleanText(path)} (${causeOf(cause)}): ${fixFor(cause)}.`, { cause });
}

export function unreadable(path: string, cause: unknown): Failure {
  const problem = `Cannot read ${cleanText(path)} (${causeOf(cause)})`;
  return new Failure(`${problem}: check the path and its permissions.`, { cause });
}

export function isMissing(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || codeOf(error) === "ENOTDIR";
}

/** Does work that may fail without harm, such as keeping a cache. */
export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function discard(path: string): void {
  attempt(() => Deno.removeSync(path));
}

/** The names in a folder; none if it cannot be read. */
export function namesIn(folder: string): string[] {
  return attempt(() => Array.from(Deno.readDirSync(folder), (entry) => entry.name)) ?? [];
}

/** Up to `length` bytes from `start`. */
export function readBytes(path: string, start: number, length: number): Uint8Array {
  const file = Deno.openSync(path);
  try {
    const bytes = new Uint8Array(length);
    let filled = 0;
    if (start > 0) file.seekSync(start, Deno.SeekMode.Start);
    for (let count; filled < length && (count = file.readSync(bytes.subarray(filled)));) filled += count;
    return bytes.subarray(0, filled);
  } finally {
    file.close();
  }
}

/** A whole file. Pipes and devices are refused before they are opened, since that alone can hang. */
export function readLimited(path: string, limit: number): Uint8Array {
  const { isFile, isDirectory, size } = Deno.statSync(path);
  if (!isFile) throw new Failure(`it is ${isDirectory ? "a folder" : "not a regular file"}`);
  if (size > limit) throw new Failure(`it is larger than the limit of ${sizeText(limit)}`);
  return readBytes(path, 0, size);
}

/** Text without its byte-order mark: UTF-8, or the UTF-16 that Notepad and PowerShell can write. */
export function decodeText(bytes: Uint8Array): string {
  const mark = bytes[0] << 8 | bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

export function sizeText(bytes: number): string {
  return bytes >= 1 << 20 ? `${bytes >> 20} MiB` : `${bytes >> 10} KiB`;
}

export function concatenate(parts: readonly ArrayBufferView[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.byteLength, 0));
  let at = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    whole.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return whole;
}

export function writeAll(file: Deno.FsFile, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

/** Makes a folder, and those above it, that only their owner can enter. */
export function makeFolder(path: string): void {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
}

export function folderOf(path: string): string {
  const separator = Math.max(
    path.lastIndexOf("/"),
    Deno.build.os === "windows" ? path.lastIndexOf("\\") : -1,
  );
  return path.slice(0, separator + 1) || "./";
}

/** Crockford's base 32, which has no letters that are mistaken for digits. */
export const DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

export function randomText(length: number): string {
  return Array.from({ length }, () => DIGITS[Math.floor(Math.random() * DIGITS.length)]).join("");
}
