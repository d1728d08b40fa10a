import { finish } from "../../core/base/work/work.ts";
import { builtinGame } from "../../core/catalog/builtins.ts";
import { playOut } from "../../core/engine/bots/autoplay.ts";
import { newId } from "../../core/engine/game/machine.ts";
import { Tester } from "../../core/engine/match/tester.ts";
import { replayRun } from "../../core/engine/run/replay.ts";

/** A tester that can also go around the keys, straight to the rules. */
export class RulesTester extends Tester {
  #listener = newId();

  constructor(game, setup) {
    super(game, setup);
    this.run.machine.addViewer(this.#listener, this.viewer.seat);
  }

  /** Returns the reason if it is refused. */
  move(move, seat = this.run.inTurn[0]) {
    return finish(this.run.move(move, seat));
  }

  moves(seat = this.run.inTurn[0]) {
    return this.run.machine.moves(seat);
  }

  /** What line mode would say of all that has happened since the last time. */
  describe() {
    return this.run.machine.describe(this.#listener);
  }

  /** A picture with any part of the request, such as the display time, set freely. */
  draw(request) {
    return this.run.machine.draw(this.viewer.id, {
      now: this.run.now,
      keys: {},
      spectating: false,
      ...request,
    });
  }

  /** Puts the game in a state. Bots forget their notes, as after a resume. */
  setState(state) {
    const { machine, now, elapsed } = this.run;
    const snapshot = JSON.stringify([state, JSON.parse(machine.snapshot())[1], now]);
    finish(this.run.jump({ position: { now, snapshot }, elapsed }));
    this.match.act(this.viewer.follow(false));
    return this;
  }

  /** Lets the bots play with no clock, until ticks or moves reach `limit`. */
  playOut(limit) {
    finish(playOut(this.run, limit));
    return this;
  }

  /** The run that its recording gives. */
  replayed() {
    finish(this.run.seal());
    return finish(replayRun(this.run.game, this.recording));
  }
}

/** Loads a built-in game, and gives a function that starts it under a tester. */
export async function loadBuiltin(id) {
  const game = await builtinGame(id).load();
  return { game, play: (setup = {}) => new RulesTester(game, setup) };
}
