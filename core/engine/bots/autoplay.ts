// How bots take their turns, and games that only bots play, with no clock.
import { GameFault } from "../../base/errors.ts";
import type { Work } from "../../base/work/work.ts";
import type { Json } from "../../sdk/values.ts";
import { ask } from "../game/machine.ts";
import type { Run } from "../run/run.ts";

/** A bot that never passes would hold game time still for ever. */
export const MOVES_PER_TICK = 64;

/** The game time at which a bot acts: just before the next tick, so that it plays at the game's own pace. */
export function botMoment(run: Run): number {
  return run.due === undefined ? run.now : Math.max(run.now, run.due - 1);
}

/** Asks the bot in a seat for its next move. With `copy` it may go on thinking while others move. */
export function askBot(run: Run, seat: number, copy?: boolean): Work<Json | undefined> {
  return ask(run.machine, { kind: "bot", name: run.botOf(seat)!, seat, now: botMoment(run), copy });
}

/** Makes a bot's move. Returns false if it is refused, which only a real-time game forgives. */
export function* makeBotMove(run: Run, seat: number, move: Json): Work<boolean> {
  const realTime = run.due !== undefined;
  if ((yield* run.move(move, seat, "bot")) === undefined) return true;
  if (realTime) return false;
  const bot = run.botOf(seat);
  throw new GameFault(`the bot ${bot} made a move that the rules refuse: ${JSON.stringify(move)}`);
}

/** One move where no tick is due; else moves until the bot passes or a move puts the next tick off. */
function* act(run: Run, seat: number): Work<"moved" | "passed"> {
  for (let count = 0; count < MOVES_PER_TICK; count++) {
    const realTime = run.due !== undefined;
    const move = yield* askBot(run, seat);
    if (move === undefined || !(yield* makeBotMove(run, seat, move))) break;
    const goesOn = realTime && run.due !== undefined && botMoment(run) === run.now;
    if (!goesOn || !run.inTurn.includes(seat)) return "moved";
  }
  return "passed";
}

/** Plays while a bot is in turn, until the game ends, nobody moves, or ticks or moves reach `limit`. */
export function* playOut(run: Run, limit: number): Work<void> {
  while (run.botsInTurn.length > 0 && run.ticks < limit && run.moves < limit) {
    if (run.due !== undefined) yield* run.advance(botMoment(run));
    let moved = false;
    for (const seat of run.botsInTurn) {
      if (run.inTurn.includes(seat) && (yield* act(run, seat)) === "moved") moved = true;
    }
    if (moved) continue;
    if (run.due === undefined) return;
    yield* run.advance(run.due);
  }
}
