import { playLines } from "../screens/line_mode/local_game.ts";
import { requireLineMode } from "../screens/line_mode/commands.ts";
import { standingsAfter } from "../arcade/standings.ts";
import type { Match } from "../engine/match/match.ts";
import { summaryWith } from "../screens/wording.ts";
import { streakText } from "../screens/today/wording.ts";
import type { Player } from "../arcade/player.ts";
import { goalText, verdictOf } from "../screens/share/rival_wording.ts";
import { streakAfter } from "../screens/today/streak.ts";
import type { Call } from "./command.ts";

/** Plays in line mode, and then prints how it went. */
export async function playPlain({ player, io }: Call<Player>, match: Match): Promise<void> {
  try {
    requireLineMode(match.run.game);
    if (match.run.header.rival?.target) io.print(`${goalText(match.run)}.`);
    await playLines(match, await io.lines());
  } finally {
    await match.close();
  }
  const { standings } = await standingsAfter(player, match, match.run.people);
  const verdict = verdictOf(match.run);
  const streak = match.run.over && await streakAfter(player, match.run);
  const lines = [
    ...summaryWith(match, standings).toSpliced(1, 0, ...streak ? [`Daily: ${streakText(streak)}.`] : []),
    ...verdict ? [verdict.text] : [],
  ];
  if (lines.length > 0) io.print(...lines);
}
