import {
  bestLabel,
  type Canvas,
  type Color,
  type Direction,
  formatNumber,
  formatTime,
  opposite,
  pointAt,
  textWidth,
} from "ttycade/sdk";
import { type Call, glyphsOf } from "./looks.ts";

const GAP = 2;

/** The way to the food, for a window that may not show it. */
function foodBearing({ state: { board, head, food }, look }: Call): string {
  const { arrows, food: mark } = glyphsOf(look);
  const [from, to] = [pointAt(board, head), pointAt(board, food)];
  const leg = (cells: number, back: Direction): string =>
    cells === 0 ? "" : ` ${arrows[cells < 0 ? back : opposite(back)]}${Math.abs(cells)}`;
  return mark + leg(to.x - from.x, "left") + leg(to.y - from.y, "up");
}

/** Words for the middle, longest first. */
function captions(call: Call, scrolls: boolean): string[] {
  const { state, keys, spectating } = call;
  if (state.phase === "ready" && !spectating) {
    return [`Steer or press ${keys.start} to start`, "Steer to start"];
  }
  return state.phase === "playing" && scrolls ? [foodBearing(call)] : [];
}

/** What stands at the right, from the edge inward. The last are left out where there is no room. */
function figures({ state: { goal, length, phase }, best, level, now }: Call): [string, Color][] {
  const list: [string, Color][] = phase === "ready" ? [] : [[formatTime(now), goal ? "text" : "muted"]];
  const { text, color } = goal
    ? bestLabel(best, phase === "won" ? now : undefined, { better: "lower", unit: "time" })
    : bestLabel(best, length);
  if (text) list.push([text, color]);
  if (level?.par !== undefined) list.push([`Par ${formatTime(level.par)}`, "muted"]);
  if (level) list.push([level.name, "text"]);
  return list;
}

/** The length, a caption, and the scores to beat beside the clock. */
export function drawTopLine(line: Canvas, call: Call, biting: boolean, scrolls: boolean): void {
  const { length, goal } = call.state;
  let left = line.text(1, 0, "Length ", { fg: "muted" });
  left = line.text(left, 0, formatNumber(length), { fg: biting ? "yellow" : "text", bold: true });
  if (goal) left = line.text(left, 0, `/${goal}`, { fg: "muted" });
  left += GAP;

  const texts = captions(call, scrolls);
  const reserved = texts.length > 0 ? textWidth(texts[texts.length - 1]) + GAP : 0;
  let right = line.width - 1;
  for (const [text, fg] of figures(call)) {
    if (right - textWidth(text) < left + reserved) break;
    line.text(right - 1, 0, text, { fg, align: "right" });
    right -= textWidth(text) + GAP;
  }

  const caption = texts.find((text) => textWidth(text) <= right - left);
  if (!caption) return;
  const x = Math.min(line.width - textWidth(caption) >> 1, right - textWidth(caption));
  line.text(Math.max(left, x), 0, caption, { fg: "accent" });
}
