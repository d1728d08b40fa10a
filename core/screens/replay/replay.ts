import { loadAndWork, takeOver } from "../../arcade/matches.ts";
import { keymapFor } from "../../arcade/player.ts";
import { JobQueue } from "../../base/work/job_queue.ts";
import type { Work } from "../../base/work/work.ts";
import type { Picture } from "../../engine/game/machine.ts";
import { FOOTER_ROWS } from "../../engine/game/manifest.ts";
import type { Keymap } from "../../engine/match/keymap.ts";
import type { Match } from "../../engine/match/match.ts";
import { Pictures } from "../../engine/match/pictures.ts";
import { Playback } from "../../engine/run/playback.ts";
import type { Look } from "../../sdk/canvas.ts";
import type { Size } from "../../sdk/grid.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Frame, Screen } from "../../ui/screen.ts";
import { menuKey, pressedKey } from "../../ui/widgets/navigation.ts";
import { chooseSeat } from "../seat_choice.ts";
import type { Session } from "../session.ts";
import { speedAfter } from "../speed.ts";
import { replayHelp } from "./help.ts";
import { SeekBar } from "./seek_bar.ts";

const SEEK_STEP = 5000;
// After a stall or a sleep, the replay goes on from where it was.
const LONGEST_FRAME = 1200;

/** A run being watched. */
export class ReplayScreen implements Screen {
  readonly #session: Session;
  readonly #playback: Playback;
  readonly #play: (match: Match) => Screen;
  readonly #storedId?: string;
  readonly #keymap: Keymap;
  readonly #jobs = new JobQueue(() => this.#jobs.busy || this.#session.act());
  readonly #pictures = new Pictures();
  readonly #bar = new SeekBar();
  #playing = true;
  #speed = 1;
  #now = 0;
  #animatedUntil = 0;
  #handedOver = false;

  /** `play` makes the screen for a game that is taken over. */
  constructor(session: Session, playback: Playback, play: (match: Match) => Screen, storedId?: string) {
    this.#play = play;
    this.#storedId = storedId;
    this.#session = session;
    this.#playback = playback;
    this.#keymap = keymapFor(session.player, playback.run.game.manifest);
  }

  activate(now: number): void {
    this.#now = now;
  }

  interrupt(): void {
    this.#playing = false;
  }

  close(): void {
    if (this.#handedOver) this.#playback.run.machine.dispose();
    else this.#playback.run.game.unload();
  }

  handle(event: UserEvent): void {
    const playback = this.#playback;
    const share = event.type === "pointer" ? this.#bar.point(event) : undefined;
    if (share !== undefined) return this.#seek(() => playback.length * share);
    const pressed = pressedKey(event);
    const key = /^[,.tqv]$/.test(pressed ?? "") ? pressed : menuKey(pressed, this.#session.preset);
    this.#speed = speedAfter(key, this.#speed) ?? this.#speed;
    if (key === "enter" || key === "p") this.#toggle();
    else if (key === "left" || key === "right") {
      this.#seek(() => playback.position + (key === "left" ? -1 : 1) * SEEK_STEP);
    } else if (key === "home" || key === "end") this.#seek(() => key === "home" ? 0 : playback.length);
    else if (/^\d$/.test(key ?? "")) this.#seek(() => playback.length * Number(key) / 10);
    else if (key === "," || key === ".") this.#change(() => this.#step(key === "."));
    else if (key === "t") this.#takeOver();
    else if (key === "v") this.#nextViewpoint();
    else if (key === "?") this.#showHelp();
    else if (key === "q" || key === "escape") this.#session.close(this);
  }

  draw(frame: Frame): void {
    const { canvas, look, active, requestFrame, markIncomplete } = frame;
    const { manifest } = this.#playback.run.game;
    const stage = canvas.region({ x: 0, y: 0, width: canvas.width, height: canvas.height - FOOTER_ROWS });
    // In a window below the game's minimum, the game draws at its minimum and the window scrolls over that.
    const size = {
      width: Math.max(stage.width, manifest.minSize[0]),
      height: Math.max(stage.height, manifest.minSize[1]),
    };
    const draw = (): Work<Picture> => this.#playAndDraw(size, look, active);
    const { picture, current } = this.#pictures.get(size, draw, (job) => this.#jobs.add(job));
    if (this.#jobs.failure) throw this.#jobs.failure.error;
    if (picture) stage.viewport(size, picture.focus).paste(picture.cells);
    if (active) this.#drawBar(frame);
    if (!current) return markIncomplete();
    if (!this.#playing) return;
    const { position, nextChange } = this.#playback;
    const animating = position < this.#animatedUntil && !look.reducedMotion;
    const delay = Math.min(
      animating ? 0 : picture!.frameDelay ?? Infinity,
      nextChange - position,
      1000 - position % 1000,
    );
    requestFrame(Math.min(delay / this.#speed, LONGEST_FRAME));
  }

  /** Time passes only with frames, so a terminal that has stalled misses nothing. */
  *#playAndDraw(size: Size, look: Look, active: boolean): Work<Picture> {
    const playback = this.#playback;
    const passed = Math.min(this.#session.now - this.#now, LONGEST_FRAME);
    this.#now = this.#session.now;
    if (this.#playing && active) {
      const length = yield* playback.playTo(playback.position + passed * this.#speed);
      if (length > 0) this.#animatedUntil = playback.position + length;
      if (playback.position >= playback.length) this.#playing = false;
    }
    const time = look.reducedMotion ? Math.max(playback.position, this.#animatedUntil) : playback.position;
    const keys = this.#keymap.labels(look.ascii);
    return yield* playback.draw({ ...size, look, time, keys });
  }

  #change(job: () => Work<void>): void {
    this.#jobs.add(this.#changing(job));
  }

  *#changing(job: () => Work<void>): Work<void> {
    yield* job();
    this.#now = this.#session.now;
    this.#animatedUntil = 0;
    this.#pictures.invalidate();
  }

  #drawBar(frame: Frame): void {
    const { run, seat, viewpoints } = this.#playback;
    const toggle = (): void => this.#toggle();
    const viewpoint = `As ${seat === undefined ? "a spectator" : run.seats[seat].name}`;
    const hints = [
      { key: "Space", label: this.#playing ? "Pause" : "Play ", click: toggle },
      ...viewpoints.length > 1 ? [{ key: "v", label: viewpoint, click: () => this.#nextViewpoint() }] : [],
      { key: "t", label: "Take over", click: () => this.#takeOver() },
      { key: "?", label: "Keys", click: () => this.#showHelp() },
    ];
    this.#bar.draw(frame, this.#playback, { playing: this.#playing, speed: this.#speed, toggle, hints });
  }

  #showHelp(): void {
    this.#session.push(replayHelp(this.#session, this.#playback));
  }

  /** The target is worked out when its turn comes, so that seeks from the present position add up. */
  #seek(target: () => number): void {
    this.#change(() => this.#playback.seek(target()));
  }

  #toggle(): void {
    this.#jobs.add(this.#toggling());
  }

  /** It is a job, since a seek before it may yet reach the end. */
  *#toggling(): Work<void> {
    const playback = this.#playback;
    if (playback.position >= playback.length) yield* this.#changing(() => playback.seek(0));
    this.#playing = !this.#playing;
    this.#now = this.#session.now;
  }

  *#step(forward: boolean): Work<void> {
    this.#playing = false;
    yield* forward ? this.#playback.stepForward() : this.#playback.stepBack();
  }

  #nextViewpoint(): void {
    const playback = this.#playback;
    const { viewpoints } = playback;
    this.#change(() =>
      playback.lookFrom(viewpoints[(viewpoints.indexOf(playback.seat) + 1) % viewpoints.length])
    );
  }

  #takeOver(): void {
    const session = this.#session;
    const playback = this.#playback;
    const { run } = playback;
    this.#playing = false;
    const take = (seat?: number): void => {
      const taking = this.#jobs.idle().then(async () => {
        // The copy has the run's seed, and so shows what is coming in it.
        if (this.#storedId !== undefined) await session.player.runs.export?.(this.#storedId);
        return takeOver(session.player, run, playback.entriesSoFar(), seat);
      });
      session.await(taking, (match) => {
        this.#handedOver = true;
        session.replace(this, this.#play(match));
      });
    };
    if (run.people.length > 0) take();
    else chooseSeat(session, run, take);
  }
}

export async function openReplay(
  session: Session,
  id: string,
  play: (match: Match) => Screen,
): Promise<ReplayScreen> {
  const { player } = session;
  const recording = await player.runs.read(id);
  const loading = player.arcade.catalog.loadFor(recording.header);
  const playback = await loadAndWork(player, loading, (game) => Playback.open(game, recording));
  return new ReplayScreen(session, playback, play, id);
}
