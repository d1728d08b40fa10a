import type { UserEvent } from "../terminal/events.ts";

// A key is taken to be held, or hammered, until it has been quiet for longer than a keyboard's repeat delay.
const QUIET_TIME = 700;
// Nobody reacts to a new screen sooner than this.
const REACTION_TIME = 400;
const CLICK = "click";

/** Keeps keys and clicks that were meant for one screen from the next, where that appears by itself. */
export class StaleKeys {
  /** The keys that are not quiet yet, with the latest last. */
  #recent: { key: string; quietAt: number; hammered: boolean }[] = [];
  #ignoredUntil = new Map<string, number>();

  /**
   * Ignores the last key, which may be held, and any that is hammered, until each goes quiet. So too a `likely`
   * one that comes at once.
   */
  guard(now: number, likely: readonly string[]): void {
    this.#ignoredUntil = new Map(likely.map((key) => [key, now + REACTION_TIME]));
    const inUse = this.#recent.filter((press) => press.hammered || press === this.#recent.at(-1));
    for (const { key, quietAt } of inUse) {
      this.#ignoredUntil.set(key, Math.max(quietAt, this.#ignoredUntil.get(key) ?? 0));
    }
  }

  /** Notes an event, and says whether the screen should get it. */
  admits(event: UserEvent, now: number): boolean {
    const pressed = event.type === "key" && event.phase !== "release";
    const key = pressed
      ? event.latin ?? event.key
      : event.type === "pointer" && event.phase === "down" && CLICK;
    if (!key) return true;
    const quietAt = now + (pressed ? QUIET_TIME : REACTION_TIME);
    const recent = this.#recent.filter((press) => press.quietAt > now);
    const others = recent.filter((press) => press.key !== key);
    this.#recent = [...others, { key, quietAt, hammered: others.length < recent.length }];
    const stale = now < (this.#ignoredUntil.get(key) ?? 0);
    // A key that is meant shows that the player has seen the screen.
    if (stale) this.#ignoredUntil.set(key, quietAt);
    else this.#ignoredUntil.clear();
    return !stale;
  }
}
