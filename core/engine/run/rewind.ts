import type { Work } from "../../base/work.ts";
import { ask } from "../game/machine.ts";
import { Run } from "./run.ts";

export interface Rewind {
  undos: number;
  /** A nearer position could not be judged, so this may not be the last winnable one. */
  passedUnknown: boolean;
}

/** How far back the nearest position is that the game's hint calls winnable. */
export function* findRewind(run: Run): Work<Rewind | undefined> {
  const { machine } = new Run(run.game, run.header);
  try {
    let undos = 0;
    let passedUnknown = false;
    for (const snapshot of run.history()) {
      undos++;
      machine.restore(snapshot);
      const { verdict } = yield* ask(machine, "hint", null);
      if (verdict === "winnable") return { undos, passedUnknown };
      passedUnknown ||= verdict !== "lost";
      yield;
    }
    return undefined;
  } finally {
    machine.dispose();
  }
}

export function rewindNotice(rewind: Rewind | undefined): string {
  if (!rewind) return "No earlier position is known to be winnable.";
  const which = rewind.passedUnknown ? "a position known to be winnable" : "the last winnable position";
  return `Went back ${rewind.undos} ${rewind.undos === 1 ? "move" : "moves"}, to ${which}.`;
}
