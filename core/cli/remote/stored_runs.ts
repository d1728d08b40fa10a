// A remote player names a run by its id, never by a path. The store decides which runs they may read.
import type { Player } from "../../arcade/player.ts";
import type { Call } from "../command.ts";
import { showReplay } from "../commands/runs/replay.ts";
import { printableJson } from "../output.ts";
import { remoteRunId } from "../run_lookup.ts";

export async function replay(call: Call<Player>): Promise<number> {
  const id = await remoteRunId(call.player, call.args[0]!);
  const recording = await call.player.runs.read(id);
  return showReplay(call, await call.player.arcade.catalog.loadFor(recording.header), recording, id);
}

export async function exportRun(call: Call<Player>): Promise<void> {
  const { runs } = call.player;
  const { header, entries } = await (runs.export ?? runs.read).call(
    runs,
    await remoteRunId(call.player, call.args[0]!),
  );
  const lines = [header, ...entries].map((line) => `${printableJson(line)}\n`);
  call.io.printBytes(new TextEncoder().encode(lines.join("")));
}
