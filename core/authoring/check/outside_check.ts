// Plays the part of a bot at a URL, without a network.
import { Failure } from "../../base/errors.ts";
import { complete } from "../../base/work/work.ts";
import { isPlainUrlPath } from "../../engine/game/bot_address.ts";
import { ask } from "../../engine/game/machine.ts";
import type { OutsideExchange } from "../../sdk/contract.ts";
import { noting, type Subject } from "./check.ts";
import type { Monkey } from "./monkey.ts";
import { playAtRandom, SHORT_PLAY } from "./random_play.ts";
import { junkLike } from "./random_values.ts";

/** Makes every kind of request for every seat, and answers with nonsense or not at all. */
export async function checkOutside({ game, seed }: Subject): Promise<void> {
  let rounds: (number | undefined)[] = [];
  let exchanges: OutsideExchange[] = [];

  async function talk({ run, random, lastMove }: Monkey, seat: number): Promise<void> {
    const conversation = () => ({ seat, id: "check", round: rounds[seat], exchanges });
    const { round, ...requests } = await complete(
      ask(run.machine, { kind: "requests", over: run.over, ...conversation() }),
    );
    rounds[seat] = round;
    for (const [name, request] of Object.entries(requests)) {
      if (!request || isPlainUrlPath(request.path)) continue;
      const path = JSON.stringify(request.path);
      throw new Failure(`outside.${name} has the path ${path}: use plain segments, such as "/move"`);
    }
    if (!requests.ask) return;
    const junk = junkLike(lastMove, random);
    const reply = random.pick([undefined, null, junk, { move: junk }]);
    exchanges[seat] = { hello: reply, reply, latency: 0 };
    await noting(
      reply === undefined ? "after a miss" : `with the reply ${JSON.stringify(reply)}`,
      () => complete(ask(run.machine, { kind: "reply", reply, ...conversation() })),
    );
  }

  await playAtRandom(game, {
    ...SHORT_PLAY,
    seed: `${seed}/outside`,
    begin(run) {
      rounds = [];
      exchanges = run.seats.map(() => ({}));
    },
    async step(monkey) {
      const { run, random } = monkey;
      for (const seat of run.over ? run.seats.keys() : [random.pick(run.inTurn)]) await talk(monkey, seat);
    },
  });
}
