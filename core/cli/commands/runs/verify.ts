import { describeFailure, Failure } from "../../../base/errors.ts";
import { replayRun } from "../../../engine/run/replay.ts";
import { Mismatch, type Run } from "../../../engine/run/run.ts";
import { figure, resultSentence } from "../../../screens/wording.ts";
import { readRun } from "../../../store/run_reader.ts";
import type { Call } from "../../command.ts";
import { loadGameOf, runAndFolder } from "../../files/folder_game.ts";
import { findRunFile } from "../../run_lookup.ts";

async function check(
  call: Call,
  path: string,
): Promise<{ run: Run; finished: boolean; checksums: number }> {
  const recording = readRun(path);
  const { entries } = recording;
  let reached = 0;
  const work = replayRun(
    await loadGameOf(call, recording.header),
    recording,
    { visit: (_, index) => void (reached = index) },
  );
  try {
    const run = await call.io.withProgress(
      work,
      () => `Verifying: ${Math.floor(100 * reached / entries.length)}%`,
    );
    const checksums = entries.reduce((count, entry) => count + Number(entry.sum !== undefined), 0);
    return { run, finished: entries.at(-1)?.result !== undefined, checksums };
  } catch (error) {
    throw error instanceof Mismatch ? new Mismatch(`${path} does not verify. ${error.message}`) : error;
  }
}

export async function verify(call: Call): Promise<void> {
  const { io, flags } = call;
  const { run, finished, checksums } = await check(call, await findRunFile(call, runAndFolder(call).run))
    .catch(
      (error) => {
        if (flags.json && error instanceof Failure) {
          io.printJson({ valid: false, problem: describeFailure(error) });
        }
        throw error;
      },
    );
  const { moves, ticks, now: time, header: { game } } = run;
  if (flags.json) {
    return io.printJson({
      valid: true,
      game,
      finished,
      result: finished ? run.result : null,
      time,
      moves,
      ticks,
      checksums,
    });
  }
  io.print(
    `Verified. Moves ${figure(moves)}, ticks ${figure(ticks)}, checksums ${figure(checksums)}.`,
    finished ? resultSentence(run) : `${run.game.manifest.name}: unfinished, so it has no result.`,
  );
}
