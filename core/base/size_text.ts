/** A number of bytes as "64 KiB" or "16 MiB", rounded down. */
export function sizeText(bytes: number): string {
  return bytes >= 2 ** 20 ? `${Math.floor(bytes / 2 ** 20)} MiB` : `${Math.floor(bytes / 2 ** 10)} KiB`;
}

/** The size of a text in UTF-8. Most are ASCII, and need not be encoded to know it. */
export function byteLength(text: string): number {
  return /[^ -~]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}
