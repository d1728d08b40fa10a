import type { Task } from "../../base/work/background.ts";
import type { Listing } from "../../catalog/listing.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { CellBuffer } from "../../sdk/cells.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";
import type { Session } from "../session.ts";
import type { drawStill, StillRequest } from "./still.ts";

/** What a picture is of. */
export type Subject = { game: Listing } & Pick<StillRequest, "options" | "faded" | "fullFrame">;

interface Wanted {
  key: string;
  game: Listing;
  request: StillRequest;
}

interface Loaded {
  listing: Listing;
  /** Missing if it failed to load. */
  game?: LoadedGame;
  drawStill?: typeof drawStill;
}

/**
 * The small pictures on a screen. Those that the last frame lacked are made in the background, one at a time and
 * with one game loaded at a time. A game that fails gets no picture, and says why when it is played.
 */
export class Thumbnails {
  readonly #session: Session;
  /** By subject. Each is kept in the last size and look that it was made for. */
  readonly #made = new Map<string, { form: string; picture?: CellBuffer }>();
  #wanted: Wanted[] = [];
  #loaded?: Loaded;
  #task?: Task;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Call it before each frame, so that cards which have scrolled away are not waited for. */
  beginFrame(): void {
    this.#wanted = [];
  }

  /** Returns false if the game has failed to draw it. */
  draw(canvas: ScreenCanvas, { game, ...subject }: Subject): boolean {
    const { width, height } = canvas;
    const key = JSON.stringify([game.manifest.id, subject]);
    const request = { ...subject, width, height, look: this.#session.look };
    const made = this.#made.get(key);
    if (made?.form !== formOf(request)) this.#wanted.push({ key, game, request });
    else if (made.picture) canvas.paste(made.picture);
    else return false;
    return true;
  }

  wakeTime(): number | undefined {
    return this.#wanted.length > 0 && !this.#task ? 0 : undefined;
  }

  update(): void {
    const next = this.#wanted.find(({ key, request }) => this.#made.get(key)?.form !== formOf(request));
    if (!next || this.#task) return;
    if (this.#loaded?.listing === next.game) this.#make(next, this.#loaded);
    else this.#load(next.game);
  }

  /** Frees the game. The pictures stay, and more can still be asked for. */
  stop(): void {
    this.#task?.cancel();
    this.#loaded?.game?.unload();
    this.#task = this.#loaded = undefined;
    this.#wanted = [];
  }

  #load(listing: Listing): void {
    this.stop();
    const task = this.#task = { cancel(): void {} };
    const loading = Promise.all([import("./still.ts"), listing.load()]).then(([{ drawStill }, game]) => {
      if (this.#task !== task) return void game.unload();
      // From here on `stop` frees it, even if the session ends before the next step.
      return this.#loaded = { listing, game, drawStill };
    }, () => ({ listing }));
    this.#session.after(loading, (loaded) => {
      if (this.#task !== task) return;
      this.#loaded = loaded;
      this.#task = undefined;
    });
  }

  #make({ key, request }: Wanted, { game, drawStill }: Loaded): void {
    const { player } = this.#session;
    const keep = (picture?: CellBuffer): void => void this.#made.set(key, { form: formOf(request), picture });
    if (!game) return keep();
    const finish = (picture?: CellBuffer): void => {
      keep(picture);
      this.#task = undefined;
      this.#session.act();
    };
    this.#task = player.arcade.background.start(drawStill!(player, game, request), finish, () => finish());
  }
}

function formOf({ width, height, look }: StillRequest): string {
  return JSON.stringify([width, height, look]);
}
