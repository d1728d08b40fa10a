import { Failure } from "./errors.ts";
import { rankingOf } from "./header.ts";
import type { Recording, RunHeader } from "./log.ts";
import type { LoadedGame, Work } from "./machine.ts";
import { impossibleOption } from "./options.ts";
import { Mismatch, Run } from "./run.ts";

const ENTRIES_PER_SLICE = 200;

/** A recording, with the line of its file that each entry is on if it has one. */
export type Source = Recording & { lines?: readonly number[] };

function startRecorded(game: LoadedGame, header: RunHeader): Run {
  const { manifest } = game;
  if (header.revision > manifest.revision) {
    throw new Failure(
      `The run follows revision ${header.revision} of ${manifest.name}'s rules, and this is revision ` +
        `${manifest.revision}: upgrade to open it.`,
    );
  }
  const option = impossibleOption(manifest, header.options);
  if (option) {
    throw new Mismatch(`Line 1 is wrong: ${manifest.name} does not allow that value of "${option}".`);
  }
  return new Run(game, header);
}

/**
 * Plays a recording through the rules, and gives the run as it stands after the last entry. `visit` sees the
 * run before each entry. Throws `Mismatch`, naming the line, at the first entry that does not follow.
 */
export function* reenact(
  game: LoadedGame,
  { header, entries, lines }: Source,
  visit?: (run: Run, index: number) => void,
): Work<Run> {
  const run = startRecorded(game, header);
  for (let index = 0; index < entries.length; index++) {
    visit?.(run, index);
    try {
      run.replay(entries[index]);
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
      throw new Mismatch(`Line ${lines?.[index] ?? index + 2} is wrong: ${error.message}.`);
    }
    if (index % ENTRIES_PER_SLICE === ENTRIES_PER_SLICE - 1) yield;
  }
  return run;
}

/** Whether a header's table is the one that its options belong in. */
export function isRankedRightly(game: LoadedGame, header: RunHeader): boolean {
  const { table, better } = rankingOf(game.manifest, header.options);
  return header.ranking.table === table && header.ranking.better === better;
}
