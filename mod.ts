import { start } from "./core/cli/local/start.ts";

// The exit is explicit, because a pending read of the keyboard would keep the process alive.
if (import.meta.main) Deno.exit(await start(Deno.args));
