import process from "node:process";
import { attempt } from "../../core/base/files.ts";

/** An orphan that has ended, but that nothing has waited for yet, is not running. */
export function isRunning(pid) {
  if (/\) Z /.test(attempt(() => Deno.readTextFileSync(`/proc/${pid}/stat`)) ?? "")) return false;
  return attempt(() => process.kill(pid, 0)) ?? false;
}

export async function ended(pid) {
  for (const deadline = Date.now() + 20_000; isRunning(pid);) {
    if (Date.now() > deadline) throw new Error(`Process ${pid} is still running.`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
