import { FOOTER_ROWS } from "../../engine/game/manifest.ts";
import { Playback } from "../../engine/run/playback.ts";
import { clamp } from "../../sdk/motion.ts";
import { formatTime, textWidth } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Session } from "../session.ts";
import { keymapFor } from "../../arcade/player.ts";
import { PlayScreen } from "../play/play.ts";
import type { Frame, Screen, ScreenCanvas } from "../../ui/screen.ts";
import { forkSitting, loadAndWork } from "../../arcade/matches.ts";
import { BLANK, Dialog } from "../../ui/widgets/dialog.ts";
import { arrows, drawHints, hintsWidth, type KeyHint } from "../../ui/widgets/footer.ts";
import { menuKey, pressedKey } from "../../ui/widgets/navigation.ts";
import { dateText, headlineOf } from "../wording.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const SEEK_STEP = 5000;
// After a stall or a sleep, the replay goes on from where it was.
const LONGEST_FRAME = 1200;

/** A run being watched. */
export class ReplayScreen implements Screen {
  readonly #session: Session;
  readonly #playback: Playback;
  readonly #keys: Record<string, string>;
  #playing = true;
  #speed = 1;
  #now = 0;
  #animatedUntil = 0;
  #bar = { x: 0, y: 0, width: 0 };
  #scrubbing = false;
  #handedOver = false;

  constructor(session: Session, playback: Playback) {
    this.#session = session;
    this.#playback = playback;
    this.#keys = keymapFor(session.player, playback.run.game.manifest).labels(session.look.ascii);
  }

  activate(now: number): void {
    this.#now = now;
  }

  interrupt(): void {
    this.#playing = false;
  }

  close(): void {
    if (!this.#handedOver) this.#playback.run.game.unload();
  }

  update(now: number): void {
    const playback = this.#playback;
    const passed = Math.min(now - this.#now, LONGEST_FRAME);
    this.#now = now;
    if (!this.#playing) return;
    const length = playback.playTo(playback.position + passed * this.#speed);
    if (length > 0) this.#animatedUntil = playback.position + length;
    if (playback.position >= playback.length) this.#playing = false;
  }

  handle(event: UserEvent): void {
    const playback = this.#playback;
    if (event.type === "pointer") return this.#scrub(event);
    const pressed = pressedKey(event);
    const key = /^[,.tq]$/.test(pressed ?? "")
      ? pressed
      : menuKey(pressed, this.#session.player.settings.preset);
    if (key === "enter" || key === "p") this.#toggle();
    else if (key === "left" || key === "right") {
      this.#seek(playback.position + (key === "left" ? -1 : 1) * SEEK_STEP);
    } else if (key === "up" || key === "+" || key === "=") this.#changeSpeed(1);
    else if (key === "down" || key === "-") this.#changeSpeed(-1);
    else if (key === "home" || key === "end") this.#seek(key === "home" ? 0 : playback.length);
    else if (/^\d$/.test(key ?? "")) this.#seek(playback.length * Number(key) / 10);
    else if (key === "," || key === ".") {
      this.#playing = false;
      if (key === ",") playback.stepBack();
      else playback.stepForward();
    } else if (key === "t") this.#takeOver();
    else if (key === "?") this.#showHelp();
    else if (key === "q" || key === "escape") this.#session.close(this);
  }

  draw({ canvas, look, active, requestFrame }: Frame): void {
    const { run, position, nextChange } = this.#playback;
    const { manifest } = run.game;
    const stage = canvas.region({ x: 0, y: 0, width: canvas.width, height: canvas.height - FOOTER_ROWS });
    // In a window below the game's minimum, the game draws at its minimum and the window scrolls over that.
    const size = {
      width: Math.max(stage.width, manifest.minSize[0]),
      height: Math.max(stage.height, manifest.minSize[1]),
    };
    const picture = run.machine.draw({
      ...size,
      look,
      time: look.reducedMotion ? Math.max(position, this.#animatedUntil) : position,
      now: run.now,
      keys: this.#keys,
      spectating: true,
    });
    stage.viewport(size, picture.focus).paste(picture.cells);
    if (active) this.#drawBar(canvas, look.ascii);
    if (!this.#playing) return;
    const animating = position < this.#animatedUntil && !look.reducedMotion;
    const delay = Math.min(
      animating ? 0 : picture.frameDelay ?? Infinity,
      nextChange - position,
      1000 - position % 1000,
    );
    requestFrame(Math.min(delay / this.#speed, LONGEST_FRAME));
  }

  #drawBar(canvas: ScreenCanvas, ascii: boolean): void {
    const { position, length, run } = this.#playback;
    const y = canvas.height - 1;
    const speed = this.#speed >= 1
      ? String(this.#speed)
      : ascii
      ? `1/${1 / this.#speed}`
      : this.#speed === 0.5
      ? "½"
      : "¼";
    const time = position >= length && run.over
      ? headlineOf(run)
      : `${formatTime(position)}/${formatTime(length)}`;
    const hints: KeyHint[] = [
      { key: "Space", label: this.#playing ? "Pause" : "Play ", click: () => this.#toggle() },
      { key: "t", label: "Take over", click: () => this.#takeOver() },
      { key: "?", label: "Keys", click: () => this.#showHelp() },
    ];
    canvas.text(1, y, this.#playing ? "▶" : ascii ? "=" : "‖", { fg: "accent", bold: true });
    const x = canvas.text(3, y, `${speed}×`.padEnd(3)) + 1;
    canvas.hotspot({ x: 0, y, width: x, height: 1 }, () => this.#toggle());
    const room = (): number =>
      canvas.width - x - textWidth(time) - 2 - (hints.length > 0 ? hintsWidth(hints) + 2 : 0);
    while (hints.length > 0 && room() < 12) hints.shift();

    const width = Math.max(0, room());
    const knob = Math.round((width - 1) * position / length);
    this.#bar = { x, y, width };
    canvas.fill({ x, y, width, height: 1 }, "─", { fg: "faint" });
    canvas.fill({ x, y, width: knob, height: 1 }, ascii ? "=" : "━", { fg: "accent" });
    if (width > 0) canvas.text(x + knob, y, "●", { fg: "accent" });
    drawHints(canvas, canvas.text(x + width + 1, y, time) + 2, y, hints);
  }

  #scrub({ phase, x, y }: Extract<UserEvent, { type: "pointer" }>): void {
    const bar = this.#bar;
    if (phase !== "drag") {
      this.#scrubbing = phase === "down" && y === bar.y && x >= bar.x && x < bar.x + bar.width;
    }
    if (this.#scrubbing) this.#seek(this.#playback.length * (x - bar.x) / Math.max(1, bar.width - 1));
  }

  #seek(position: number): void {
    this.#animatedUntil = 0;
    this.#playback.seek(position);
  }

  #toggle(): void {
    if (this.#playback.position >= this.#playback.length) this.#seek(0);
    this.#playing = !this.#playing;
  }

  #changeSpeed(steps: number): void {
    this.#speed = SPEEDS[clamp(SPEEDS.indexOf(this.#speed) + steps, 0, SPEEDS.length - 1)];
  }

  #takeOver(): void {
    const session = this.#session;
    const { run } = this.#playback;
    this.#playing = false;
    session.attempt(() => {
      const sitting = forkSitting(session.player, run.game, run.header, this.#playback.entriesSoFar());
      this.#handedOver = true;
      session.replace(this, new PlayScreen(session, sitting));
    });
  }

  #showHelp(): void {
    const { ascii } = this.#session.look;
    const { header, game } = this.#playback.run;
    const keys = [
      ["Play or pause", "Space"],
      ["Seek five seconds", arrows("←→", ascii)],
      ["Step back, forward", ",  ."],
      ["Jump", "0-9  Home  End"],
      ["Faster, slower", `${arrows("↑↓", ascii)}  +  -`],
      ["Take over from here", "t"],
      ["Quit", "q  Esc"],
    ].map(([text, value]) => ({ text, value, style: { fg: "accent" as const } }));
    const about = { text: `${game.manifest.name}, played by ${header.player} on ${dateText(header.date)}.` };
    this.#session.push(
      new Dialog(this.#session, { title: "Replay", rows: [about, BLANK, ...keys], width: 44 }),
    );
  }
}

export async function openReplay(session: Session, id: string): Promise<ReplayScreen> {
  const recording = await session.player.runs.read(id);
  return new ReplayScreen(
    session,
    await loadAndWork(session.player, recording.header, (game) => Playback.open(game, recording)),
  );
}
