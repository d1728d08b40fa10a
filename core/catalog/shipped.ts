// The files that come with the arcade, by their path from its root. The bundle replaces this module with
// one that has them embedded, so it is the only one that may read the checkout.

const ROOT = new URL("../../", import.meta.url);

export function readShipped(path: string): Uint8Array {
  return Deno.readFileSync(new URL(path, ROOT));
}

export function readShippedText(path: string): string {
  return Deno.readTextFileSync(new URL(path, ROOT));
}

/** Imports the entry module of a built-in game. */
export function importShipped(path: string): Promise<{ default: unknown }> {
  return import(new URL(path, ROOT).href);
}
