// How bots take their turns, and games that only bots play, with no clock.
import { BotFault, GameFault } from "../../base/errors.ts";
import { nextSlice, type Work } from "../../base/work/work.ts";
import type { Json } from "../../sdk/values.ts";
import { ask } from "../game/machine.ts";
import type { Run } from "../run/run.ts";

/** A bot that never passes would hold game time still for ever. */
export const MOVES_PER_TICK = 64;

/** The game time at which a bot acts: just before the next tick, so that it plays at the game's own pace. */
export function botMoment(run: Run): number {
  return run.due === undefined ? run.now : Math.max(run.now, run.due - 1);
}

/** Whether a seat is played from a file or a URL. */
export function isOutside(run: Run, seat: number): boolean {
  return run.game.outsideBots?.includes(run.botOf(seat)!) ?? false;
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
  const Fault = isOutside(run, seat) ? BotFault : GameFault;
  throw new Fault(`the bot ${bot} made a move that the rules refuse: ${JSON.stringify(move)}`);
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

/** Asks all outside bots at once, so that none waits for another or sees its move. Gives their moves by seat. */
function* askOutsideBots(run: Run): Work<Map<number, Json | undefined>> {
  const thoughts = run.botsInTurn.filter((seat) => isOutside(run, seat))
    .map((seat) => ({ seat, work: askBot(run, seat) }));
  const moves = new Map<number, Json | undefined>();
  for (const { seat, work } of thoughts) {
    const first = yield* nextSlice(work);
    if (first.done) moves.set(seat, first.value);
  }
  for (const { seat, work } of thoughts) if (!moves.has(seat)) moves.set(seat, yield* work);
  return moves;
}

/** Plays while a bot is in turn, until the game ends, nobody moves, or ticks or moves reach `limit`. */
export function* playOut(run: Run, limit: number): Work<void> {
  while (run.botsInTurn.length > 0 && run.ticks < limit && run.moves < limit) {
    if (run.due !== undefined) yield* run.advance(botMoment(run));
    let moved = false;
    const answers = run.game.outsideBots && run.due !== undefined ? yield* askOutsideBots(run) : undefined;
    for (const seat of run.botsInTurn) {
      if (!run.inTurn.includes(seat)) continue;
      if (answers?.has(seat)) {
        const move = answers.get(seat);
        if (move !== undefined && (yield* makeBotMove(run, seat, move))) moved = true;
      } else if ((yield* act(run, seat)) === "moved") moved = true;
    }
    if (moved) continue;
    if (run.due === undefined) return;
    yield* run.advance(run.due);
  }
}
