// What a player can do while bots play every seat.
import { takeOverMatch } from "../../arcade/matches.ts";
import type { KeyEvent } from "../../terminal/events.ts";
import { arrows, type KeyHint } from "../../ui/widgets/footer.ts";
import { menuKey, pressedKey } from "../../ui/widgets/navigation.ts";
import { chooseSeat } from "../seat_choice.ts";
import { speedAfter, speedText } from "../speed.ts";
import type { MenuOwner } from "./menus.ts";

function takeOver(owner: MenuOwner): void {
  const { session, match } = owner;
  chooseSeat(session, match.run, (seat) => owner.switchTo(takeOverMatch(session.player, match, seat), true));
}

/** Returns whether the key was one of these. */
export function handleWatchKey(owner: MenuOwner, event: KeyEvent): boolean {
  const key = pressedKey(event);
  const speed = speedAfter(menuKey(key, owner.session.preset), owner.match.speed);
  if (key === "t") takeOver(owner);
  else if (speed !== undefined) owner.match.setSpeed(speed);
  return key === "t" || speed !== undefined;
}

export function watchHints(owner: MenuOwner): KeyHint[] {
  const { match: { run, speed }, session: { look: { ascii } } } = owner;
  const names = run.seats.map(({ name }) => name);
  return [
    { key: "Watching", label: names.length > 3 ? `${names.length} bots` : names.join(", ") },
    { key: arrows("↑↓", ascii), label: `Speed ${speedText(speed, ascii)}` },
    { key: "t", label: "Take over", click: () => takeOver(owner) },
  ];
}
