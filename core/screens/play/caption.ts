import type { Ghost } from "../../arcade/sharing/ghost.ts";
import type { Run } from "../../engine/run/run.ts";
import { textWidth } from "../../sdk/text.ts";
import { levelNumberText } from "../levels/wording.ts";
import { gapRemark, goalText } from "../share/rival_wording.ts";
import { isPractice } from "../today/wording.ts";
import type { Remark } from "../wording.ts";

// Columns that are kept for the footer's last key.
const KEY_ROOM = 10;

/** "Daily", "Practice" or "Level 3", unless it is an ordinary game. */
export function kindText({ header, game }: Run): string | undefined {
  if (header.daily) return isPractice(header) ? "Practice" : "Daily";
  return levelNumberText(game.manifest, header.level)?.replace("level", "Level");
}

/** What a footer of this width says of the game. Where not all fits, the rival matters most. */
export function captionOf(run: Run, ghost: Ghost | undefined, width: number): Remark[] {
  const kind = kindText(run);
  const own: Remark[] = kind ? [{ text: kind, color: isPractice(run.header) ? "warn" : "accent" }] : [];
  const against: Remark[] = !run.header.rival
    ? []
    : [ghost ? gapRemark(run, ghost) : { text: goalText(run), color: "yellow" }];
  const all = [...own, ...against];
  const needed = all.reduce((sum, { text }) => sum + textWidth(text) + 2, KEY_ROOM);
  return needed <= width ? all : all.slice(-1);
}
