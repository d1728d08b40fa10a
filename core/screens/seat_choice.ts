import type { Run } from "../engine/run/run.ts";
import { Dialog } from "../ui/widgets/dialog.ts";
import type { Session } from "./session.ts";

/** Finds out which seat to take over in a game of bots, asking where there is a choice. */
export function chooseSeat(session: Session, { seats }: Run, take: (seat: number) => void): void {
  if (seats.length === 1) return take(0);
  const choices = seats.map(({ name }, seat) => ({
    label: name,
    keys: seat < 9 ? [String(seat + 1)] : [],
    pick: () => take(seat),
  }));
  session.push(new Dialog(session, { title: "Take over which seat?", choices, width: 34 }));
}
