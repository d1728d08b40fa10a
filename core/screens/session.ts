import type { Player, Settings } from "../arcade/player.ts";
import type { Clock } from "../base/time/clock.ts";
import type { Terminal } from "../terminal/terminal.ts";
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
}
