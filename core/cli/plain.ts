import { playLines, requireLineMode } from "../screens/line_mode.ts";
import { rankOf } from "../arcade/leaderboards.ts";
import type { Match } from "../engine/match/match.ts";
import { rankText, summaryOf } from "../screens/wording.ts";
import { SYSTEM_CLOCK } from "../base/time/system_clock.ts";
import { type Lines, linesOver } from "../terminal/lines.ts";
import { inputReader } from "../terminal/local/stdio.ts";
import type { Call } from "./command.ts";
import { print, printBytes } from "./output.ts";

/** Lines on standard input and output. Writing blocks, and throws as `print` does. */
function standardLines(): Lines {
  const write = (bytes: Uint8Array): Promise<void> => Promise.resolve(printBytes(bytes));
  return linesOver(
    { read: inputReader(false), write },
    Deno.stdin.isTerminal() ? "cooked" : "pipe",
    SYSTEM_CLOCK,
  );
}

/** Plays in line mode on standard input and output. */
export async function playPlain({ player }: Call, match: Match): Promise<void> {
  try {
    requireLineMode(match.run.game);
    await playLines(match, standardLines());
  } finally {
    await match.close();
  }
  const [summary, ...rest] = summaryOf(match);
  const rank = await rankOf(player, match);
  if (summary) print(rank ? `${summary} ${rankText(rank)}.` : summary, ...rest);
}
