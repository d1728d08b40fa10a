import { listShipped } from "../base/shipped.ts";

export const WORKER = "core/sandbox/worker/main.ts";

const BASE_MODULES = [
  "work/background",
  "time/clock",
  "errors",
  "work/job_queue",
  "keys",
  "time/manual_clock",
  "names",
  "suggest",
  "work/work",
];

/** The arcade's own modules that may run inside the interpreter. The bundle embeds their source. */
export function guestPaths(): string[] {
  return [
    ...["core/sdk", "core/engine", "core/sandbox/guest"].flatMap(listShipped),
    ...BASE_MODULES.map((name) => `core/base/${name}.ts`),
    "core/sandbox/limits.ts",
    "core/sandbox/protocol.ts",
    "core/sandbox/testing.ts",
  ];
}
