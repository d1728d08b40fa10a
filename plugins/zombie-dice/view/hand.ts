// The three dice of a roll: in the air, or at rest over their names.
import { type Canvas, clamp, type Look, type Point } from "ttycade/sdk";
import { COLOR_NAMES, type Die, type Face, FACES, HAND_SIZE } from "../dice.ts";
import { dieWidth, drawDie, FLAT, inkOf, LARGE } from "./die.ts";
import { isStale, type Scene } from "./scene.ts";

const QUARTER_TURNS = 4;
/** Shown before the first roll of the game, with what each face does. */
const SAMPLES: readonly Die[] = [
  { color: "R", face: "shotgun" },
  { color: "Y", face: "runner" },
  { color: "G", face: "brain" },
];
const LEGEND = {
  long: ["3 shotguns bust", "runners roll on", "brains score"],
  short: ["3 bust", "rolls on", "scores"],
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

/** New dice roll in from beyond the canvas's left edge. Runners lie on the right, and hop where they are. */
export function drawHand(canvas: Canvas, look: Look, scene: Scene, at: Point, height: number): void {
  const { turn, tumble = 1 } = scene;
  const width = dieWidth(height);
  const pitch = width + gapOf(height);
  const faded = isStale(scene);
  const kept = turn.runners.length;
  const distance = at.x + (HAND_SIZE - kept) * pitch;
  (turn.dice.length > 0 ? turn.dice : SAMPLES).forEach((die, slot) => {
    const home = at.x + (HAND_SIZE - 1 - slot) * pitch;
    // The die in front stops first, so none runs into another.
    const remaining = 1 - clamp(tumble / (0.7 + 0.15 * slot), 0, 1);
    const x = slot < kept ? home : home - Math.round(distance * remaining ** 2.5);
    const bounce = Math.abs(Math.sin(remaining * 3 * Math.PI)) * remaining;
    const y = at.y - (height < LARGE ? 0 : Math.round(bounce * height / 6));
    const turns = QUARTER_TURNS * remaining ** 1.5;
    const whole = Math.floor(turns);
    const faces = FACES[die.color];
    const faceAt = (early: number): Face =>
      early === 0 ? die.face : faces[(2 * early + slot + turn.rolls) % faces.length];
    const leaving = turns > 0 ? { face: faceAt(whole + 1), share: turns - whole } : undefined;
    drawDie(canvas, look, { x, y, width, height }, { ...die, face: faceAt(whole) }, { faded, leaving });
    if (height === FLAT) return;
    // Of sixteen colours, yellow is too pale for words on a light background.
    const fg = look.colors > 16 ? inkOf(die.color) : "text";
    const style = { fg, bold: !faded, align: "center" } as const;
    canvas.text(x + (width >> 1), at.y + height, nameOf(scene, slot, height >= LARGE), style);
  });
}
