import type { Player, Settings } from "../arcade/player.ts";
import { Failure } from "../base/errors.ts";
import type { Clock } from "../base/time/clock.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { Screen } from "../ui/screen.ts";
import { ScreenStack } from "../ui/screen_stack.ts";

/** Settings that flags have overridden for one session. */
export type Overrides = Partial<Pick<Settings, "theme" | "color" | "ascii" | "reducedMotion">>;

export interface Surroundings {
  terminal: Terminal;
  clock: Clock;
}

/** One player's screens on one terminal. */
export class Session extends ScreenStack {
  readonly player: Player;
  readonly overrides: Overrides;
  /** What to leave in the shell afterwards. */
  farewell: string[] = [];

  constructor(player: Player, { terminal, clock }: Surroundings, overrides: Overrides = {}) {
    super(terminal, clock);
    this.player = player;
    this.overrides = overrides;
    this.applySettings();
  }

  applySettings(): void {
    const settings = { ...this.player.settings, ...this.overrides };
    this.reducedMotion = settings.reducedMotion;
    this.preset = settings.preset;
    this.terminal.setPreferences(settings);
  }

  /** Shows a screen once it has loaded, on top or in place of another. Input waits until then. */
  show(loading: Promise<Screen>, inPlaceOf?: Screen): void {
    this.await(loading, (screen) => inPlaceOf ? this.replace(inPlaceOf, screen) : this.push(screen));
  }

  /**
   * For what a screen reads again whenever it comes to the top. It waits until the screens that were closed have
   * saved. A failure is returned and not thrown, since closing its dialog would bring it about again.
   */
  reread<Value>(read: () => Promise<Value>): Promise<Value | Failure> {
    return this.closings.then(read).catch((error) =>
      error instanceof Failure ? error : Promise.reject(error)
    );
  }
}
