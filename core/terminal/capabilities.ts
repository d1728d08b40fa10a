import type { ColorMode, ThemeName } from "../base/appearance.ts";
import type { Environment } from "./connection.ts";

/** What the player's settings and flags ask for. */
export interface Preferences {
  theme: ThemeName;
  color: ColorMode;
  ascii: boolean | "auto";
}

/** What preferences come to on one terminal. */
export interface Appearance {
  theme: ThemeName;
  colors: number;
  ascii: boolean;
}

export const TRUECOLOR = 1 << 24;
const COLOR_COUNTS = { truecolor: TRUECOLOR, 256: 256, 16: 16, none: 0 };

export function colorCount(mode: ColorMode, env: Environment): number {
  if (mode !== "auto") return COLOR_COUNTS[mode];
  const term = env("TERM") ?? "";
  if (env("NO_COLOR") || /^(dumb|vt\d+)|-(m|mono)$/.test(term)) return 0;
  if (/^(truecolor|24bit)$/i.test(env("COLORTERM") ?? "") || env("WT_SESSION")) return TRUECOLOR;
  if (/direct|truecolor|kitty|ghostty|alacritty|wezterm|^foot/.test(term)) return TRUECOLOR;
  return term.includes("256") ? 256 : 16;
}

/** Whether the locale says that the terminal is not UTF-8. With no locale at all it most likely is. */
export function needsAscii(env: Environment): boolean {
  const locale = env("LC_ALL") || env("LC_CTYPE") || env("LANG");
  return Boolean(locale) && !/utf-?8/i.test(locale!);
}

/** The background that `COLORFGBG` names, for terminals that do not answer when asked. */
export function backgroundHint(env: Environment): number | undefined {
  const index = /;(\d+)$/.exec(env("COLORFGBG") ?? "")?.[1];
  if (index === undefined) return undefined;
  return index === "7" || Number(index) > 8 ? 0xffffff : 0;
}

export function appearanceFor({ theme, color, ascii }: Preferences, env: Environment): Appearance {
  return { theme, colors: colorCount(color, env), ascii: ascii === "auto" ? needsAscii(env) : ascii };
}
