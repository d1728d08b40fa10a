import { UsageError } from "../../../base/errors.ts";
import type { Work } from "../../../base/work/work.ts";
import { Playback } from "../../../engine/run/playback.ts";
import { appearanceFor } from "../../../terminal/capabilities.ts";
import { attempt, folderOf } from "../../../base/files.ts";
import { formatRun, readRun, type StoredRun } from "../../../store/run_reader.ts";
import type { Call } from "../../command.ts";
import { overridesOf } from "../../full_screen.ts";
import { writeOutput } from "../../files/output_file.ts";
import { textFlag } from "../../parse.ts";
import { loadGameOf, runAndFolder } from "../../files/folder_game.ts";
import { findRunFile } from "../../run_lookup.ts";

async function film(call: Call, recording: StoredRun, format: string): Promise<Uint8Array | string> {
  const { player, io } = call;
  const exporter = format === "gif"
    ? (await import("../../../export/gif.ts")).exportGif
    : (await import("../../../export/cast.ts")).exportCast;
  const game = await loadGameOf(call, recording.header);
  const playback = await io.withProgress(Playback.open(game, recording), () => "Reading the run...");
  // A recording is watched elsewhere, so what this terminal can show does not count.
  const overrides = { ascii: false, color: "truecolor" as const, ...overridesOf(call) };
  const appearance = appearanceFor({ ...player.settings, ...overrides }, () => undefined);
  const work: Work<Uint8Array | string> = exporter(playback, appearance);
  return io.withProgress(work, () => `Exporting: ${Math.floor(100 * playback.position / playback.length)}%`);
}

export async function exportRun(call: Call): Promise<void> {
  const output = textFlag(call, "output");
  const format = /\.(jsonl|cast|gif)$/i.exec(output ?? "")?.[1].toLowerCase();
  if (output === undefined || format === undefined) {
    throw new UsageError("export needs -o FILE, with a name that ends in .jsonl, .cast or .gif.");
  }
  const real = (path: string): string | undefined => attempt(() => Deno.realPathSync(path));
  const { runs } = call.player;
  const runFolders = [runs, runs.deleted].map(({ folder }) => real(folder.runs));
  if (real(output) && runFolders.includes(real(folderOf(real(output)!)))) {
    throw new UsageError(`${output} is a stored run, which would be lost: choose another place.`);
  }
  const recording = readRun(await findRunFile(call, runAndFolder(call).run));
  writeOutput(output, format === "jsonl" ? formatRun(recording) : await film(call, recording, format));
  call.io.print(`Wrote ${output}.`);
}
