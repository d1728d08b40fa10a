// A remote player names a run by its id, never by a path. The store decides which runs they may read.
import type { Player } from "../../arcade/player.ts";
import { UsageError } from "../../base/errors.ts";
import type { Call } from "../command.ts";
import { showReplay } from "../commands/runs/replay.ts";
import { printableJson } from "../output.ts";
import { lastRunId } from "../run_lookup.ts";

async function runId({ player, args: [typed] }: Call<Player>): Promise<string> {
  const id = typed!.toLowerCase();
  if (id === "last") return await lastRunId(player);
  if (/^[a-z0-9]{1,40}$/.test(id)) return id;
  throw new UsageError(`There is no run "${typed}": see "ttycade runs".`);
}

export async function replay(call: Call<Player>): Promise<number> {
  const id = await runId(call);
  const recording = await call.player.runs.read(id);
  return showReplay(call, await call.player.arcade.catalog.loadFor(recording.header), recording, id);
}

export async function exportRun(call: Call<Player>): Promise<void> {
  const { runs } = call.player;
  const { header, entries } = await (runs.export ?? runs.read).call(runs, await runId(call));
  const lines = [header, ...entries].map((line) => `${printableJson(line)}\n`);
  call.io.printBytes(new TextEncoder().encode(lines.join("")));
}
