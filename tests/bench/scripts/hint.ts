// Prints the verdict and the milliseconds of a process's first hint, after some jumps on a layout.
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { finish } from "../../../core/base/work/work.ts";
import { ask } from "../../../core/engine/game/machine.ts";
import { Tester } from "../../../core/engine/match/tester.ts";

const [layout, jumps] = Deno.args;
const { run } = new Tester(await builtinGame("peg-solitaire").load(), { options: { layout } });
for (const jump of JSON.parse(jumps)) {
  if (finish(run.move(jump)) !== undefined) throw new Error(`${layout} refuses the jump ${jump}`);
}
const before = performance.now();
const { verdict } = finish(ask(run.machine, { kind: "hint", seat: 0 }));
console.log(JSON.stringify({ verdict, milliseconds: performance.now() - before }));
