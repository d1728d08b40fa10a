// The three dice of a roll: in the air, or at rest over their names.
import { type Canvas, clamp, type Look, type Point } from "ttycade/sdk";
import { COLOR_NAMES, type Die, FACES, HAND_SIZE } from "../dice.ts";
import { dieWidth, drawDie, FLAT, inkOf, LARGE } from "./die.ts";
import { isStale, type Scene } from "./scene.ts";

const QUARTER_TURNS = 4;
/** Shown before the first roll of the game, with what each face does. */
const SAMPLES: readonly Die[] = [
  { color: "G", face: "brain" },
  { color: "Y", face: "runner" },
  { color: "R", face: "shotgun" },
];
const LEGEND = {
  long: ["brains score", "runners roll on", "3 shotguns bust"],
  short: ["scores", "rolls on", "3 bust"],
};

function gapOf(height: number): number {
  return height >= LARGE ? 2 * height / LARGE : height === FLAT ? 2 : 3;
}

export function handWidth(height: number): number {
  return HAND_SIZE * (dieWidth(height) + gapOf(height)) - gapOf(height);
}

/** The rows that the dice and their names take. */
export function handHeight(height: number): number {
  return height === FLAT ? height : height + 1;
}

function nameOf({ turn, tumble }: Scene, slot: number, long: boolean): string {
  if (turn.dice.length === 0) return LEGEND[long ? "long" : "short"][slot];
  const { color, face } = turn.dice[slot];
  if (tumble !== undefined) return COLOR_NAMES[color];
  return `${long ? COLOR_NAMES[color] : color} ${face}`;
}

/** New dice roll in from the column `source`; runners hop where they are. */
export function drawHand(
  canvas: Canvas,
  look: Look,
  scene: Scene,
  at: Point,
  height: number,
  source: number,
): void {
  const { turn, tumble = 1 } = scene;
  const width = dieWidth(height);
  const faded = isStale(scene);
  (turn.dice.length > 0 ? turn.dice : SAMPLES).forEach((die, slot) => {
    const home = at.x + slot * (width + gapOf(height));
    if (height > FLAT) {
      const style = { fg: inkOf(die.color), bold: !faded, align: "center" } as const;
      canvas.text(home + (width >> 1), at.y + height, nameOf(scene, slot, height >= LARGE), style);
    }
    // The dice stop one after another, from the left.
    const left = 1 - clamp(tumble / (0.7 + 0.15 * slot), 0, 1);
    const x = slot < turn.runners.length ? home : home + Math.round((source - home) * left ** 3);
    const hop = height < LARGE ? 0 : Math.round(Math.abs(Math.sin(left * 3 * Math.PI)) * left * height / 5);
    const turns = QUARTER_TURNS * left ** 1.5;
    const faceAt = (count: number): Die["face"] =>
      count === 0 ? die.face : FACES[die.color][(2 * count + slot + turn.rolls) % FACES[die.color].length];
    const whole = Math.floor(turns);
    const leaving = turns > 0 ? { face: faceAt(whole + 1), share: turns - whole } : undefined;
    drawDie(canvas, look, { x, y: at.y - hop, width, height }, { ...die, face: faceAt(whole) }, {
      faded,
      leaving,
    });
  });
}
