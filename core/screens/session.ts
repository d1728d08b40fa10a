import type { Player } from "../arcade/player.ts";
import type { Clock } from "../base/clock.ts";
import type { Settings } from "../store/settings/settings.ts";
import { colorCount, type Environment, needsAscii } from "../terminal/capabilities.ts";
import type { Appearance, Terminal } from "../terminal/terminal.ts";
import { ScreenStack } from "../ui/screen_stack.ts";

/** Settings that flags have overridden for one session. */
export type Overrides = Partial<Pick<Settings, "theme" | "color" | "ascii" | "reducedMotion">>;

export interface Surroundings {
  terminal: Terminal;
  clock: Clock;
  env: Environment;
}

export function appearanceFor(settings: Settings, overrides: Overrides, env: Environment): Appearance {
  const { theme, color, ascii } = { ...settings, ...overrides };
  return { theme, colors: colorCount(color, env), ascii: ascii === "auto" ? needsAscii(env) : ascii };
}

/** One player's screens on one terminal. */
export class Session extends ScreenStack {
  readonly player: Player;
  readonly overrides: Overrides;
  /** What to leave in the shell afterwards. */
  farewell: string[] = [];
  readonly #env: Environment;

  constructor(player: Player, { terminal, clock, env }: Surroundings, overrides: Overrides = {}) {
    super(terminal, clock);
    this.player = player;
    this.overrides = overrides;
    this.#env = env;
    this.applySettings();
  }

  applySettings(): void {
    const { settings } = this.player;
    const appearance = appearanceFor(settings, this.overrides, this.#env);
    const reducedMotion = this.overrides.reducedMotion ?? settings.reducedMotion;
    this.look = { ascii: appearance.ascii, colors: appearance.colors, reducedMotion };
    this.preset = settings.preset;
    this.terminal.setAppearance(appearance);
  }
}
