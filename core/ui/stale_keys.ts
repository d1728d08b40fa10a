import type { UserEvent } from "../terminal/events.ts";

// A key is taken to be held, or hammered, until it has been quiet for longer than a keyboard's repeat delay.
const QUIET_TIME = 700;
// Nobody reacts to a new screen sooner than this.
const REACTION_TIME = 400;
const CLICK = "click";

/** Keeps keys and clicks that were meant for one screen from the next, where that appears by itself. */
export class StaleKeys {
  /** The last key, which is the one that a keyboard repeats, and when it will have been quiet for long enough. */
  #last?: [key: string, quietAt: number];
  #ignoredUntil = new Map<string, number>();

  /** Ignores the key that is in use until it goes quiet, and so too a `likely` one that comes at once. */
  guard(now: number, likely: readonly string[]): void {
    this.#ignoredUntil = new Map(likely.map((key) => [key, now + REACTION_TIME]));
    if (!this.#last) return;
    const [key, quietAt] = this.#last;
    this.#ignoredUntil.set(key, Math.max(quietAt, this.#ignoredUntil.get(key) ?? 0));
  }

  /** Notes an event, and says whether the screen should get it. */
  admits(event: UserEvent, now: number): boolean {
    const pressed = event.type === "key" && event.phase !== "release";
    const key = pressed
      ? event.latin ?? event.key
      : event.type === "pointer" && event.phase === "down" && CLICK;
    if (!key) return true;
    const quietAt = now + (pressed ? QUIET_TIME : REACTION_TIME);
    this.#last = [key, quietAt];
    const stale = now < (this.#ignoredUntil.get(key) ?? 0);
    // A key that is meant shows that the player has seen the screen.
    if (stale) this.#ignoredUntil.set(key, quietAt);
    else this.#ignoredUntil.clear();
    return !stale;
  }
}
