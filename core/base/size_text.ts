/** A number of bytes as "64 KiB" or "16 MiB", rounded down. */
export function sizeText(bytes: number): string {
  return bytes >= 1 << 20 ? `${bytes >> 20} MiB` : `${bytes >> 10} KiB`;
}
