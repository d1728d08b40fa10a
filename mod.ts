import { main } from "./core/cli/main.ts";

// A pending read of the keyboard would keep the process alive.
if (import.meta.main) Deno.exit(await main(Deno.args));
