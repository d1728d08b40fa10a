import type { Player } from "../../../arcade/player.ts";
import { shareRun } from "../../../arcade/sharing/share.ts";
import { shareLines } from "../../../screens/share/wording.ts";
import type { Call } from "../../command.ts";
import { runNamed } from "../../run_lookup.ts";

export async function share(call: Call<Player>): Promise<void> {
  const { player, io, flags, args } = call;
  const shared = await shareRun(player, await runNamed(call, args[0]!));
  const lines = shareLines(player, shared);
  if (flags.json) io.printJson({ text: lines.join("\n"), code: shared.code });
  else io.print(...lines);
}
