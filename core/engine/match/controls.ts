import type { KeyStroke } from "../../base/keys.ts";
import type { Work } from "../../base/work/work.ts";
import { cleanText } from "../../sdk/text.ts";
import type { PointerInput } from "../../sdk/values.ts";
import { HeldKeys } from "./held_keys.ts";
import { type Binding, type KeyChoices, Keymap, type RuntimeCommand } from "./keymap.ts";
import type { Party } from "./party.ts";
import type { Viewer } from "./viewer.ts";

interface Hold {
  viewer: Viewer;
  action: string;
}

/** Turns what happens at one keyboard into input for the viewers of its party, and into commands. */
export class Controls {
  /** Whether the terminal reports releases. */
  releases = false;
  readonly #party: Party;
  readonly #onCommand: (command: RuntimeCommand) => void;
  readonly #own: Keymap;
  readonly #shared?: Keymap;
  readonly #held = new HeldKeys<Hold>();

  constructor(party: Party, choices: KeyChoices, onCommand: (command: RuntimeCommand) => void) {
    const { actions } = party.match.run.game.manifest;
    this.#party = party;
    this.#onCommand = onCommand;
    this.#own = new Keymap(actions, choices);
    if (party.sharesKeys) this.#shared = new Keymap(actions, choices, party.members.length);
  }

  get keymap(): Keymap {
    return (this.#party.sharesKeys ? this.#shared : undefined) ?? this.#own;
  }

  /** The clock time at which `expire` has something to do. */
  get nextExpiry(): number | undefined {
    return this.#held.nextExpiry;
  }

  /** The command of the runtime that a key press means, unless the game is taking text. */
  commandFor(stroke: KeyStroke): RuntimeCommand | undefined {
    const typed = stroke.text !== undefined && this.#party.shown.typing;
    const binding = stroke.phase === "release" || typed ? undefined : this.#bindingOf(stroke);
    return binding && "command" in binding ? binding.command : undefined;
  }

  /** Whether a key press means a command whenever the game is not taking text. */
  mayBeCommand(stroke: KeyStroke): boolean {
    return stroke.phase !== "release" && "command" in (this.#bindingOf(stroke) ?? {});
  }

  stroke(stroke: KeyStroke, now: number): void {
    const { match } = this.#party;
    // A command does not wait for a busy game, unless the keys before it may yet turn it into text.
    const mayBeText = stroke.text !== undefined && match.run.game.features.typing;
    const command = mayBeText ? undefined : this.commandFor(stroke);
    if (command) this.#onCommand(command);
    else this.#party.act(this.#stroke(stroke, now));
  }

  point(input: PointerInput): void {
    this.#party.act(this.#party.shown.send(input));
  }

  /** Pasted text reaches only a game that is taking text, and never as an action. */
  paste(text: string): void {
    this.#party.act(this.#paste(text));
  }

  /** Ends the animation that shows, as any key does. */
  skip(): void {
    this.#party.act(() => this.#skip());
  }

  expire(now: number): void {
    if (now >= (this.nextExpiry ?? Infinity)) this.#party.act(this.#expire(now));
  }

  releaseAll(): void {
    this.#party.act(this.#expire(Infinity));
  }

  *#stroke(stroke: KeyStroke, now: number): Work<void> {
    const { shown, members } = this.#party;
    if (stroke.phase === "release") {
      const hold = this.#held.release(stroke);
      return hold && (yield* this.#letGo(hold));
    }
    if (stroke.text !== undefined && shown.typing) {
      return yield* shown.send({ type: "text", text: stroke.text });
    }
    const binding = this.#bindingOf(stroke);
    if (binding && "command" in binding) return this.#onCommand(binding.command);
    const skipped = shown.animating;
    this.#skip();
    if (!binding) return;
    const viewer = binding.person === undefined ? this.#party.shown : members[binding.person];
    const { action } = binding;
    if (viewer.match.run.game.manifest.actions[action].held) {
      const wasHeld = this.#heldBy(viewer).includes(action);
      const kind = this.#held.press(stroke, { viewer, action }, now, this.releases);
      if (kind === "repeat" || (kind === "press" && wasHeld)) return;
      const others = this.#heldBy(viewer).filter((other) => other !== action);
      if (kind === "tap") yield* viewer.send({ type: "release", action, held: others });
    }
    yield* viewer.send({ type: "action", action, held: this.#heldBy(viewer), skipped });
  }

  *#paste(text: string): Work<void> {
    const { shown } = this.#party;
    for (const character of cleanText(text)) {
      if (!shown.typing) return;
      yield* shown.send({ type: "text", text: character });
    }
  }

  #skip(): void {
    for (const viewer of this.#party.viewers) viewer.skip();
    this.#party.update();
  }

  *#expire(now: number): Work<void> {
    for (const hold of this.#held.expired(now)) yield* this.#letGo(hold);
  }

  /** An action ends with the last of its keys. */
  *#letGo({ viewer, action }: Hold): Work<void> {
    const held = this.#heldBy(viewer);
    if (!held.includes(action)) yield* viewer.send({ type: "release", action, held });
  }

  #heldBy(viewer: Viewer): string[] {
    return [
      ...new Set(this.#held.targets.filter((hold) => hold.viewer === viewer).map((hold) => hold.action)),
    ];
  }

  #bindingOf({ key, latin }: KeyStroke): Binding | undefined {
    return this.keymap.lookUp(key) ?? (latin === undefined ? undefined : this.keymap.lookUp(latin));
  }
}
