import { playLines, requireLineMode } from "../screens/line_mode.ts";
import { rankOf } from "../arcade/leaderboards.ts";
import type { Match } from "../engine/match/match.ts";
import { rankText, summaryOf } from "../screens/wording.ts";
import type { Player } from "../arcade/player.ts";
import type { Call } from "./command.ts";

/** Plays in line mode, and then prints how it went. */
export async function playPlain({ player, io }: Call<Player>, match: Match): Promise<void> {
  try {
    requireLineMode(match.run.game);
    await playLines(match, await io.lines());
  } finally {
    await match.close();
  }
  const [summary, ...rest] = summaryOf(match);
  const rank = await rankOf(player, match);
  if (summary) io.print(rank ? `${summary} ${rankText(rank)}.` : summary, ...rest);
}
