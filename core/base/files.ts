// Small file operations, and the words for their errors.
import { Failure, messageOf } from "./errors.ts";
import { sizeText } from "./size_text.ts";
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

/** The errors that Deno gives no code, on some systems or versions, are known by their text. */
const CODES_BY_TEXT = Object.entries({
  ENOSPC: /^(No space left|There is not enough space)/,
  EDQUOT: /^(Dis[ck] )?quota exceeded/i,
  EFBIG: /^File too large/,
  EROFS: /^Read-only file system/,
});

function codeOf(error: unknown): string {
  return (error as { code?: string } | undefined)?.code ??
    CODES_BY_TEXT.find(([, pattern]) => pattern.test(messageOf(error)))?.[0] ?? "";
}

/** Why a file operation failed, as part of a sentence. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error)] ??
    cleanText(messageOf(error)).replace(/ \(os error.*/, "").replace(
      /^[A-Z]/,
      (first) => first.toLowerCase(),
    );
}

/** What to do about a write to `place` that failed, as part of a sentence. */
export function fixFor(error: unknown, place = "it"): string {
  const code = codeOf(error);
  if (code === "ENOSPC" || code === "EDQUOT") return "free some space";
  if (code === "EFBIG") return "raise the limit (ulimit -f)";
  return code === "" || code === "EISDIR" ? "choose another place" : `make ${place} writable`;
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
export function readAt(file: Deno.FsFile, start: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let filled = 0;
  file.seekSync(start, Deno.SeekMode.Start);
  for (let count; filled < length && (count = file.readSync(bytes.subarray(filled)));) filled += count;
  return bytes.subarray(0, filled);
}

/** A whole file. Pipes and devices are refused before they are opened, since that alone can hang. */
export function readLimited(path: string, limit: number): Uint8Array {
  const { isFile, isDirectory, size } = Deno.statSync(path);
  if (!isFile) throw new Failure(`it is ${isDirectory ? "a folder" : "not a regular file"}`);
  if (size > limit) throw new Failure(`it is larger than the limit of ${sizeText(limit)}`);
  return Deno.readFileSync(path);
}

/** Text without its byte-order mark: UTF-8, or the UTF-16 that Notepad and PowerShell can write. */
export function decodeText(bytes: Uint8Array): string {
  const mark = bytes[0] << 8 | bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

export function concatenate(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export function writeAll(file: Pick<Deno.FsFile, "writeSync">, bytes: Uint8Array): void {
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
