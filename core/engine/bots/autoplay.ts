import { GameFault } from "../../base/errors.ts";
import { MAX_GAME_TIME } from "../run/log.ts";
import { finish, type Work } from "../../base/work.ts";
import { ask } from "../game/machine.ts";
import type { Run } from "../run/run.ts";

// A bot that never passes would hold game time still for ever.
const MOVES_PER_TICK = 64;

/** The game time at which a bot acts: just before the next tick, so that it plays at the game's own pace. */
export function botMoment(run: Run): number {
  return run.due === undefined ? run.now : Math.max(run.now, run.due - 1);
}

/** One move where no tick is due; else moves until the bot passes or a move puts the next tick off. */
function* act(run: Run, name: string, seat: number): Work<"moved" | "passed"> {
  for (let count = 0; count < MOVES_PER_TICK; count++) {
    const move = yield* ask(run.machine, "bot", { name, seat, now: run.now });
    if (move === undefined) break;
    const realTime = run.due !== undefined;
    const refusal = run.move(move, "bot");
    if (refusal !== undefined) {
      if (realTime) break;
      throw new GameFault(`the bot ${name} made a move that the rules refuse: ${JSON.stringify(move)}`);
    }
    const goesOn = realTime && run.due !== undefined && botMoment(run) === run.now;
    if (!goesOn || !run.bots.some((bot) => bot.seat === seat)) return "moved";
  }
  return "passed";
}

/** Lets each bot in turn act now. Returns whether bots should be asked again before the next tick. */
export function* botTurn(run: Run): Work<boolean> {
  let again = false;
  for (const { name, seat } of run.bots) {
    if (again && !run.bots.some((bot) => bot.seat === seat)) continue;
    if ((yield* act(run, name, seat)) === "moved") again = true;
  }
  return again;
}

/** Plays a run that only bots sit at, until it ends, nobody moves, or ticks or moves reach `limit`. */
export function playOut(run: Run, limit: number): void {
  while (run.bot && run.ticks < limit && run.moves < limit && (run.due ?? 0) <= MAX_GAME_TIME) {
    run.advance(botMoment(run));
    if (run.bot && finish(botTurn(run))) continue;
    if (run.due === undefined) return;
    run.advance(run.due);
  }
}
