import { Failure } from "../../base/errors.ts";
import type { Advance, Machine } from "../../engine/game/machine.ts";
import { intercept, shared, type Subject } from "./check.ts";
import { playAtRandom, type Played } from "./random_play.ts";

/** Milliseconds. Twice a frame at 60 a second, so that an ordinary game passes on a slow computer too. */
const FRAME_BUDGET = 33;
const TIMED_PLAY = { steps: 300, thinking: 60 };
const TRIES = 5;
const TIMED: Partial<Record<keyof Machine, string>> = {
  draw: "draw",
  input: "input",
  react: "react",
  apply: "apply",
  advance: "tick",
};

/** The share of a processor that this thread gets just now: it spins, and adds up the time it was left to. */
function processorShare(): number {
  const start = performance.now();
  let [last, own] = [start, 0];
  while (last - start < FRAME_BUDGET) {
    const now = performance.now();
    if (now - last < 0.5) own += now - last;
    last = now;
  }
  return own / (last - start);
}

async function timed(
  method: keyof Machine,
  call: () => unknown,
): Promise<{ result: unknown; milliseconds: number }> {
  const start = performance.now();
  const result = await call();
  const calls = method === "advance" ? Math.max(1, (result as Advance).ticks) : 1;
  return { result, milliseconds: (performance.now() - start) / calls };
}

/** One slow call may be the computer's doing, so it is tried again, allowing for whatever else is running. */
export const timedPlay = shared(
  async ({ game, seed, thorough }): Promise<{ draws: number[]; played: Played | Failure }> => {
    const draws: number[] = [];
    let tooSlow = false;
    function timedMachine(): Machine {
      const machine = game.createMachine();
      return intercept(machine, Object.keys(TIMED) as (keyof Machine)[], async (method, call) => {
        const before = method === "apply" || method === "advance" ? await machine.snapshot() : undefined;
        let { result, milliseconds } = await timed(method, call);
        for (let tries = 1; milliseconds > FRAME_BUDGET; tries++) {
          tooSlow = tries === TRIES;
          if (tooSlow) {
            throw new Failure(
              `${TIMED[method]} takes ${Math.round(milliseconds)} ms: keep it under ${FRAME_BUDGET}`,
            );
          }
          if (before) await machine.restore(before);
          ({ result, milliseconds } = await timed(method, call));
          milliseconds *= processorShare();
        }
        if (method === "draw") draws.push(milliseconds);
        return result;
      });
    }
    try {
      const plan = { ...TIMED_PLAY, thorough, seed: `${seed}/timed`, machine: timedMachine };
      return { draws, played: await playAtRandom(game, plan) };
    } catch (error) {
      // The check of random input reports a crash, under a fitter name.
      if (tooSlow || game.sandbox.ended || !(error instanceof Failure)) throw error;
      return { draws, played: error };
    }
  },
);

export async function checkSpeed(subject: Subject): Promise<string> {
  const { draws } = await timedPlay(subject);
  const median = draws.sort((a, b) => a - b)[draws.length >> 1];
  return median === undefined ? "no frame was drawn" : `a typical frame takes ${median.toFixed(1)} ms`;
}
