import type { Player } from "../../../arcade/player.ts";
import { startChallenge } from "../../../arcade/sharing/contest.ts";
import type { Call } from "../../command.ts";
import { playMatch } from "./play.ts";

export async function challenge(call: Call<Player>): Promise<number | void> {
  const stepped = call.flags.plain === true;
  return playMatch(call, await startChallenge(call.player, call.args.join(" "), { stepped }));
}
