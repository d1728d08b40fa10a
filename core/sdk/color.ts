/** Colours that each theme defines, so that they read well on dark, light and 16-colour terminals. */
// deno-fmt-ignore
export const ROLES = [
  "text", "background", "surface", "faint", "muted", "accent", "good", "warn", "bad",
  "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink",
] as const;

export type Role = typeof ROLES[number];

/** A theme role, or the result of `rgb` or `mix`. */
export type Color = Role | number;

// A cell stores a colour as one integer. Zero is the default: `text` in front, `background` behind.
/** Set on a colour whose low 24 bits are red, green and blue. */
export const RGB_TAG = 1 << 24;
/** Set on a colour that blends two roles: the first in bits 0-4, the second in 5-9, its share in 10-13. */
export const ROLE_TAG = 1 << 25;
export const MIX_STEPS = 16;

const ROLE_INDEX = new Map<unknown, number>(ROLES.map((role, index) => [role, index]));

function roleIndex(role: Role): number {
  const index = ROLE_INDEX.get(role);
  if (index === undefined) {
    throw new TypeError(`"${role}" is not a colour: use rgb(), mix() or one of ${ROLES.join(", ")}`);
  }
  return index;
}

function channel(value: number): number {
  return value > 255 ? 255 : value > 0 ? value | 0 : 0;
}

/** An exact colour, each part from 0 to 255. It does not follow the theme. */
export function rgb(red: number, green: number, blue: number): Color {
  return RGB_TAG | channel(red) << 16 | channel(green) << 8 | channel(blue);
}

function mixExact(from: number, to: number, share: number): Color {
  const rest = 1 - share;
  return RGB_TAG |
    ((from >> 16 & 255) * rest + (to >> 16 & 255) * share + 0.5) << 16 |
    ((from >> 8 & 255) * rest + (to >> 8 & 255) * share + 0.5) << 8 |
    (from & 255) * rest + (to & 255) * share + 0.5;
}

/**
 * The colour `share` (0 to 1) of the way from one role to another, for shades and fades in any theme, or from
 * one `rgb` colour to another.
 */
export function mix(from: Color, to: Color, share: number): Color {
  if (typeof from === "number" && typeof to === "number" && from & to & RGB_TAG) {
    return share >= 1 ? to : share > 0 ? mixExact(from, to, share) : from;
  }
  const step = Math.round(share * MIX_STEPS);
  if (!(step > 0)) return from;
  if (step >= MIX_STEPS) return to;
  if (typeof from === "number" || typeof to === "number") {
    throw new TypeError("mix takes two roles, or two colours from rgb()");
  }
  return ROLE_TAG | roleIndex(from) | roleIndex(to) << 5 | step << 10;
}

export function encodeColor(color: Color): number {
  return typeof color === "number" ? color : ROLE_TAG | roleIndex(color);
}
