// One round of random games, watched and recorded for all the checks that are about the rules.
import { Failure } from "../../base/errors.ts";
import { complete } from "../../base/work/work.ts";
import { type Machine, type Question, thinkerOf } from "../../engine/game/machine.ts";
import type { Entry, Recording } from "../../engine/run/log.ts";
import type { Bookmark } from "../../engine/run/run.ts";
import type { Audit } from "../../sandbox/protocol.ts";
import type { Json } from "../../sdk/values.ts";
import { intercept, shared, type Subject } from "./check.ts";
import { playAtRandom, type Played } from "./random_play.ts";

const WATCHED_PLAY = { steps: 500, thinking: 120 };
const STEPS_PER_CHECKPOINT = 8;
const RULES = ["start", "apply", "advance", "restore"] as const;
/** The calls that must leave the state alone, and the callback behind each. */
const OBSERVERS: Partial<Record<keyof Machine, string>> = {
  addViewer: "createUi",
  resetViewers: "createUi",
  react: "react",
  describe: "describe",
  input: "input",
  typing: "typing",
  draw: "draw",
  moves: "moves",
  think: "",
  thinkOn: "",
};

/** A moment to take a game up from. */
export interface Checkpoint {
  bookmark: Bookmark;
  /** The number of entries before it. */
  position: number;
  lastMove?: Json;
}

export interface RecordedGame extends Recording {
  checkpoints: Checkpoint[];
}

/** The first fault of each kind. Play goes on after one, since the other checks still need it. */
interface Faults {
  impurity?: Failure;
  lateRefusal?: Failure;
  notPlain?: Failure;
}

export interface Watch extends Faults {
  games: RecordedGame[];
  played: Played;
}

export function lateRefusal(move: unknown): Failure {
  return new Failure(`apply refuses ${JSON.stringify(move)} after changing the state: refuse first`);
}

/** A machine that compares the state before and after each call that must leave it alone. */
function watched(machine: Machine, hasView: boolean, faults: Faults): Machine {
  const methods = [...RULES, ...Object.keys(OBSERVERS) as (keyof Machine)[]];
  let state: string | undefined;
  let thinker = "";
  return intercept(machine, methods, async (method, call, args) => {
    const callback = OBSERVERS[method];
    const before = state;
    if (method === "think") thinker = thinkerOf(args[1] as Question);
    // Sent together, the two cost one trip to the sandbox.
    const [result, after] = await Promise.all([call(), machine.snapshot()]);
    const refused = method === "apply" && "refused" in (result as object);
    state = after;
    if (after === before || (callback === undefined && !refused)) return result;
    if (refused) faults.lateRefusal ??= lateRefusal(args[0]);
    else {
      const suspects = `${callback || thinker}${hasView ? " or view" : ""}`;
      faults.impurity ??= new Failure(
        `${suspects} changes the state, which only start, apply and tick may do`,
      );
    }
    return result;
  });
}

async function watch({ game, seed, thorough }: Subject, audit?: Audit): Promise<Watch> {
  const faults: Faults = {};
  const games: RecordedGame[] = [];
  let steps = 0;
  const played = await playAtRandom(game, {
    ...WATCHED_PLAY,
    thorough,
    seed: `${seed}/watched`,
    machine: () => watched(game.createMachine(audit), game.features.view, faults),
    begin(run) {
      const entries: Entry[] = [];
      games.push({ header: run.header, entries, checkpoints: [] });
      run.log = (entry) => entries.push(entry);
      steps = 0;
    },
    async step({ run, lastMove }) {
      if (steps++ % STEPS_PER_CHECKPOINT !== 0) return;
      const { entries, checkpoints } = games.at(-1)!;
      // A replay runs the ticks that are due now before it compares.
      await complete(run.advance(run.now));
      entries.push({ t: run.now, sum: await complete(run.checksum()) });
      checkpoints.push({ bookmark: await complete(run.bookmark()), position: entries.length, lastMove });
    },
  });
  return { ...faults, games, played };
}

/** It fails only for a crash. */
export const watchedPlay = shared(async (subject): Promise<Watch> => {
  try {
    return await watch(subject, "plain-state");
  } catch (error) {
    if (!(error instanceof Failure) || subject.game.sandbox.ended) throw error;
    // If the same games go well without the audit, then it was the audit that failed.
    return { ...await watch(subject), notPlain: error };
  }
});
