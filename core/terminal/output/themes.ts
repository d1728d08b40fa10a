import type { ThemeName } from "../../base/appearance.ts";
import type { Role } from "../../sdk/color.ts";

export interface Theme {
  /** Each role's colour as 0xRRGGBB. */
  readonly rgb: Readonly<Record<Role, number>>;
  readonly light: boolean;
  /** The terminal's background is unknown, and shades are mixed as if it were dark. */
  readonly guessed?: boolean;
  /** `text` and `background` are left to the terminal's own colours. */
  readonly inherits: boolean;
}

// deno-fmt-ignore
const DARK = {
  text: 0xdde3ee, background: 0x101216, surface: 0x222733, faint: 0x4d566b, muted: 0x939db3,
  accent: 0x5fd7ff, good: 0x6fdc8c, warn: 0xffcb5c, bad: 0xff6b6b,
  red: 0xff6b6b, orange: 0xffa057, yellow: 0xffd75f, green: 0x6fdc8c, cyan: 0x5fe0d7, blue: 0x6caeff,
  purple: 0xbd93ff, pink: 0xff87c3,
};

// deno-fmt-ignore
const LIGHT = {
  text: 0x252a34, background: 0xfbfaf6, surface: 0xe7e5dd, faint: 0xa6a8ad, muted: 0x5f6673,
  accent: 0x0b68b8, good: 0x187a35, warn: 0x946000, bad: 0xc62833,
  red: 0xc62833, orange: 0xb34d00, yellow: 0x8a6a00, green: 0x187a35, cyan: 0x00757a, blue: 0x1f5fd0,
  purple: 0x7a3fc9, pink: 0xbd2a7c,
};

// deno-fmt-ignore
const HIGH_CONTRAST = {
  text: 0xffffff, background: 0x000000, surface: 0x262626, faint: 0x9e9e9e, muted: 0xdadada,
  accent: 0x00ffff, good: 0x5fff5f, warn: 0xffff00, bad: 0xff8787,
  red: 0xff8787, orange: 0xffaf00, yellow: 0xffff00, green: 0x5fff5f, cyan: 0x00ffff, blue: 0x87d7ff,
  purple: 0xd7afff, pink: 0xffafd7,
};

// Middle tones that read on black and on white, for a terminal that does not say which it is.
// deno-fmt-ignore
const EITHER = {
  text: 0xdde3ee, background: 0x1c1f26, surface: 0x2a2f3b, faint: 0x687082, muted: 0x848c9c,
  accent: 0x1a9ae0, good: 0x25a84c, warn: 0xc48500, bad: 0xf74f55,
  red: 0xf74f55, orange: 0xeb6f17, yellow: 0xb88e00, green: 0x25a84c, cyan: 0x0aa3a3, blue: 0x4590ff,
  purple: 0xa877fa, pink: 0xf056a8,
};

export function blend(from: number, to: number, share: number): number {
  const part = (shift: number): number =>
    Math.round((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share) << shift;
  return part(16) | part(8) | part(0);
}

function isLight(rgb: number): boolean {
  return 0.299 * (rgb >> 16) + 0.587 * (rgb >> 8 & 255) + 0.114 * (rgb & 255) > 128;
}

/** `background` is the terminal's own, if it is known. Only `auto` heeds it. */
export function themeFor(name: ThemeName, background?: number): Theme {
  if (name !== "auto") {
    return {
      rgb: { dark: DARK, light: LIGHT, "high-contrast": HIGH_CONTRAST }[name],
      light: name === "light",
      inherits: false,
    };
  }
  if (background === undefined) {
    return { rgb: EITHER, light: false, guessed: true, inherits: true };
  }
  const light = isLight(background);
  const base = light ? LIGHT : DARK;
  const rgb = { ...base, background, surface: blend(background, base.text, 0.09) };
  return { rgb, light, inherits: true };
}
