// Checks that take the recorded random games up again.
import { Failure } from "../../base/errors.ts";
import { complete } from "../../base/work/work.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { Mismatch, Run } from "../../engine/run/run.ts";
import { createRandom } from "../../sdk/random.ts";
import { inNewSandbox, noting, shared, type Subject } from "./check.ts";
import { junkLike } from "./random_values.ts";
import { lateRefusal, type RecordedGame, watchedPlay } from "./watched_play.ts";

const JUNK_PER_CHECKPOINT = 5;
const DIFFERENT_GAME = "the same seed and moves give a different game: " +
  "keep all that the rules depend on in the state, and nothing in variables of a module";
const DIFFERENT_COPY = "play goes on differently from a JSON copy of the state: " +
  "keep all that the rules depend on in the state, as plain data";

/** Gives `use` a new run of each recorded game, backward so that no game has the same past twice. */
async function rerunEach(
  game: LoadedGame,
  games: RecordedGame[],
  complaint: string,
  use: (run: Run, recorded: RecordedGame) => Promise<void>,
): Promise<void> {
  for (const recorded of games.toReversed()) {
    const run = await complete(Run.start(game, recorded.header, { seekable: true }));
    try {
      await use(run, recorded);
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
      throw new Mismatch(`${complaint} (at game time ${run.now} of the seed ${recorded.header.seed})`);
    }
    run.machine.dispose();
  }
}

async function replay(run: Run, { entries }: RecordedGame): Promise<void> {
  for (const entry of entries) await complete(run.replay(entry));
}

/** Replays in a new sandbox, where nothing is cached yet, with traps on inexact maths. Gives any failure. */
export const freshReplay = shared(async (subject): Promise<Failure | void> => {
  const { games } = await watchedPlay(subject);
  try {
    await inNewSandbox(
      subject,
      (game) =>
        rerunEach(
          { ...game, createMachine: () => game.createMachine("portable-maths") },
          games,
          DIFFERENT_GAME,
          replay,
        ),
    );
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return error;
  }
});

function isInexact(failure: Failure): boolean {
  return failure.message.includes("differs between JavaScript engines");
}

export async function checkDeterminism(subject: Subject): Promise<void> {
  const failure = await freshReplay(subject);
  if (failure && !isInexact(failure)) throw failure;
}

export async function checkPortableMaths(subject: Subject): Promise<void> {
  const failure = await freshReplay(subject);
  if (failure && isInexact(failure)) throw failure;
}

export async function checkJsonCopy(subject: Subject): Promise<void> {
  const { games, notPlain } = await watchedPlay(subject);
  if (notPlain) throw notPlain;
  await rerunEach(subject.game, games, DIFFERENT_COPY, async (run, { checkpoints, entries }) => {
    // The first half is skipped, as a seek would, and the rest goes through a copy at every checksum.
    const { bookmark, position } = checkpoints[checkpoints.length >> 1];
    await complete(run.jump(bookmark));
    for (const entry of entries.slice(position)) {
      await complete(run.replay(entry));
      if (entry.sum !== undefined) await run.machine.restore(await run.machine.snapshot());
    }
  });
}

/** Tries nonsense, and the last move again, at each checkpoint: either may be in a stranger's run file. */
export async function checkRefusals(subject: Subject): Promise<void> {
  const watch = await watchedPlay(subject);
  if (watch.lateRefusal) throw watch.lateRefusal;
  const random = createRandom(`${subject.seed}/junk`);
  await rerunEach(subject.game, watch.games, DIFFERENT_COPY, async (run, { checkpoints }) => {
    const { machine } = run;
    for (const { bookmark, lastMove } of checkpoints) {
      await complete(run.jump(bookmark));
      if (run.over) continue;
      const before = await machine.snapshot();
      const junk = Array.from({ length: JUNK_PER_CHECKPOINT }, () => junkLike(lastMove, random));
      for (const move of lastMove === undefined ? junk : [...junk, lastMove]) {
        const apply = () => machine.apply(move, run.now, random.pick(run.inTurn));
        const [answer, after] = await Promise.all([
          noting(`with the move ${JSON.stringify(move)}`, apply),
          machine.snapshot(),
        ]);
        if (!("refused" in answer)) await machine.restore(before);
        else if (after !== before) throw lateRefusal(move);
      }
    }
  });
}
