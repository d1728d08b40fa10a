import type { Match } from "../../engine/match/match.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Scene } from "../../terminal/scene.ts";
import type { Frame, Screen } from "../../ui/screen.ts";
import { drawNotice } from "../../ui/widgets/footer.ts";
import { isPress } from "../../ui/widgets/navigation.ts";
import { PlayScreen } from "../play/play.ts";
import type { Session } from "../session.ts";
import { resultSentence } from "../wording.ts";
import { type Attendance, tableOutlives, tableScene } from "./attendance.ts";
import { tableResults } from "./table_results.ts";
import { drawTableStatus } from "./table_status.ts";
import { abandonedText, ratingText, seatKeptText, secondsLeft } from "./wording.ts";

/** A match that the host runs, from a seat or as a spectator. */
export class TablePlayScreen extends PlayScreen {
  readonly #attendance: Attendance;
  readonly goesOnUnseen = true;
  #covered = false;
  #stalled = false;

  constructor(session: Session, match: Match, attendance: Attendance) {
    const { seat } = attendance.place;
    super(session, match, { joinAs: seat === undefined ? [] : [seat] });
    this.#attendance = attendance;
  }

  override activate(now: number): void {
    super.activate(now);
    this.#covered = false;
    this.#reportAway();
    this.session.act(this.#attendance.follow);
  }

  override deactivate(): void {
    super.deactivate();
    this.#covered = true;
    this.#reportAway();
  }

  override setStalled(stalled: boolean): void {
    this.#stalled = stalled;
    this.#reportAway();
  }

  override close(): Promise<void> {
    const { session, match } = this;
    if (session.isEmpty && this.#attendance.place.table.match === match) session.farewell = this.#farewell;
    const closing = super.close();
    this.#attendance.onClose();
    return closing;
  }

  override scene(): Scene {
    return { ...super.scene(), ...tableScene(this.#attendance.place) };
  }

  override handle(event: UserEvent, now: number): void {
    const { place } = this.#attendance;
    const isCommand = event.type === "key" && (event.key === "escape" || this.controls.commandFor(event));
    if (isPress(event) && !isCommand) {
      const takesBack = place.table.people[place.seat!]?.standIn !== undefined;
      place.touch();
      // Where there is time to think, the key that takes the seat back must not also make a move.
      if (takesBack && !this.match.inRealTime) return;
    }
    if (isCommand || place.table.startsAt === undefined) super.handle(event, now);
  }

  protected override drawFooter(frame: Frame): void {
    const { place } = this.#attendance;
    const { startsAt, problem } = place.table;
    if (problem) {
      // Nothing tells when it has passed.
      frame.requestFrame(1000);
      return drawNotice(frame.canvas, problem, "warn");
    }
    if (this.party.shown.over) return super.drawFooter(frame);
    if (startsAt !== undefined) {
      // It stays in the footer, since many games open with a countdown of their own.
      frame.requestFrame((startsAt - frame.now) % 1000 || 1000);
      return drawNotice(
        frame.canvas,
        `Get ready: ${Math.max(1, secondsLeft(startsAt, frame.now))}`,
        "accent",
      );
    }
    drawTableStatus(frame, place, (canvas) => super.drawFooter({ ...frame, canvas }));
  }

  protected override async openResults(): Promise<Screen> {
    const { openResults } = await import("../play/results.ts");
    return tableResults(this, this.#attendance.place, (await openResults(this)).spec);
  }

  get #farewell(): string[] {
    const { match, party } = this;
    const { place } = this.#attendance;
    const rating = place.table.people[place.seat!]?.rating;
    if (party.shown.over) {
      const ratings = rating ? [`Your rating: ${ratingText(rating)}`, abandonedText(place.table.people)] : [];
      return [resultSentence(match.run), ...ratings.filter((text) => text !== undefined)];
    }
    return party.members.length > 0 && (!match.failure || tableOutlives(match.failure.error))
      ? [seatKeptText(place)]
      : [];
  }

  #reportAway(): void {
    this.#attendance.place.setAway(this.#covered || this.#stalled);
  }
}
