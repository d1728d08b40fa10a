// The end of the footer at a table: whose time is running, who is away, and where a bot stands in.
import type { Person, Place } from "../../arcade/lobby.ts";
import { textWidth, truncate } from "../../sdk/text.ts";
import type { Frame, ScreenCanvas } from "../../ui/screen.ts";
import { drawNotice } from "../../ui/widgets/footer.ts";
import type { Remark } from "../wording.ts";
import { secondsLeft } from "./wording.ts";

// From here on a time limit is a warning. In real time it is not shown before.
const WARNING_SECONDS = 10;
// Enough for "Esc Menu".
const LEAST_FOOTER = 10;
const NAME_WIDTH = 10;

function noteOn(person: Person, own: boolean, { now, requestFrame }: Frame, realTime: boolean): Remark[] {
  const { present, deadline, standIn } = person;
  const name = truncate(person.name, NAME_WIDTH);
  if (standIn) return [{ text: `Bot for ${name}`, color: "muted" }];
  if (deadline === undefined) return present ? [] : [{ text: `${name} away`, color: "muted" }];
  const seconds = secondsLeft(deadline, now);
  const urgent = seconds <= WARNING_SECONDS;
  if (realTime && !urgent) return [];
  if (seconds > 0) requestFrame(deadline - now - (seconds - 1) * 1000);
  const who = own ? (urgent ? "Bot plays in" : "Your turn") : present ? name : `${name} away, bot in`;
  return [{ text: `${who} ${seconds}s`, color: urgent || !present ? "warn" : own ? "accent" : "muted" }];
}

/** Draws the last row. `drawKeys` gets the part of the canvas that is left for the usual footer. */
export function drawTableStatus(
  frame: Frame,
  { table, seat }: Place,
  drawKeys: (canvas: ScreenCanvas) => void,
): void {
  const { canvas } = frame;
  const { people, match, summary } = table;
  if (people[seat!]?.standIn) return drawNotice(canvas, "A bot plays for you: press any key", "warn");
  const realTime = match!.inRealTime;
  const notes = people.map((person, index) => noteOn(person, index === seat, frame, realTime));
  // The player's own time comes first, and then other people's, in case not all fit.
  const timed = (index: number): number => people[index].deadline === undefined ? 2 : index === seat ? 0 : 1;
  const all = [...notes.keys()].sort((a, b) => timed(a) - timed(b)).flatMap((index) => notes[index]);
  if (seat === undefined) {
    all.push({
      text: summary.solo ? `Watching ${truncate(people[0].name, NAME_WIDTH)}` : "Watching",
      color: "accent",
    });
  }

  const room = Math.max(canvas.width >> 1, Math.min(canvas.width - LEAST_FOOTER, 30));
  let used = 0;
  const shown = all.filter(({ text }) => (used += textWidth(text) + 2) <= room);
  let x = canvas.width - shown.reduce((sum, { text }) => sum + textWidth(text) + 2, 0);
  canvas.fill({ x, y: canvas.height - 1, width: canvas.width, height: 1 }, " ", { bg: "background" });
  drawKeys(canvas.region({ x: 0, y: 0, width: x, height: canvas.height }));
  for (const { text, color } of shown) x = canvas.text(x + 1, canvas.height - 1, text, { fg: color }) + 1;
}
