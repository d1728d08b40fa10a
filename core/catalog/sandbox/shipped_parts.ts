import { listShipped } from "../shipped.ts";

export const WORKER = "core/catalog/sandbox/worker.ts";

/** The arcade's own modules that may run inside the interpreter. The bundle embeds their source. */
export function guestPaths(): string[] {
  return [
    ...["core/sdk", "core/engine", "core/catalog/sandbox/guest"].flatMap(listShipped),
    "core/catalog/sandbox/limits.ts",
    "core/catalog/sandbox/protocol.ts",
    "core/catalog/testing.ts",
  ];
}
