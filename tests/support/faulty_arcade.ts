// The real arcade in a bad situation, which the first argument names.
import { main } from "../../core/cli/main.ts";
import { Launcher } from "../../core/screens/launcher/launcher.ts";

const [situation, ...args] = Deno.args;

if (situation === "out-of-memory") {
  Launcher.prototype.handle = () => {
    for (const kept = [];;) kept.push(Array(100_000).fill(0.5));
  };
} else if (situation === "no-proc") {
  const { readTextFileSync } = Deno;
  Deno.readTextFileSync = (path) => readTextFileSync(String(path).startsWith("/proc/") ? "/no-proc" : path);
}
Deno.exit(await main(args));
