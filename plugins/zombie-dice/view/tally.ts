// This turn's brains and shotguns, in three sizes.
import type { Canvas, Look, Rect, Style } from "ttycade/sdk";
import { COLORS, colorsOf, countOf, type Face, FATAL_SHOTGUNS, type Pile } from "../dice.ts";
import { dieWidth, drawChip, drawDie, inkOf, SMALL } from "./die.ts";
import { isStale, type Scene } from "./scene.ts";

const CHIP_PITCH = 4;
const DIE_PITCH = dieWidth(SMALL) + 1;
/** The rows that the tally takes when it shows the dice themselves. */
export const TALL_TALLY = SMALL + 2;

function brainLabel({ ending, turn }: Scene): [string, Style] {
  if (ending === "bust") return [`Lost ${turn.brains}`, { fg: "muted" }];
  return [`${ending ? "Banked" : "Brains"} ${turn.brains}`, { fg: "pink", bold: true }];
}

function shotgunStyle({ turn }: Scene): Style {
  return turn.shotguns.length >= FATAL_SHOTGUNS - 1 ? { fg: "bad", bold: true } : { fg: "muted", bold: true };
}

/** Dice side by side, as large as fits. Shotguns are followed by the places that are still empty. */
function drawPile(canvas: Canvas, look: Look, area: Rect, pile: Pile, face: Face, faded: boolean): void {
  const pictured = area.height >= SMALL && pile.length * DIE_PITCH <= area.width + 1;
  const pitch = pictured
    ? DIE_PITCH
    : pile.length * CHIP_PITCH <= area.width + 1
    ? CHIP_PITCH
    : CHIP_PITCH - 1;
  const shelf = canvas.region(area);
  const place = (at: number): Rect => ({ x: at * pitch, y: 0, width: dieWidth(SMALL), height: SMALL });
  colorsOf(pile).forEach((color, at) => {
    if (pictured) {
      drawDie(shelf, look, place(at), { color, face }, { faded });
      shelf.text(at * pitch + SMALL, SMALL, color, { fg: inkOf(color) });
    } else drawChip(shelf, at * pitch, area.height >> 1, color, faded);
  });
  for (let at = pile.length; face === "shotgun" && at < FATAL_SHOTGUNS; at++) {
    if (pictured) shelf.box(place(at), { fg: "faint" });
    else shelf.text(at * pitch, 0, "[ ]", { fg: "faint" });
  }
}

/** Brains on the left and shotguns on the right, in one row or in `TALL_TALLY`. */
export function drawTally(canvas: Canvas, look: Look, scene: Scene, area: Rect): void {
  const { brains, brainDice, shotguns } = scene.turn;
  const tall = area.height === TALL_TALLY;
  const faded = isStale(scene);
  const rackWidth = FATAL_SHOTGUNS * (tall ? DIE_PITCH : CHIP_PITCH) - 1;
  const rackX = area.x + area.width - rackWidth;
  const shotgunLabel = `Shotguns ${shotguns.length}`;
  const shotgunX = tall ? rackX : rackX - shotgunLabel.length - 2;
  canvas.text(shotgunX, area.y, shotgunLabel, shotgunStyle(scene));
  let afterLabel = canvas.text(area.x, area.y, ...brainLabel(scene));
  const returned = brains - brainDice.length;
  if (returned > 0) afterLabel = canvas.text(afterLabel, area.y, ` (${returned} put back)`, { fg: "muted" });

  const shelf = tall ? { y: area.y + 1, height: SMALL + 1 } : { y: area.y, height: 1 };
  const brainX = tall ? area.x : afterLabel + 2;
  const brainShelf = { ...shelf, x: brainX, width: shotgunX - brainX - 2 };
  drawPile(canvas, look, brainShelf, brainDice, "brain", faded || scene.ending === "bust");
  const rack = { ...shelf, x: rackX, width: rackWidth };
  drawPile(canvas, look, rack, shotguns.slice(0, FATAL_SHOTGUNS), "shotgun", faded);
}

/** The tally and the cup in one line, for a window with no room for a table. */
export function drawTallyLine(canvas: Canvas, scene: Scene, y: number): void {
  const { shotguns, cup } = scene.turn;
  const parts: [string, Style][] = [
    brainLabel(scene),
    [`  Shotguns ${shotguns.length}/${FATAL_SHOTGUNS}`, shotgunStyle(scene)],
  ];
  if (scene.table.rules === "official") {
    parts.push(["  Cup", { fg: "muted" }]);
    for (const color of COLORS) parts.push([` ${countOf(cup, color)}${color}`, { fg: inkOf(color) }]);
  }
  let x = (canvas.width - parts.reduce((width, [text]) => width + text.length, 0)) >> 1;
  for (const [text, style] of parts) x = canvas.text(x, y, text, style);
}
