import type { ColorMode, ThemeName } from "../base/appearance.ts";
import type { Environment } from "./connection.ts";
import type { GlyphSet } from "./output/glyph_sets.ts";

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
  /** Whether games should draw with ASCII, because the terminal lacks some glyphs or all. */
  ascii: boolean;
}

export const TRUECOLOR = 1 << 24;
const COLOR_COUNTS = { truecolor: TRUECOLOR, 256: 256, 16: 16, none: 0 };

export function colorCount(mode: ColorMode, env: Environment): number {
  if (mode !== "auto") return COLOR_COUNTS[mode];
  const term = env("TERM") ?? "";
  if (env("NO_COLOR") || /^(dumb|vt\d+)|-(m|mono)$/.test(term)) return 0;
  const truecolor = /^(truecolor|24bit)$/i.test(env("COLORTERM") ?? "") || env("WT_SESSION") ||
    /direct|truecolor|kitty|ghostty|alacritty|wezterm|^foot/.test(term);
  // GNU screen hands on the variables of the terminal around it, but not its 24-bit colour.
  const inScreen = env("STY") || (term.startsWith("screen") && !env("TMUX"));
  if (truecolor) return inScreen ? 256 : TRUECOLOR;
  return term.includes("256") ? 256 : 16;
}

/**
 * The glyphs that a terminal can show. `wide` is whether it was seen to give ambiguous glyphs two columns; until
 * that is known, a Chinese, Japanese or Korean locale is taken to mean that it does.
 */
export function glyphSet(ascii: Preferences["ascii"], env: Environment, wide?: boolean): GlyphSet {
  if (ascii !== "auto") return ascii ? "ascii" : "unicode";
  const locale = env("LC_ALL") || env("LC_CTYPE") || env("LANG");
  // With no locale at all, the terminal most likely is UTF-8.
  if (locale && !/utf-?8/i.test(locale)) return "ascii";
  if (/^(screen\.)?linux/.test(env("TERM") ?? "")) return "console";
  return wide ?? /^(ja|ko|zh)[_.]/.test(locale ?? "") ? "unambiguous" : "unicode";
}

/** The background that `COLORFGBG` names, for terminals that do not answer when asked. */
export function backgroundHint(env: Environment): number | undefined {
  const index = /;(\d+)$/.exec(env("COLORFGBG") ?? "")?.[1];
  if (index === undefined) return undefined;
  return index === "7" || Number(index) > 8 ? 0xffffff : 0;
}

export function appearanceFor(
  { theme, color, ascii }: Preferences,
  env: Environment,
  wide?: boolean,
): Appearance {
  return { theme, colors: colorCount(color, env), ascii: glyphSet(ascii, env, wide) !== "unicode" };
}
