import { earliest } from "../../base/time/clock.ts";
import type { Listing } from "../../catalog/listing.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import { truncate } from "../../sdk/text.ts";
import type { Frame } from "../../ui/screen.ts";
import { drawParagraph } from "../../ui/widgets/paragraph.ts";
import type { Session } from "../session.ts";
import type { Demo } from "./demo.ts";
import { Thumbnails } from "./thumbnails.ts";

// With nobody at the keys for this long the demo stops, so that an open launcher costs nothing.
const IDLE_TIME = 30_000;
// Passing over installed games in the menu should not start a sandbox for each.
const SANDBOX_DELAY = 150;

/**
 * The selected game in a box: its demo, or its first frame where it has none, or its rules if it fails. The game
 * is loaded once it has been drawn, after that frame, and only one is loaded at a time.
 */
export class Preview {
  readonly #session: Session;
  readonly #stills: Thumbnails;
  /** A sandbox that has failed once is not started again, since it may have taken seconds over that. */
  readonly #faulty = new Set<Listing>();
  #game?: Listing;
  #demo?: Demo;
  #demoState: "unseen" | "wanted" | "loading" = "unseen";
  /** Counts the times that the game was freed, so that a late arrival can tell that it is not wanted. */
  #stops = 0;
  #loadAt = 0;
  #idleAt = 0;
  #running = false;

  constructor(session: Session) {
    this.#session = session;
    this.#stills = new Thumbnails(session);
  }

  /** Turns to a game, or to none, and starts the idle time anew. */
  show(game: Listing | undefined, now: number): void {
    if (game !== this.#game) {
      this.stop();
      this.#demo = undefined;
      this.#game = game;
      this.#loadAt = now + (game?.builtin ? 0 : SANDBOX_DELAY);
    }
    this.#idleAt = now + IDLE_TIME;
    this.update(now);
  }

  pause(): void {
    this.#demo?.setRunning(this.#running = false);
  }

  /** Frees the game, and keeps its last picture. */
  stop(): void {
    if (this.#demo?.failed && !this.#game!.builtin) this.#faulty.add(this.#game!);
    this.#stops++;
    this.#demoState = "unseen";
    this.#demo?.close();
    this.#stills.stop();
  }

  update(now: number): void {
    if (now >= this.#loadAt) {
      if (this.#demoState === "wanted") this.#loadDemo(this.#game!);
      this.#stills.update();
    }
    this.#demo?.setRunning(this.#running = now < this.#idleAt && !this.#session.look.reducedMotion);
  }

  wakeTime(): number | undefined {
    const wanted = this.#demoState === "wanted" || this.#stills.wakeTime() !== undefined;
    return earliest(wanted ? this.#loadAt : undefined, this.#running ? this.#idleAt : undefined);
  }

  draw(frame: Frame, options: TypedOptions): void {
    const game = this.#game;
    if (!game) return;
    const { name, version, demo, help = [name] } = game.manifest;
    const { width, height, bounds } = frame.canvas;
    const canvas = frame.canvas.box(bounds, { fg: "faint", title: name });
    if (!game.builtin) {
      frame.canvas.text(width - 3, height - 1, ` plugin ${truncate(version, 16)} `, {
        align: "right",
        fg: "muted",
      });
    }
    let failed = this.#faulty.has(game);
    this.#stills.beginFrame();
    // Hundreds of moving previews would cost a host more than its games do.
    if (!demo || this.#session.player.lobby) {
      failed = !this.#stills.draw(canvas, { game, options, fullFrame: true });
    } else if (!failed) {
      if (this.#demoState === "unseen") this.#demoState = "wanted";
      this.#demo?.draw({ ...frame, canvas }, options);
      failed = this.#demo?.failed ?? false;
    }
    if (failed) drawParagraph(canvas, help.join("\n\n"), "muted");
  }

  #loadDemo(game: Listing): void {
    const session = this.#session;
    const stops = this.#stops;
    this.#demoState = "loading";
    // A game that fails to load says so when it is played.
    const loading = Promise.all([import("./demo.ts"), game.load()]).then(
      ([{ Demo }, loaded]) => new Demo(session.player, loaded, () => session.act()),
      () => void this.#faulty.add(game),
    );
    session.after(loading, (demo) => {
      if (stops !== this.#stops) return demo?.close();
      this.#demo = demo;
      demo?.setRunning(this.#running);
    });
  }
}
