import assert from "node:assert/strict";
import { finish } from "../../../core/base/work/work.ts";
import { ask } from "../../../core/engine/game/machine.ts";
import { toyGame } from "../../support/toy.ts";

const SETUP = { options: { period: 0 }, seed: "seed", revision: 1 };

Deno.test("random.int(min, max) is an error under api 2, in the rules and in a bot, and not under api 1", () => {
  const inRules = (api) =>
    toyGame({ start: ({ random }) => ({ total: random.int(1, 18) }) }, { api }).createMachine().start(SETUP);
  const inBot = (api) => {
    const machine = toyGame({ bots: { roller: ({ random }) => random.int(1, 18) } }, { api }).createMachine();
    machine.start(SETUP);
    return finish(ask(machine, { kind: "bot", name: "roller", seat: 0, now: 0 }));
  };
  assert.deepEqual([inRules(1).status.score, inBot(1)], [0, 0]);
  for (const use of [inRules, inBot]) {
    assert.throws(() => use(2), /write min \+ random\.int\(max - min \+ 1\)/);
  }
});
