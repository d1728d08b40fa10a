// What a player can do while bots play every seat.
import { takeOverMatch } from "../../arcade/matches.ts";
import type { KeyEvent } from "../../terminal/events.ts";
import { arrows, type KeyHint } from "../../ui/widgets/footer.ts";
import { menuKey, pressedKey } from "../../ui/widgets/navigation.ts";
import { chooseSeat } from "../seat_choice.ts";
import { speedAfter, speedText } from "../speed.ts";
import type { PlayContext } from "./context.ts";

function takeOver(play: PlayContext): void {
  const { session, match } = play;
  chooseSeat(session, match.run, (seat) => play.switchTo(takeOverMatch(session.player, match, seat), true));
}

/** Returns whether the key was one of these. */
export function handleWatchKey(play: PlayContext, event: KeyEvent): boolean {
  const key = pressedKey(event);
  const speed = speedAfter(menuKey(key, play.session.preset), play.match.speed);
  if (key === "t") takeOver(play);
  else if (speed !== undefined) play.match.setSpeed(speed);
  return key === "t" || speed !== undefined;
}

export function watchHints(play: PlayContext): KeyHint[] {
  const { match: { run, speed }, session: { look: { ascii } } } = play;
  const names = run.seats.map(({ name }) => name);
  return [
    { key: "Watching", label: names.length > 3 ? `${names.length} bots` : names.join(", ") },
    { key: arrows("↑↓", ascii), label: `Speed ${speedText(speed, ascii)}` },
    { key: "t", label: "Take over", click: () => takeOver(play) },
  ];
}
