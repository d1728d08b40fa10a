// What a careless or hostile player might come up with.
import type { Manifest, OptionSpec } from "../../engine/game/manifest.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import { CELL_WORDS, type CellBuffer } from "../../sdk/cells.ts";
import type { Point } from "../../sdk/grid.ts";
import type { Random } from "../../sdk/random.ts";
import type { Input, Json } from "../../sdk/values.ts";

const LETTERS = [..."etaoinshrdlucmfwypvbgkqjxz"];
const CHARACTERS = [...LETTERS, ...LETTERS, ...'AZ0123456789 .,-?\\"é漢😀'];
// deno-fmt-ignore
export const JUNK: readonly Json[] = [
  "", "junk", "constructor", "__proto__", 0, -1, 0.5, 1e9, true, false, [], [-1, 1e9], {}, { junk: 1 },
];

function between(random: Random, least: number, most: number): number {
  return least + random.int(most - least + 1);
}

function randomOption(spec: OptionSpec, random: Random): string | undefined {
  switch (spec.type) {
    case "flag":
      return random.pick(["yes", "no"]);
    case "choice":
      return random.pick(spec.choices);
    case "number":
      return String(random.pick([spec.min, spec.default, spec.max]));
    case "size":
      return [0, 1].map((axis) => between(random, spec.min[axis], spec.standard[axis])).join("x");
    case "seats":
      return Array.from({ length: between(random, spec.min, spec.max) }, (_, at) => `P${at + 1}`).join(",");
    default:
      return undefined;
  }
}

/** Some of a game's options, as they would be typed. */
export function randomOptions({ options = {} }: Manifest, random: Random): TypedOptions {
  return Object.fromEntries(
    Object.entries(options).flatMap(([name, spec]) => {
      const text = random.chance(0.5) ? randomOption(spec, random) : undefined;
      return text === undefined ? [] : [[name, text]];
    }),
  );
}

/** A player's best score: none, or any number. */
export function randomBest(random: Random): number | undefined {
  return random.pick([undefined, 0, -3, 2.5, 12, 123_456_789]);
}

/** A cell of the picture, more often than not one with something in it. */
function randomPoint({ words, width, height }: CellBuffer, random: Random): Point {
  let cell = 0;
  for (let tries = 0; tries < 12; tries++) {
    cell = random.int(width * height);
    if (words[cell * CELL_WORDS] !== 0 || words[cell * CELL_WORDS + 3] !== 0) break;
  }
  return { x: cell % width, y: Math.floor(cell / width) };
}

/** The inputs of one gesture: a key, a character, a click or a drag. */
export function randomGesture(
  manifest: Manifest,
  picture: CellBuffer,
  typing: boolean,
  random: Random,
): Input[] {
  const actions = Object.keys(manifest.actions);
  if (typing && random.chance(0.7)) return [{ type: "text", text: random.pick(CHARACTERS) }];
  if (actions.length > 0 && random.chance(0.85)) {
    const action = random.pick(actions);
    const release = manifest.actions[action].held && random.chance(0.5);
    if (release) return [{ type: "release", action, held: [] }];
    return [{
      type: "action",
      action,
      held: manifest.actions[action].held ? [action] : [],
      skipped: random.chance(0.1),
    }];
  }
  const button = random.pick(["left", "left", "left", "right", "middle"] as const);
  const from = randomPoint(picture, random);
  const to = random.chance(0.3) ? randomPoint(picture, random) : from;
  return [
    { type: "pointer", phase: "down", button, ...from },
    ...to === from ? [] : [{ type: "pointer", phase: "drag", button, ...to } as const],
    { type: "pointer", phase: "up", button, ...to },
  ];
}

/** Nonsense, or real data such as a move with nonsense in one part of it. */
export function junkLike(real: Json | undefined, random: Random): Json {
  if (typeof real !== "object" || real === null || random.chance(0.25)) return random.pick(JUNK);
  const keys = Object.keys(real);
  if (keys.length === 0) return random.pick(JUNK);
  const copy = (Array.isArray(real) ? [...real] : { ...real }) as Record<string, Json>;
  const key = random.pick(keys);
  copy[key] = random.chance(0.1) ? null : junkLike(copy[key], random);
  return copy;
}
