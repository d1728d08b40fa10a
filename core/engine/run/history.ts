import { wait, type Work } from "../../base/work/work.ts";
import type { Json } from "../../sdk/values.ts";
import { type Machine, type Progress, TICKS_PER_CALL } from "../game/machine.ts";

/** Characters in all the snapshots of one run. */
export const SNAPSHOT_BUDGET = 16 << 20;
// How many moves lie between snapshots until the budget is used up, and how many ticks count as one.
const FIRST_SPACING = 8;
const TICKS_PER_MOVE = 25;

/** A moment of a run: the one before it, then the ticks up to `now`, then the move if there is one. */
export interface Position {
  readonly previous?: Position;
  readonly now: number;
  readonly move?: Json;
  readonly seat?: number;
  /** Spares going through all that came before. The first position always has one. */
  snapshot?: string;
}

/** Lets a machine return to earlier positions, from a snapshot now and then and the moves since. */
export class History {
  #last?: Position;
  /** The moves, or their worth in ticks, since the last snapshot. */
  #distance = Infinity;
  #spacing = FIRST_SPACING;
  #snapshots: Position[] = [];
  #size = 0;

  addMove(move: Json, seat: number, now: number): void {
    this.#last = { previous: this.#last, now, move, seat };
    this.#distance++;
  }

  addTicks(count: number): void {
    this.#distance += count / TICKS_PER_MOVE;
  }

  /** The position that the machine is in. Call it once before anything else. */
  *mark(machine: Machine, now: number): Work<Position> {
    const position: Position = this.#last = { previous: this.#last, now };
    // Even a position with nothing in it has to be gone through.
    this.addTicks(1);
    if (this.#distance < this.#spacing) return position;
    this.#distance = 0;
    position.snapshot = yield* wait(machine.snapshot());
    this.#snapshots.push(position);
    this.#size += position.snapshot.length;
    while (this.#size > SNAPSHOT_BUDGET && this.#snapshots.length > 1) this.#thinOut();
    return position;
  }

  *goTo(machine: Machine, target: Position): Work<Progress> {
    const path: Position[] = [];
    let start = target;
    for (; start.snapshot === undefined; start = start.previous!) path.push(start);
    let progress = yield* wait(machine.restore(start.snapshot));
    this.#distance = path.length / TICKS_PER_MOVE;
    for (const { now, move, seat } of path.reverse()) {
      while (progress.due !== undefined && progress.due <= now) {
        const advance = progress = yield* wait(machine.advance(now, TICKS_PER_CALL));
        this.addTicks(advance.ticks);
      }
      if (move === undefined) continue;
      const applied = yield* wait(machine.apply(move, now, seat!));
      if (!("refused" in applied)) progress = applied;
      this.#distance++;
    }
    this.#last = target;
    return progress;
  }

  #thinOut(): void {
    this.#spacing *= 2;
    this.#snapshots = this.#snapshots.filter((position, index) => {
      if (index % 2 === 0) return true;
      this.#size -= position.snapshot!.length;
      position.snapshot = undefined;
      return false;
    });
  }
}
