// The real arcade with a bug planted in its launcher, which goes off at the first key.
import { main } from "../../core/cli/main.ts";
import { Launcher } from "../../core/screens/launcher/launcher.ts";

function crash() {
  throw new Error("planted");
}

const bugs = { screen: crash, timer: () => setTimeout(crash), promise: () => Promise.resolve().then(crash) };
Launcher.prototype.handle = bugs[Deno.args[0]];
Deno.exit(await main([]));
