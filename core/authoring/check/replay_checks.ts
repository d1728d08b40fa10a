// Checks that record random games and then play their moves again.
import { Failure } from "../../base/errors.ts";
import { complete, wait, type Work } from "../../base/work/work.ts";
import type { Entry, Recording } from "../../engine/run/log.ts";
import type { LoadedGame, Machine } from "../../engine/game/machine.ts";
import { type Bookmark, Mismatch, Run } from "../../engine/run/run.ts";
import { loadRemoteGame } from "../../sandbox/host/remote_game.ts";
import type { Subject } from "./check.ts";
import { playAtRandom } from "./monkey.ts";
import { SHORT_PLAY } from "./play_checks.ts";

interface Take extends Recording {
  /** Moments to take the game up from, each with the number of entries before it. */
  stops: { bookmark: Bookmark; position: number }[];
}

/** Random games, with a checksum after every step. */
async function record({ game, seed }: Subject, machine?: () => Machine): Promise<Take[]> {
  const takes: Take[] = [];
  await playAtRandom(game, {
    ...SHORT_PLAY,
    seed,
    machine,
    begin(run) {
      const entries: Entry[] = [];
      takes.push({ header: run.header, entries, stops: [] });
      run.log = (entry) => entries.push(entry);
    },
    async step({ run }) {
      const { entries, stops } = takes.at(-1)!;
      // A replay runs the ticks that are due now before it compares.
      await complete(run.advance(run.now));
      entries.push({ t: run.now, sum: await complete(run.checksum()) });
      stops.push({ bookmark: await complete(run.bookmark()), position: entries.length });
    },
  });
  return takes;
}

/** Runs `replay` on a new run of a take, and says `complaint` if the take does not follow. */
async function retake(
  game: LoadedGame,
  take: Take,
  complaint: string,
  replay: (run: Run) => Work<void>,
): Promise<void> {
  const run = await complete(Run.start(game, take.header, { seekable: true }));
  try {
    await complete(replay(run));
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    throw new Failure(`${complaint} (at game time ${run.now} of the seed ${take.header.seed})`);
  }
  run.machine.dispose();
}

export async function checkDeterminism(subject: Subject): Promise<void> {
  const takes = await record(subject);
  const complaint = "the same seed and moves give a different game: " +
    "keep all that the rules depend on in the state, and nothing in variables of a module";
  const fresh = await loadRemoteGame(subject.plugin);
  try {
    // Backward, in a new sandbox and then in the used one, so that no game has the same past twice.
    for (const game of [fresh, subject.game]) {
      for (const take of takes.toReversed()) {
        await retake(game, take, complaint, function* (run) {
          for (const entry of take.entries) yield* run.replay(entry);
        });
      }
    }
  } finally {
    fresh.unload();
  }
}

export async function checkJsonCopy(subject: Subject): Promise<void> {
  const { game } = subject;
  const complaint = "play goes on differently from a JSON copy of the state: " +
    "keep all that the rules depend on in the state, as plain data";
  for (const take of await record(subject, () => game.createMachine("plain-state"))) {
    await retake(game, take, complaint, function* (run) {
      // The first half is skipped, as a seek would, and the rest goes through a copy at every step.
      const { bookmark, position } = take.stops[take.stops.length >> 1];
      yield* run.jump(bookmark);
      for (const entry of take.entries.slice(position)) {
        yield* run.replay(entry);
        yield* wait(run.machine.restore(yield* wait(run.machine.snapshot())));
      }
    });
  }
}
