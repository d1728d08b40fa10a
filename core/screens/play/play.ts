import { rematch } from "../../arcade/matches.ts";
import { keyChoicesFor } from "../../arcade/player.ts";
import type { Ghost } from "../../arcade/sharing/ghost.ts";
import { earliest } from "../../base/time/clock.ts";
import type { Picture } from "../../engine/game/machine.ts";
import { FOOTER_ROWS } from "../../engine/game/manifest.ts";
import { Controls } from "../../engine/match/controls.ts";
import type { RuntimeCommand } from "../../engine/match/keymap.ts";
import type { Match } from "../../engine/match/match.ts";
import { Party } from "../../engine/match/party.ts";
import type { Size } from "../../sdk/grid.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Scene } from "../../terminal/scene.ts";
import type { Frame, Screen } from "../../ui/screen.ts";
import { commandsOf } from "../key_help.ts";
import type { Session } from "../session.ts";
import { verdictOf } from "../share/rival_wording.ts";
import { summaryOf } from "../wording.ts";
import { runCommand } from "./commands.ts";
import type { PlayContext } from "./context.ts";
import { Countdown } from "./countdown.ts";
import { PlayFooter } from "./footer.ts";
import { GameArea } from "./game_area.ts";
import { PlayInput } from "./input.ts";
import { curtainDialog, pauseDialog } from "./menus.ts";
import { sceneKeys, wayBackTo } from "./scene.ts";

export interface PlayStart {
  /** Opens on the pause menu. */
  paused?: boolean;
  /** Something to say until the first key. */
  warning?: string;
  /**
   * Joins a match that has other terminals in it, in these seats, or in none to watch. The screen then neither
   * pauses nor closes it, and has no undo or restart, and a hint only for its only person.
   */
  joinAs?: readonly number[];
  ghost?: Ghost;
  /** Starts the next game, for a caller that also unloads the game itself. */
  restart?(): Promise<Match>;
}

/** A match as the people at one terminal see and play it. */
export class PlayScreen implements Screen, PlayContext {
  readonly minSize: Size;
  readonly session: Session;
  readonly commands: readonly RuntimeCommand[];
  party!: Party;
  controls!: Controls;
  resultsShown = false;
  readonly screenFor = (match: Match, ghost?: Ghost): Screen =>
    new PlayScreen(this.session, match, { ghost });
  readonly #start: PlayStart;
  readonly #footer: PlayFooter;
  readonly #countdown = new Countdown();
  readonly #input: PlayInput;
  readonly #area = new GameArea();
  #active = false;
  #stalled = false;
  #switching = false;
  #failureShown = false;

  constructor(session: Session, match: Match, start: PlayStart = {}) {
    const { manifest } = match.run.game;
    this.minSize = { width: manifest.minSize[0], height: manifest.minSize[1] + FOOTER_ROWS };
    this.session = session;
    this.commands = commandsOf(manifest).filter((command) =>
      !start.joinAs || ["pause", "help", "quit"].includes(command) ||
      (command === "hint" && start.joinAs.length === 1 && match.run.people.length === 1)
    );
    this.#start = { ...start };
    this.#join(match);
    this.#footer = new PlayFooter(this, start.warning);
    this.#input = new PlayInput(this, this.#countdown, this.#footer);
  }

  get match(): Match {
    return this.party.match;
  }

  get picture(): Picture | undefined {
    return this.#area.picture;
  }

  get ghost(): Ghost | undefined {
    // After midnight, playing a daily game again gives another game, with no rival.
    return this.match.run.header.rival && this.#start.ghost;
  }

  activate(now: number): void {
    const { session, match: { run } } = this;
    const { paused, joinAs } = this.#start;
    this.#start.paused = false;
    for (const viewer of this.party.viewers) viewer.reducedMotion = session.look.reducedMotion;
    const actions = Object.values(run.game.manifest.actions);
    session.terminal.askForReleases(actions.some(({ held, repeat }) => held || repeat));
    if (paused && !run.over) return this.command("pause");
    this.#active = true;
    if (run.due !== undefined && run.now > 0 && !joinAs) this.#countdown.start(now);
    this.#runOrPause();
  }

  deactivate(): void {
    this.#active = false;
    this.#input.stopWaiting();
    this.#countdown.stop();
    this.controls.releaseAll();
    this.#runOrPause();
  }

  setStalled(stalled: boolean): void {
    this.#stalled = stalled;
    this.#runOrPause();
  }

  interrupt(): void {
    if (!this.party.shown.over) this.session.pushUnasked(pauseDialog(this), this.#gameKeys);
  }

  async close(): Promise<void> {
    const { session, match } = this;
    const { isEmpty } = session;
    this.#input.stopWaiting();
    session.terminal.askForReleases(false);
    this.party.leave();
    if (this.joined) return;
    await match.close();
    const verdict = verdictOf(match.run, this.ghost);
    if (isEmpty) session.farewell = summaryOf(match).toSpliced(1, 0, ...verdict ? [verdict.text] : []);
    if (!this.#start.restart) match.run.game.unload();
    this.#throwFailure();
  }

  update(now: number): void {
    const { party } = this;
    this.#throwFailure();
    if (now >= (this.#input.waitsUntil ?? Infinity)) return this.#input.giveUpWaiting(now);
    if (now >= (this.#countdown.endsAt ?? Infinity)) {
      this.#countdown.stop();
      this.#runOrPause();
    }
    this.controls.update(now);
    party.update();
    if (party.curtainFor !== undefined) this.session.pushUnasked(curtainDialog(this), this.#gameKeys);
    else if (this.#resultsDue) this.#showResults();
  }

  wakeTime(): number | undefined {
    if (this.#resultsDue || this.party.curtainFor !== undefined) return 0;
    return earliest(this.controls.nextDue, this.#countdown.endsAt, this.#input.waitsUntil);
  }

  handle(event: UserEvent, now: number): void {
    this.#input.handle(event, now);
  }

  scene(): Scene {
    const { run } = this.match;
    return {
      title: run.game.manifest.name,
      minSize: this.minSize,
      ...!this.joined && { command: wayBackTo(this.match) },
      ...this.#active && !run.over && { keys: sceneKeys(this), typing: this.party.shown.typing },
    };
  }

  get joined(): boolean {
    return this.#start.joinAs !== undefined;
  }

  get watchesBots(): boolean {
    return this.party.members.length === 0 && !this.joined && !this.match.run.over;
  }

  command(command: RuntimeCommand): void {
    if (this.commands.includes(command)) runCommand(this, command);
  }

  restart(): void {
    this.switchTo(this.#start.restart?.() ?? rematch(this.session.player, this.match), false);
  }

  switchTo(next: Promise<Match>, countDown: boolean): void {
    const old = this.party;
    this.#switching = true;
    this.#runOrPause();
    next.catch(() => this.#switching = false);
    this.session.await(next, (match) => {
      this.#switching = false;
      this.#join(match);
      old.leave();
      this.session.waitFor(old.match.close());
      this.#countdown.stop();
      if (countDown && match.run.due !== undefined) this.#countdown.start(this.session.now);
      this.#runOrPause();
    });
  }

  draw(frame: Frame): void {
    const counting = this.#countdown.endsAt !== undefined;
    this.#area.draw(frame, this, counting);
    this.#throwFailure();
    if (!frame.active) return;
    if (counting) this.#countdown.draw(frame, this.picture?.focus);
    this.drawFooter(frame);
  }

  protected drawFooter(frame: Frame): void {
    this.#footer.draw(frame);
  }

  protected async openResults(): Promise<Screen> {
    return (await import("./results.ts")).openResults(this);
  }

  get #resultsDue(): boolean {
    const { over, animating } = this.party.shown;
    return over && !animating && !this.resultsShown && !this.#switching &&
      this.#input.waitsUntil === undefined;
  }

  /** The keys that someone who has not noticed a new screen may press next. */
  get #gameKeys(): string[] {
    return this.match.run.ticks > 0 ? this.controls.keymap.allActionKeys : [];
  }

  #join(match: Match): void {
    const { session } = this;
    const choices = keyChoicesFor(session.player, match.run.game.manifest);
    const onChange = (): void => session.act();
    this.party = new Party(match, this.#start.joinAs ?? match.run.people, { onChange, joined: this.joined });
    this.controls = new Controls(this.party, choices, (command) => this.#input.command(command));
    for (const viewer of this.party.viewers) viewer.reducedMotion = session.look.reducedMotion;
    this.resultsShown = false;
  }

  #runOrPause(): void {
    if (this.joined) return;
    const waits = this.#stalled || this.#switching || this.#countdown.endsAt !== undefined;
    this.match.setPaused(!this.#active || waits);
  }

  #throwFailure(): void {
    const failure = this.match.failure ?? this.party.shown.failure;
    if (!failure || this.#failureShown) return;
    this.#failureShown = true;
    throw failure.error;
  }

  #showResults(): void {
    this.resultsShown = true;
    this.session.await(this.openResults(), (results) => this.session.pushUnasked(results, this.#gameKeys));
  }
}
