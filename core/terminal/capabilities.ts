import type { ColorMode } from "../base/appearance.ts";

export type Environment = (name: string) => string | undefined;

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

/** Why a full screen cannot be shown, if it cannot. */
export function screenObstacle(env: Environment): string | undefined {
  if (!Deno.stdin.isTerminal()) return "Standard input is not a terminal";
  if (!Deno.stdout.isTerminal()) return "Standard output is not a terminal";
  return env("TERM") === "dumb" ? "This terminal (TERM=dumb) cannot move its cursor" : undefined;
}
