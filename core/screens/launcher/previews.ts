import type { Listing } from "../../catalog/listing.ts";
import type { Session } from "../session.ts";
import type { Preview } from "./preview.ts";
import type { Frame } from "../../ui/screen.ts";

// With nobody at the keys for this long the preview stops, so that an open launcher costs nothing.
const IDLE_TIME = 30_000;
// A host may have hundreds of launchers open.
const IDLE_TIME_ON_HOST = 4000;

/** Which of the launcher's previews runs. Each is loaded when it is first drawn, after that frame. */
export class Previews {
  readonly #session: Session;
  /** A game that is here without a preview is loading, or has failed. */
  readonly #loaded = new Map<Listing, Preview | undefined>();
  #shown?: Listing;
  #wanted?: Listing;
  #idleAt = 0;
  #running = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Turns to a game, or to none, and starts the idle time anew. */
  show(game: Listing | undefined, now: number): void {
    if (game !== this.#shown) this.stop();
    this.#shown = game;
    this.#idleAt = now + (this.#session.player.account ? IDLE_TIME_ON_HOST : IDLE_TIME);
    this.update(now);
  }

  stop(): void {
    this.#running = false;
    this.#current?.setRunning(false);
  }

  close(): void {
    for (const preview of this.#loaded.values()) preview?.close();
  }

  update(now: number): void {
    if (this.#wanted) this.#load(this.#wanted);
    this.#wanted = undefined;
    this.#running = now < this.#idleAt && !this.#session.look.reducedMotion;
    this.#current?.setRunning(this.#running);
  }

  wakeTime(): number | undefined {
    return this.#wanted ? 0 : this.#current && this.#running ? this.#idleAt : undefined;
  }

  draw(frame: Frame): void {
    const game = this.#shown;
    if (game?.manifest.demo && !this.#loaded.has(game)) this.#wanted = game;
    this.#current?.draw(frame);
  }

  get #current(): Preview | undefined {
    return this.#shown && this.#loaded.get(this.#shown);
  }

  #load(game: Listing): void {
    const session = this.#session;
    this.#loaded.set(game, undefined);
    // A game that fails to load says so when it is played.
    const loading = Promise.all([import("./preview.ts"), game.load()]).then(
      ([{ Preview }, loaded]) => new Preview(loaded, session.player.arcade.background, () => session.act()),
      () => undefined,
    );
    session.after(loading, (preview) => {
      this.#loaded.set(game, preview);
      preview?.setRunning(this.#running && game === this.#shown);
    });
  }
}
