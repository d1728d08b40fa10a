import type { Listing } from "../../catalog/listing.ts";
import { GameFault } from "../../base/errors.ts";
import { earliest } from "../../base/clock.ts";
import type { Session } from "../session.ts";
import type { Preview } from "./preview.ts";
import type { Frame } from "../../ui/screen.ts";

// With nobody at the keys for this long the preview stops, so that an open launcher costs nothing.
const IDLE_TIME = 30_000;

/** Which of the launcher's previews runs. Each is loaded when it is first drawn, after that frame. */
export class Previews {
  readonly #session: Session;
  /** A game that is here without a preview is loading, or has failed. */
  readonly #loaded = new Map<Listing, Preview | undefined>();
  #shown?: Listing;
  #wanted?: Listing;
  #idleAt = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Turns to a game, or to none, and starts the idle time anew. */
  show(game: Listing | undefined, now: number): void {
    if (game !== this.#shown) this.stop();
    this.#shown = game;
    this.#idleAt = now + IDLE_TIME;
    this.update(now);
  }

  stop(): void {
    this.#use((preview) => preview.setRunning(false, this.#session.now));
  }

  update(now: number): void {
    this.#use((preview) => {
      preview.setRunning(now < this.#idleAt && !this.#session.look.reducedMotion, now);
      preview.update(now);
    });
  }

  work(): boolean {
    if (this.#wanted) this.#load(this.#wanted);
    this.#wanted = undefined;
    return this.#use((preview) => preview.work()) ?? false;
  }

  wakeTime(): number | undefined {
    if (this.#wanted) return 0;
    const wake = this.#use((preview) => preview.wakeTime());
    return wake === undefined ? undefined : earliest(wake, this.#idleAt);
  }

  draw(frame: Frame): void {
    const game = this.#shown;
    if (game?.manifest.demo && !this.#loaded.has(game)) this.#wanted = game;
    this.#use((preview) => preview.draw(frame));
  }

  #load(game: Listing): void {
    this.#loaded.set(game, undefined);
    // A game that fails to load says so when it is played.
    const loading = Promise.all([import("./preview.ts"), game.load()])
      .then(([{ Preview }, loaded]) => new Preview(loaded), () => undefined);
    this.#session.after(loading, (preview) => {
      this.#loaded.set(game, preview);
      preview?.setRunning(game === this.#shown && !this.#session.look.reducedMotion, this.#session.now);
    });
  }

  /** If the game fails, the launcher goes on without that preview. */
  #use<Result>(use: (preview: Preview) => Result): Result | undefined {
    const preview = this.#shown && this.#loaded.get(this.#shown);
    try {
      return preview && use(preview);
    } catch (error) {
      if (!(error instanceof GameFault)) throw error;
      this.#loaded.set(this.#shown!, undefined);
      return undefined;
    }
  }
}
