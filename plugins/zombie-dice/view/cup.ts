import { type Canvas, type Look, mix, type Point, type Size } from "ttycade/sdk";
import { ALL_DICE, COLORS, countOf } from "../dice.ts";
import { drawChip, inkOf } from "./die.ts";
import { isStale, type Scene } from "./scene.ts";

const LEATHER = { fg: mix("orange", "background", 0.25) };

/** The left end, the filling and the right end of each row that is not a plain side. */
const OUTLINES = {
  lines: { brim: ["╭", "─", "╮"], lip: ["╰┬", "─", "┬╯"], bend: ["╰╮", " ", "╭╯"], base: ["╰", "─", "╯"] },
  ascii: { brim: [" ", "_", " "], lip: ["(", "_", ")"], bend: [" \\", " ", "/ "], base: ["\\", "_", "/"] },
};

export function cupSize(scale: number): Size {
  return scale === 1 ? { width: 17, height: 9 } : { width: 29, height: 15 };
}

/** A row for each colour, with a dot for each die that is out. The cup narrows as the rows shorten. */
export function drawCup(canvas: Canvas, look: Look, scene: Scene, { x, y }: Point, scale: number): void {
  const { cup } = scene.turn;
  const { width, height } = cupSize(scale);
  const large = scale > 1;
  const middle = x + (width >> 1);
  const waist = (height >> 1) - 1;
  const line = (row: number, inset: number, [left, fill, right]: string[]): void => {
    const inner = fill.repeat(width - 2 * inset - left.length - right.length);
    canvas.text(x + inset, y + row, left + inner + right, LEATHER);
  };
  const { brim, lip, bend, base } = OUTLINES[look.ascii ? "ascii" : "lines"];
  line(0, 0, brim);
  line(1, 0, lip);
  for (let row = 2; row < height - 2; row++) line(row, row < waist ? 1 : 2, ["│", " ", "│"]);
  line(waist, 1, bend);
  line(height - 2, 2, base);
  canvas.text(middle, y + height - 1, `${cup.length} in the cup`, { fg: "muted", align: "center" });

  const faded = isStale(scene) && scene.ending !== undefined;
  const pitch = large ? 4 : 2;
  COLORS.forEach((color, tier) => {
    const row = y + (large ? 4 + 3 * tier : 2 + 2 * tier);
    const places = countOf(ALL_DICE, color);
    for (let place = 0; place < places; place++) {
      const column = middle + pitch * (place - (places - 1) / 2);
      if (place >= countOf(cup, color)) canvas.text(column, row, "·", { fg: "faint" });
      else if (large) drawChip(canvas, column - 1, row, color, faded);
      else canvas.text(column, row, color, { fg: inkOf(color, faded), inverse: true });
    }
  });
}
