import { main } from "./core/cli/main.ts";

// Not a top-level await: an error caught beneath one makes V8 parse the whole bundle again. And the exit is
// explicit, because a pending read of the keyboard would keep the process alive.
if (import.meta.main) queueMicrotask(() => main(Deno.args).then(Deno.exit));
