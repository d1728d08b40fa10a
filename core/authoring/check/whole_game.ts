// Random play seldom gets far, so one game is hurried to its end, and watched for mistakes on the way.
import { Failure } from "../../base/errors.ts";
import type { Run } from "../../engine/run/run.ts";
import type { Audit } from "../../sandbox/protocol.ts";
import { createRandom } from "../../sdk/random.ts";
import { detailOf, noting, shared, type Subject } from "./check.ts";
import { Monkey } from "./monkey.ts";
import { startRun } from "./random_play.ts";

const STEPS = 150;
/** The game time that passes with each step, in milliseconds. */
const PACE = 1000;

async function hurry({ game, seed, thorough }: Subject, audit?: Audit): Promise<Run> {
  const steps = thorough ? 10 * STEPS : STEPS;
  const run = await startRun({ ...game, createMachine: () => game.createMachine(audit) }, `${seed}/whole`);
  const monkey = new Monkey(run, createRandom(seed), { thinking: steps }, game.features.bots[0]);
  await monkey.begin();
  for (let step = 0; step < steps && !run.over; step++) await monkey.step(PACE);
  run.machine.dispose();
  return run;
}

/** It fails only for a crash. */
export const wholeGame = shared(async (subject): Promise<{ run: Run; mistake?: Failure }> => {
  try {
    return { run: await hurry(subject, "mistakes") };
  } catch (error) {
    if (!(error instanceof Failure) || subject.game.sandbox.ended) throw error;
    // If the same game goes well without the audit, then it was the audit that failed.
    return { run: await noting("with the default options", () => hurry(subject)), mistake: error };
  }
});

export async function checkWholeGame(subject: Subject): Promise<string | void> {
  const { run, mistake } = await wholeGame(subject);
  // Only a warning, since such a game runs.
  if (mistake) return `Warning: ${detailOf(mistake).replace(" threw:", ":")}`;
  if (!run.over) return "it did not end in time, so reach the end in a test of your own";
}
