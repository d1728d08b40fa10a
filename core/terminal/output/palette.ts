import { MIX_STEPS, RGB_TAG, type Role, ROLE_TAG, ROLES } from "../../sdk/color.ts";
import { TRUECOLOR } from "../capabilities.ts";
import { blend, type Theme } from "./themes.ts";

// An ink is a colour that the terminal has: 0 for its default, or a tag and a value.
export const INDEXED_TAG = 1 << 26;
/** Set on a foreground ink that must be dimmed to stand for a grey which the terminal lacks. */
export const DIMMED = 1 << 27;

const TEXT = ROLES.indexOf("text");
const BACKGROUND = ROLES.indexOf("background");

// Which of the sixteen basic colours stands for each hue. Plain red and blue are too dark on black.
// deno-fmt-ignore
const BASIC: Partial<Record<Role, number>> = {
  accent: 6, good: 2, warn: 3, bad: 9, red: 9, orange: 3, yellow: 3, green: 2, cyan: 6, blue: 12, purple: 5, pink: 5,
};
// Yellow cannot be read on white, and cyan barely.
const BASIC_ON_LIGHT = { ...BASIC, accent: 4, warn: 5, bad: 1, red: 1, orange: 1, yellow: 0, blue: 4 };

function cubeStep(value: number): number {
  return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40 | 0;
}

function cubeLevel(step: number): number {
  return step === 0 ? 0 : 55 + 40 * step;
}

/** The nearest of the 256-colour palette's cube and greys. The first sixteen vary, so they are not used. */
function nearest256(rgb: number): number {
  const red = rgb >> 16 & 255, green = rgb >> 8 & 255, blue = rgb & 255;
  // The cube's steps are coarse, and would give a nearly grey colour a strong tint.
  const tinted = Math.max(red, green, blue) - Math.min(red, green, blue) >= 40;
  const mean = (red + green + blue) / 3;
  const r = cubeStep(tinted ? red : mean),
    g = cubeStep(tinted ? green : mean),
    b = cubeStep(tinted ? blue : mean);
  const cubeError = (cubeLevel(r) - red) ** 2 + (cubeLevel(g) - green) ** 2 + (cubeLevel(b) - blue) ** 2;
  const grey = Math.max(0, Math.min(23, Math.round((mean - 8) / 10)));
  const level = 8 + 10 * grey;
  const greyError = (level - red) ** 2 + (level - green) ** 2 + (level - blue) ** 2;
  return greyError < cubeError ? 232 + grey : 16 + 36 * r + 6 * g + b;
}

/** Goes by hue rather than by distance, which would turn most soft colours grey. */
function nearest16(rgb: number): number {
  const red = rgb >> 16 & 255, green = rgb >> 8 & 255, blue = rgb & 255;
  const most = Math.max(red, green, blue), least = Math.min(red, green, blue);
  if (most - least < 40) return most < 56 ? 0 : most < 150 ? 8 : most < 225 ? 7 : 15;
  const middle = (most + least) / 2;
  return Number(red > middle) | Number(green > middle) << 1 | Number(blue > middle) << 2 |
    (most > 215 ? 8 : 0);
}

/** Turns the colours of cells into inks, for one theme on one terminal. */
export class Palette {
  /** Default text on a painted cell. The terminal's own colour may be as dark as the paint, if it is unknown. */
  readonly textOnPaint: number;
  readonly #theme: Theme;
  readonly #colors: number;
  /** The inks that have been needed, by role pair, share and side. A table of all would be 128 KB for each player. */
  readonly #roleInks = new Map<number, number>();

  constructor(theme: Theme, colors: number) {
    this.#theme = theme;
    this.#colors = colors;
    this.textOnPaint = theme.guessed && colors >= 256 ? this.#reduce(theme.rgb.text) : 0;
  }

  ink(color: number, background: boolean): number {
    if (color & RGB_TAG) return this.#reduce(color & 0xffffff);
    const code = color & ROLE_TAG ? color & 0x3fff : background ? BACKGROUND : TEXT;
    const key = background ? code | 1 << 14 : code;
    let ink = this.#roleInks.get(key);
    if (ink === undefined) this.#roleInks.set(key, ink = this.#roleInk(code, background));
    return ink;
  }

  #reduce(rgb: number): number {
    if (this.#colors === TRUECOLOR) return RGB_TAG | rgb;
    if (this.#colors === 0) return 0;
    return INDEXED_TAG | (this.#colors === 256 ? nearest256(rgb) : nearest16(rgb));
  }

  #roleInk(code: number, background: boolean): number {
    const { rgb, inherits } = this.#theme;
    const from = ROLES[code & 31] ?? "text";
    const to = ROLES[code >> 5 & 31] ?? "text";
    const share = (code >> 10) / MIX_STEPS;
    if (this.#colors < 256) return this.#basicInk(from, to, share, background);
    if (inherits && share === 0 && from === (background ? "background" : "text")) return 0;
    return this.#reduce(blend(rgb[from], rgb[to], share));
  }

  /** With sixteen colours or none, a blend is its larger part, and greys are dimmed text. */
  #basicInk(from: Role, to: Role, share: number, background: boolean): number {
    const { light, inherits } = this.#theme;
    const isPaper = (role: Role): boolean => role === "background" || role === "surface";
    const [major, minor] = share > 0.5 ? [to, from] : [from, to];
    // Text that fades into the background must stay visible, so it is dimmed instead.
    const fading = !background && share > 0 && isPaper(major) !== isPaper(minor);
    const role = fading && isPaper(major) ? minor : major;
    const dimmed = !background && (role === "muted" || role === "faint" || (fading && isPaper(major)))
      ? DIMMED
      : 0;
    if (this.#colors === 0) return dimmed;

    const hue = (light && !background ? BASIC_ON_LIGHT : BASIC)[role];
    if (hue !== undefined) return INDEXED_TAG | hue | dimmed;
    if (background && (role === "muted" || role === "faint")) return INDEXED_TAG | (light ? 7 : 8);
    if (isPaper(role) === background && inherits) return dimmed;
    return INDEXED_TAG | (isPaper(role) === light ? 15 : 0) | dimmed;
  }
}
