import type { RuntimeCommand } from "../../engine/match/keymap.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { isPress } from "../../ui/widgets/navigation.ts";
import type { PlayContext } from "./context.ts";
import type { Countdown } from "./countdown.ts";
import type { PlayFooter } from "./footer.ts";
import { handleWatchKey } from "./watching.ts";

// Milliseconds for which a command waits for the keys before it. A game that hangs can still be left.
const COMMAND_PATIENCE = 250;

/** Hands a play screen's input to its controls, in order. They decide what each key means. */
export class PlayInput {
  readonly #play: PlayContext;
  readonly #countdown: Countdown;
  readonly #footer: PlayFooter;
  /** A key that waits for the match, with all later input behind it. */
  #waiting?: { event: UserEvent; until: number; release(): void };
  #handling = false;

  constructor(play: PlayContext, countdown: Countdown, footer: PlayFooter) {
    this.#play = play;
    this.#countdown = countdown;
    this.#footer = footer;
  }

  get waitsUntil(): number | undefined {
    return this.#waiting?.until;
  }

  /** What a command does, and which screen gets the keys after it, depends on the moves before it. */
  handle(event: UserEvent, now: number): void {
    const { session, match, party } = this.#play;
    if (!this.#mayCommand(event) || !match.busy) return this.#handle(event, now, true);
    const waiting = this.#waiting = { event, until: now + COMMAND_PATIENCE, release: session.holdInput() };
    party.act(() =>
      session.act((now) => {
        if (this.#waiting === waiting) this.#handle(this.stopWaiting()!, now, true);
      })
    );
  }

  giveUpWaiting(now: number): void {
    this.#handle(this.stopWaiting()!, now, false);
  }

  /** Lets later input through, and gives the key that was waiting. */
  stopWaiting(): UserEvent | undefined {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    waiting?.release();
    return waiting?.event;
  }

  /** Takes a command from the controls. One for the key in hand must come before the keys that follow it. */
  command(command: RuntimeCommand): void {
    if (this.#handling) this.#play.command(command);
    else this.#play.session.act(() => this.#play.command(command));
  }

  #mayCommand(event: UserEvent): boolean {
    return event.type === "key" && (event.key === "escape" || this.#play.controls.mayBeCommand(event));
  }

  /** `caughtUp` says that the match has taken in all earlier keys. */
  #handle(event: UserEvent, now: number, caughtUp: boolean): void {
    const play = this.#play;
    const { controls, match: { run } } = play;
    const counting = this.#countdown.endsAt !== undefined;
    const mayCommand = this.#mayCommand(event);
    const pressed = isPress(event);
    if (pressed) this.#footer.dismissWarning(now);
    // With the results put away, any key that means nothing else brings them back.
    if (pressed && !mayCommand) play.resultsShown = false;
    if (event.type === "focus") {
      if (event.focused) return;
      if (run.due !== undefined && !play.joined) play.interrupt!();
      else controls.releaseAll();
    } else if (event.type === "key" && event.key === "escape") {
      if (pressed) play.command("pause");
    } else if (event.type === "key") {
      if (!mayCommand && ((play.watchesBots && handleWatchKey(play, event)) || counting)) return;
      controls.releases = play.session.terminal.reportsReleases;
      this.#handling = true;
      try {
        controls.stroke(event, now, caughtUp);
      } finally {
        this.#handling = false;
      }
    } else if (event.type === "paste" && !counting) controls.paste(event.text);
    else if (event.type === "pointer" && !counting) controls.point(event);
  }
}
