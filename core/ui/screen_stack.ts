import { Failure, GameFault } from "../base/errors.ts";
import type { Clock } from "../base/time/clock.ts";
import { Scheduler } from "./scheduler.ts";
import type { Look } from "../sdk/canvas.ts";
import type { Size } from "../sdk/grid.ts";
import type { Preset } from "../base/keys.ts";
import type { TerminalEvent } from "../terminal/events.ts";
import { INTERRUPT_CODE } from "../terminal/connection.ts";
import type { Scene } from "../terminal/scene.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { Compositor, type Pane } from "./compositor.ts";
import type { Screen } from "./screen.ts";
import { StaleKeys } from "./stale_keys.ts";
import { messageDialog } from "./widgets/dialog.ts";
import { menuKey } from "./widgets/navigation.ts";

const MAX_TYPED_AHEAD = 4096;

export interface Ending {
  code: number;
  error?: unknown;
}

async function closeUnused(value: unknown): Promise<void> {
  await (value as Pick<Screen, "close"> | undefined)?.close?.();
}

/** Runs a stack of screens on a terminal, and gives the terminal back whatever happens. */
export class ScreenStack {
  readonly terminal: Terminal;
  reducedMotion = false;
  /** The letters that stand for the arrows in menus. */
  preset: Preset = "default";
  /** Replaces the usual answer to a failure, which is to close the screen that failed. */
  onFailure?: (failure: Failure) => void;
  readonly #clock: Clock;
  readonly #scheduler: Scheduler;
  readonly #compositor = new Compositor();
  readonly #stack: Screen[] = [];
  #active?: Screen;
  /** Input that waits until the last hold is released. */
  readonly #typedAhead: TerminalEvent[] = [];
  #holds = 0;
  readonly #staleKeys = new StaleKeys();
  #loads = 0;
  #closings: Promise<unknown> = Promise.resolve();
  /** What went wrong in closing a screen, too late for a dialog. */
  #lateFailure?: Ending;
  #running = false;
  #ended = false;
  #finish: (ending: Ending) => void = () => {};

  constructor(terminal: Terminal, clock: Clock) {
    this.terminal = terminal;
    this.#clock = clock;
    this.#scheduler = new Scheduler(clock, {
      update: (now) => void (this.#top && this.#guard(() => this.#top!.update?.(now))),
      setStalled: (stalled) => this.#stack.forEach((screen) => screen.setStalled?.(stalled)),
      present: (now) => this.#present(now),
      wakeTime: () => this.#guard(() => this.#compositor.wakeTime(this.#top)),
    });
  }

  /** The part of the window that screens have. */
  get size(): Size {
    return this.#compositor.stageSize(this.terminal.size);
  }

  get look(): Look {
    const { ascii, colors } = this.terminal.appearance;
    return { ascii, colors, reducedMotion: this.reducedMotion };
  }

  get now(): number {
    return this.#clock.now();
  }

  /** True while the last screen is closing. */
  get isEmpty(): boolean {
    return this.#stack.length === 0;
  }

  set pane(pane: Pane) {
    this.#compositor.pane = pane;
  }

  /** Settles once the last screen has closed and the terminal is as it was found. */
  run(first: Screen): Promise<Ending> {
    const ending = new Promise<Ending>((resolve) => this.#finish = resolve);
    this.terminal.open((events) => this.act((now) => events.forEach((event) => this.#dispatch(event, now))));
    this.#running = true;
    this.act(() => this.push(first));
    return ending;
  }

  /** Makes a change from outside the scheduler, and shows it. */
  act(change?: (now: number) => void): void {
    if (this.#running) this.#scheduler.act(change && ((now) => this.#guard(() => change(now))));
  }

  push(screen: Screen): void {
    this.#stack.push(screen);
  }

  /** Pushes a screen that the player did not ask for, and so will be pressing keys, perhaps the `likely` ones. */
  pushUnasked(screen: Screen, likely: readonly string[] = []): void {
    this.#staleKeys.guard(this.now, likely);
    this.push(screen);
  }

  /** Settles once the screens that were closed have finished, and so have saved what they had. */
  get closings(): Promise<unknown> {
    return this.#closings;
  }

  /** Keeps the stack from ending before something has been put away. A failure is shown, or ends it. */
  waitFor(closing: Promise<void>): void {
    const reported = closing.catch((error) => {
      if (this.#ended) this.#lateFailure ??= { code: 1, error };
      else this.act(() => this.report(error));
    });
    this.#closings = this.#closings.then(() => reported);
  }

  /** Closes a screen and all that lie over it. */
  close(screen: Screen): void {
    while (this.#stack.includes(screen)) {
      const top = this.#stack.pop()!;
      if (top === this.#active) this.#active = undefined;
      const closing = top.close?.();
      if (closing) this.waitFor(closing);
    }
  }

  /** Closes a screen and all over it, and puts another in its place. Without `old`, all screens close. */
  replace(old: Screen | undefined, screen: Screen): void {
    this.close(old ?? this.#stack[0]);
    this.push(screen);
  }

  /** Does something that may fail without harm to the screens that are open. */
  attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.report(error);
    }
  }

  /**
   * Goes on with something that loads in the background. A failure is shown in a dialog. A screen or a match
   * that arrives after the end is closed, since it may hold a run's lock and a sandbox.
   */
  after<Value>(loading: Promise<Value>, use: (value: Value) => void): void {
    this.#loads++;
    loading.then(
      (value) => {
        if (this.#ended) closeUnused(value).catch(() => {});
        else this.#afterLoading(() => this.attempt(() => use(value)));
      },
      (error) => this.#afterLoading(() => this.report(error)),
    );
  }

  /** Like `after`, but input waits until it is done. */
  await<Value>(loading: Promise<Value>, use: (value: Value) => void): void {
    const release = this.holdInput();
    this.after(loading, use);
    loading.then(release, release);
  }

  /** Keeps input from the screens until the function that it returns is called, once. */
  holdInput(): () => void {
    this.#holds++;
    return () =>
      this.act((now) => {
        this.#holds--;
        while (this.#holds === 0 && this.#typedAhead.length > 0) {
          this.#dispatch(this.#typedAhead.shift()!, now);
        }
      });
  }

  /** Shows a failure in a dialog. Anything else is a crash. */
  report(error: unknown): void {
    if (!(error instanceof Failure) || (error instanceof GameFault && error.stuck)) {
      this.end({ code: 1, error });
    } else this.pushUnasked(messageDialog(this, error));
  }

  end(ending: Ending): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#scheduler.stop();
    this.#closeQuietly(this.#stack[0]);
    Promise.all([this.terminal.close(), this.#closings]).then(() =>
      this.#finish(ending.code === 0 ? this.#lateFailure ?? ending : ending)
    );
  }

  get #top(): Screen | undefined {
    return this.#stack.at(-1);
  }

  get #scene(): Scene {
    return Object.assign({}, ...this.#stack.map((screen) => screen.scene?.()));
  }

  #afterLoading(change: () => void): void {
    this.#loads--;
    this.terminal.repaintAfterLoading();
    this.act(change);
  }

  #dispatch(event: TerminalEvent, now: number): void {
    const key = event.type === "key" && event.phase !== "release" ? event.key : undefined;
    if (this.#ended || event.type === "changed") return;
    if (event.type === "ended") return this.end({ code: event.code });
    if (key === "ctrl+c") return this.end({ code: INTERRUPT_CODE });
    if (key === "ctrl+l") return this.terminal.invalidate();
    if (key === "ctrl+z" || event.type === "continued") {
      this.#guard(() => this.#top?.interrupt?.());
      if (key) this.terminal.suspend();
    } else if (this.#holds > 0) {
      if (this.#typedAhead.length < MAX_TYPED_AHEAD) this.#typedAhead.push(event);
    } else if (this.#compositor.tooSmall) {
      if (menuKey(key, this.preset) === "q") this.end({ code: 0 });
    } else if (this.#staleKeys.admits(event, now)) {
      const click = this.#compositor.clickAt(event, this.#top);
      this.#guard(() => click ? click() : this.#top?.handle(event, now));
    }
  }

  #present(now: number): Promise<void> | undefined {
    // A screen that fails to draw is closed, and then what is left gets its turn.
    while (!this.#ended) {
      const frame = this.#guard(() => {
        if (!this.#compositor.fits(this.#stack, this.terminal.size)) this.#top!.interrupt?.();
        this.#settle();
        if (!this.#ended) this.terminal.showScene(() => this.#scene);
        return { cells: this.#compositor.compose(this.#stack, this.terminal.size, this.look, now) };
      });
      if (frame) return frame.cells && this.terminal.show(frame.cells, this.#loads > 0);
    }
    return undefined;
  }

  /** Runs a screen's code, then tells screens of any change to the stack. */
  #guard<Result>(action: () => Result): Result | undefined {
    if (this.#ended) return undefined;
    try {
      const result = action();
      this.#settle();
      return result;
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  #settle(): void {
    while (this.#active !== this.#top && !this.#ended) {
      this.#active?.deactivate?.();
      this.#active = this.#top;
      this.#active?.activate?.(this.now);
    }
    if (!this.#top) this.end({ code: 0 });
  }

  #fail(error: unknown): void {
    const culprit = this.#stack.findLast((screen) => !screen.overlay);
    const recoverable = error instanceof Failure && !(error instanceof GameFault && error.stuck);
    if (!recoverable || !culprit || (culprit === this.#stack[0] && !this.onFailure)) {
      return this.end({ code: 1, error });
    }
    this.#closeQuietly(culprit);
    this.#guard(() => this.onFailure ? this.onFailure(error) : this.report(error));
  }

  #closeQuietly(screen: Screen): void {
    while (this.#stack.includes(screen)) {
      try {
        this.close(screen);
      } catch {
        // A game that has failed once may fail again as it is put away. The first failure is the one to tell.
      }
    }
  }
}
