// The streak and the days behind it, above the daily games.
import type { Today } from "../../arcade/progress/daily.ts";
import { addDays } from "../../base/time/days.ts";
import { textWidth, truncate } from "../../sdk/text.ts";
import { formatCount } from "../../sdk/words.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";
import { doneText, streakText } from "./wording.ts";

const HOUR = 3_600_000;
const WEEKDAYS = "SMTWTFS";
const DAY_WIDTH = 3;
const MOST_WEEKS = 4;

export const HEADER_ROWS = 2;

/** Milliseconds until the countdown changes, which it does at midnight too. */
export function untilNextHour(time: number): number {
  return HOUR - time % HOUR;
}

export function countdownText(time: number): string {
  const hours = 23 - new Date(time).getUTCHours();
  return hours === 0 ? "new games within the hour" : `new games in ${formatCount(hours, "hour")}`;
}

/** As "Fri 25 Dec". */
export function dayText(date: string): string {
  const [weekday, day, month] = new Date(date).toUTCString().split(/,? /);
  return `${weekday} ${Number(day)} ${month}`;
}

export function drawHeader(canvas: ScreenCanvas, today: Today, played: ReadonlySet<string>): void {
  const [streak, done] = [streakText(today.streak), doneText(today)];
  const room = canvas.width - Math.max(textWidth(streak), textWidth(done)) - 1;
  const days = 7 * Math.min(MOST_WEEKS, Math.max(1, Math.floor(room / DAY_WIDTH / 14)));
  const left = canvas.width - days * DAY_WIDTH + DAY_WIDTH - 1;
  canvas.text(0, 0, truncate(streak, left - 1), { fg: today.streak > 0 ? "orange" : "text", bold: true });
  canvas.text(0, 1, truncate(done, left - 1), { fg: "muted" });
  for (let at = 0; at < days; at++) {
    const day = addDays(today.date, at + 1 - days);
    const isToday = day === today.date;
    const x = left + at * DAY_WIDTH;
    canvas.text(x, 0, WEEKDAYS[new Date(day).getUTCDay()], isToday ? { bold: true } : { fg: "muted" });
    if (played.has(day)) canvas.text(x, 1, "●", { fg: "orange" });
    else canvas.text(x, 1, isToday ? "○" : "·", { fg: isToday ? "orange" : "faint" });
  }
}
