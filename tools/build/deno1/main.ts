// Stands in for mod.ts, which would refuse so old a Deno.
import { main } from "../../../core/cli/main.ts";

Deno.exit(await main(Deno.args));
