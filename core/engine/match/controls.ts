import type { KeyStroke } from "../../base/keys.ts";
import { cleanText } from "../../sdk/text.ts";
import type { Binding, Keymap, RuntimeCommand } from "./keymap.ts";
import type { Match } from "./match.ts";

// Without release events, a key counts as held until this long after it was last seen. Waiting out the
// keyboard's first repeat delay instead would make a tap last half a second, which no action game can bear.
const HOLD_TIMEOUT = 150;

/** Turns key strokes into a session's input, and keeps track of held actions. */
export class Controls {
  readonly keymap: Keymap;
  /** Whether the terminal reports releases. */
  releases = false;
  readonly #match: Match;
  /** The clock time at which each held action lets go by itself. */
  readonly #held = new Map<string, number>();

  constructor(match: Match, keymap: Keymap) {
    this.#match = match;
    this.keymap = keymap;
  }

  /** The clock time at which `expire` has something to do. */
  get nextExpiry(): number | undefined {
    const soonest = Math.min(...this.#held.values());
    return soonest === Infinity ? undefined : soonest;
  }

  get typing(): boolean {
    const { run } = this.#match;
    return run.personInTurn && run.machine.typing();
  }

  /** The command of the runtime that a key press means. */
  commandFor(stroke: KeyStroke): RuntimeCommand | undefined {
    const typed = stroke.text !== undefined && this.typing;
    const binding = stroke.phase === "release" || typed ? undefined : this.#bindingOf(stroke);
    return binding && "command" in binding ? binding.command : undefined;
  }

  /** Handles a key. If it means a command of the runtime, that is returned for the caller to carry out. */
  stroke(stroke: KeyStroke, clock: number): RuntimeCommand | undefined {
    const binding = this.#bindingOf(stroke);
    if (stroke.phase === "release") {
      if (binding && "action" in binding) this.#release(binding.action);
    } else if (stroke.text !== undefined && this.typing) {
      this.#match.send({ type: "text", text: stroke.text });
    } else if (!binding) this.#match.skip();
    else if ("command" in binding) return binding.command;
    else this.#press(binding.action, clock);
    return undefined;
  }

  /** Pasted text reaches only a game that is taking text, and never as an action. */
  paste(text: string): void {
    for (const character of cleanText(text)) {
      if (!this.typing) return;
      this.#match.send({ type: "text", text: character });
    }
  }

  expire(clock: number): void {
    for (const [action, expiry] of this.#held) if (expiry <= clock) this.#release(action);
  }

  releaseAll(): void {
    for (const action of this.#held.keys()) this.#release(action);
  }

  get #heldNow(): string[] {
    return [...this.#held.keys()].reverse();
  }

  #bindingOf({ key, latin }: KeyStroke): Binding | undefined {
    return this.keymap.lookUp(key) ?? (latin === undefined ? undefined : this.keymap.lookUp(latin));
  }

  #press(action: string, clock: number): void {
    const repeated = this.#held.has(action);
    if (this.#match.run.game.manifest.actions[action].held) {
      this.#held.set(action, this.releases ? Infinity : clock + HOLD_TIMEOUT);
    }
    const skipped = this.#match.animating;
    if (!repeated) this.#match.send({ type: "action", action, held: this.#heldNow, skipped });
  }

  #release(action: string): void {
    if (this.#held.delete(action)) this.#match.send({ type: "release", action, held: this.#heldNow });
  }
}
