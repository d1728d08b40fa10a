import { Controls } from "../../engine/match/controls.ts";
import type { RuntimeCommand } from "../../engine/match/keymap.ts";
import { FOOTER_ROWS } from "../../engine/game/manifest.ts";
import { earliest } from "../../base/clock.ts";
import { Match } from "../../engine/match/match.ts";
import type { Point, Size } from "../../sdk/grid.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Session } from "../session.ts";
import { keymapFor } from "../../arcade/player.ts";
import { commandsOf, helpDialog } from "../key_help.ts";
import { PlayFooter } from "./footer.ts";
import { confirmRestartDialog, type MenuOwner, pauseDialog } from "./menus.ts";
import type { Frame, Screen, ScreenCanvas } from "../../ui/screen.ts";
import type { Sitting } from "../../arcade/matches.ts";
import { summaryOf } from "../wording.ts";

export interface PlayStart {
  /** Opens on the pause menu. */
  paused?: boolean;
  /** Something to say until the first key. */
  warning?: string;
  /** Someone else will unload the game. */
  borrowed?: boolean;
}

const COUNTDOWN_FROM = 3;
const COUNTDOWN_STEP = 400;

/** A game being played. */
export class PlayScreen implements Screen, MenuOwner {
  readonly minSize: Size;
  readonly session: Session;
  sitting!: Sitting;
  match!: Match;
  controls!: Controls;
  focus?: Point;
  readonly #start: PlayStart;
  #now = 0;
  #countdownEnds?: number;
  #resultsShown = false;
  #keyLabels!: Record<string, string>;
  readonly #footer: PlayFooter;

  constructor(session: Session, sitting: Sitting, start: PlayStart = {}) {
    const [width, height] = sitting.run.game.manifest.minSize;
    this.minSize = { width, height: height + FOOTER_ROWS };
    this.session = session;
    this.#start = { ...start };
    this.#sit(sitting);
    this.#footer = new PlayFooter(this, start.warning);
  }

  activate(now: number): void {
    const { run } = this.sitting;
    this.#now = now;
    this.match.reducedMotion = this.session.look.reducedMotion;
    this.session.terminal.askForReleases(
      Object.values(run.game.manifest.actions).some((action) => action.held),
    );
    if (this.#start.paused && !run.over) this.command("pause");
    else if (run.due !== undefined && run.now > 0) {
      this.#countdownEnds = now + COUNTDOWN_FROM * COUNTDOWN_STEP;
    } else this.match.resume(now);
    this.#start.paused = false;
  }

  deactivate(): void {
    this.controls.releaseAll();
    this.match.pause();
    this.#countdownEnds = undefined;
  }

  interrupt(): void {
    if (!this.sitting.run.over) this.command("pause");
  }

  close(): void {
    this.session.terminal.askForReleases(false);
    try {
      this.sitting.close();
    } finally {
      if (this.session.isEmpty) this.session.farewell = summaryOf(this.sitting);
      if (!this.#start.borrowed) this.sitting.run.game.unload();
    }
  }

  update(now: number): void {
    this.#now = now;
    if (now >= (this.#countdownEnds ?? Infinity)) {
      this.#countdownEnds = undefined;
      this.match.resume(now);
    }
    this.match.update(now);
    this.controls.expire(now);
    if (this.#resultsDue) this.#showResults();
  }

  work(): boolean {
    if (!this.match.thinking) return false;
    this.match.work();
    return true;
  }

  wakeTime(): number | undefined {
    const delay = this.match.thinking || this.#resultsDue ? 0 : this.match.wakeDelay;
    return earliest(
      delay === undefined ? undefined : this.#now + delay,
      this.controls.nextExpiry,
      this.#countdownEnds,
    );
  }

  handle(event: UserEvent, now: number): void {
    const { run } = this.sitting;
    const pressed = event.type === "key"
      ? event.phase !== "release"
      : event.type === "pointer" && event.phase === "down";
    if (pressed) this.#footer.dismissWarning(now);
    if (event.type === "focus") {
      if (event.focused) return;
      if (run.due !== undefined) this.interrupt();
      else this.controls.releaseAll();
    } else if (event.type === "key" && event.key === "escape") {
      if (pressed) this.command("pause");
    } else if (event.type === "key") {
      this.controls.releases = this.session.terminal.reportsReleases;
      const command = this.#countdownEnds
        ? this.controls.commandFor(event)
        : this.controls.stroke(event, now);
      if (command) this.command(command);
      else if (pressed && run.over) this.#resultsShown = false;
    } else if (this.#countdownEnds) return;
    else if (event.type === "paste") this.controls.paste(event.text);
    else if (event.type === "pointer") {
      this.match.send(event);
      if (pressed && run.over) this.#resultsShown = false;
    }
  }

  command(command: RuntimeCommand): void {
    const { session, match, sitting: { run } } = this;
    const { manifest } = run.game;
    if (!commandsOf(manifest).includes(command)) return;
    switch (command) {
      case "pause":
        if (!run.over) return session.push(pauseDialog(this));
        match.skip();
        return void (this.#resultsShown = false);
      case "help":
        return session.push(helpDialog(session, manifest, this.controls.keymap));
      case "hint":
        return match.askHint();
      case "undo":
      case "redo":
        this.#resultsShown = false;
        return match[command]();
      case "restart":
        return run.over || run.moves === 0 ? this.restart() : session.push(confirmRestartDialog(this));
      case "quit":
        return session.close(this);
    }
  }

  restart(): void {
    const next = this.sitting.again();
    this.sitting.close();
    this.#sit(next);
    this.match.resume(this.#now);
  }

  draw(frame: Frame): void {
    const { canvas, look, now, active, requestFrame } = frame;
    const { match, sitting: { run } } = this;
    const picture = run.machine.draw({
      width: canvas.width,
      height: canvas.height - FOOTER_ROWS,
      look,
      time: match.time,
      now: run.now,
      keys: this.#keyLabels,
      spectating: run.unattended,
      hint: match.hint,
    });
    canvas.paste(picture.cells);
    this.focus = picture.focus;
    if (!active) return;
    if (this.#countdownEnds) {
      const left = this.#countdownEnds - now;
      drawCountdown(canvas, Math.ceil(left / COUNTDOWN_STEP), picture.focus);
      requestFrame(left % COUNTDOWN_STEP || COUNTDOWN_STEP);
    } else if (match.animating || picture.frameDelay !== undefined) {
      requestFrame(match.animating ? 0 : picture.frameDelay);
    }
    this.#footer.draw(frame, this.#resultsShown);
  }

  get #resultsDue(): boolean {
    return this.sitting.run.over && !this.match.animating && !this.#resultsShown;
  }

  #sit(sitting: Sitting): void {
    const { manifest } = sitting.run.game;
    this.sitting = sitting;
    this.match = new Match(sitting.run, this.#now);
    this.match.reducedMotion = this.session.look.reducedMotion;
    this.match.pause();
    this.controls = new Controls(this.match, keymapFor(this.session.player, manifest));
    this.#keyLabels = this.controls.keymap.labels(this.session.look.ascii);
    this.#resultsShown = false;
    this.#countdownEnds = undefined;
  }

  #showResults(): void {
    this.#resultsShown = true;
    const endedAt = this.#now;
    const opening = import("./results.ts").then(({ openResults }) => openResults(this, endedAt));
    this.session.await(opening, (results) => this.session.push(results));
  }
}

function drawCountdown(canvas: ScreenCanvas, count: number, focus: Point | undefined): void {
  const middle = (canvas.height - 4) >> 1;
  // It must not hide what the player is about to steer.
  const y = focus && Math.abs(focus.y - middle - 1) <= 2 ? Math.max(0, focus.y - 5) : middle;
  const area = { x: (canvas.width - 9) >> 1, y, width: 9, height: 3 };
  canvas.fill(area, " ", { bg: "background" });
  canvas.box(area, { fg: "accent" });
  canvas.text(area.x + 4, y + 1, String(count), { bold: true });
}
