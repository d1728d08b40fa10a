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

/** The colour `share` (0 to 1) of the way from one role to another: for shades and fades in any theme. */
export function mix(from: Role, to: Role, share: number): Color {
  const step = Math.round(share * MIX_STEPS);
  if (!(step > 0)) return from;
  return step >= MIX_STEPS ? to : ROLE_TAG | roleIndex(from) | roleIndex(to) << 5 | step << 10;
}

export function encodeColor(color: Color): number {
  return typeof color === "number" ? color : ROLE_TAG | roleIndex(color);
}
