// The rows of the table.
import { type Color, drawDie, drawDigits, hasShades, type Look, mix, type Role, truncate } from "ttycade/sdk";
import { type Bid, countsAs } from "../bids.ts";
import { diceText } from "../narration.ts";
import { CHIP, type DieSize, digitScale } from "./layout.ts";
import type { Reveal, Scene } from "./scene.ts";

const SEAT_COLORS: Role[] = ["cyan", "orange", "purple", "pink", "blue", "green"];

function drawBid({ canvas, look, layout }: Scene, y: number, die: DieSize, bid: Bid, color: Color): void {
  const x = layout.columns.bid;
  const middle = y + (die.height - 1 >> 1);
  const area = { x: 0, y, width: x - 3, height: die.height };
  drawDigits(canvas, look, area, String(bid.count), { color, align: "right", maxScale: digitScale(die) });
  canvas.text(x - 2, middle, "×", { fg: color });
  drawDie(canvas, look, { ...die, x, y }, bid.face, { color });
}

function drawName({ canvas, layout, view, own, reveal }: Scene, seat: number): void {
  const { y, die } = layout.rows[seat];
  const { name, dice } = view.players[seat];
  const left = reveal && reveal.loss === undefined ? reveal.hands[seat].length : dice;
  const x = layout.columns.name + 2;
  const top = y + Math.max(0, die.height - 2 >> 1);
  const active = !reveal && seat === view.turn;
  const fg = left === 0 ? "muted" : SEAT_COLORS[seat];
  if (active) canvas.text(x - 2, top, "▶", { fg, bold: true });
  canvas.text(x, top, truncate(name, layout.columns.dice - x - 1), {
    fg,
    bold: left > 0,
    underline: seat === own,
  });
  if (die.height > 1 && left > 0) canvas.text(x, top + 1, diceText(left), { fg: "muted" });
}

function drawHiddenHand({ canvas, look, layout, view, own }: Scene, seat: number): void {
  const { y, die } = layout.rows[seat];
  for (let at = 0; at < view.players[seat].dice; at++) {
    const area = { ...die, x: layout.columns.dice + at * die.step, y };
    const face = seat === own ? view.hand[at] : undefined;
    drawDie(canvas, look, area, face, { color: face ? "text" : cupColor(look, seat), target: face });
  }
}

function cupColor(look: Look, seat: number): Color {
  return mix(SEAT_COLORS[seat], "background", hasShades(look) ? 0.55 : 0);
}

/** The dice open one after another, and then those that count light up in turn. */
function drawOpenHands({ canvas, look, layout, view, own }: Scene, reveal: Reveal): void {
  const { hands, bid, opened, counted, loss, loser } = reveal;
  const total = hands.flat().length;
  let [passed, hits] = [0, 0];
  hands.forEach((hand, seat) => {
    const { y, die } = layout.rows[seat];
    hand.forEach((face, at) => {
      const area = { ...die, x: layout.columns.dice + at * die.step, y };
      const isOpen = passed++ < opened * total || seat === own;
      const counts = countsAs(face, bid.face, view.wild);
      const isLit = counts && ++hits <= (counted ?? 0);
      const isFaded = counted !== undefined && !counts;
      if (!isOpen) drawDie(canvas, look, area, undefined, { color: cupColor(look, seat) });
      else if (isFaded && !hasShades(look)) {
        // Without shades, the dice that do not count lose their bodies.
        canvas.text(area.x + (die.width >> 1), y + (die.height - 1 >> 1), String(face), { fg: "muted" });
      } else {
        const color = isLit ? "yellow" : mix("text", "background", isFaded ? 0.65 : 0);
        drawDie(canvas, look, area, face, { color });
      }
    });
  });
  if (loss === undefined) return;
  const { y, die } = layout.rows[loser];
  const top = y + Math.max(0, die.height - 2 >> 1);
  canvas.text(layout.columns.name, top, "✗", { fg: "bad", bold: true });
  if (die.height === 1) return;
  const label = (hands[loser].length > 1 ? " -1 die " : " OUT ").padEnd(6);
  canvas.text(layout.columns.name + 2, top + 1, label.slice(0, Math.ceil(3 * loss * label.length)), {
    fg: "bad",
    bold: true,
    inverse: true,
  });
}

export function drawSeats(scene: Scene): void {
  const { canvas, layout, view, reveal } = scene;
  const { bids } = reveal ?? view;
  layout.rows.forEach(({ y, die }, seat) => {
    const middle = y + (die.height - 1 >> 1);
    const bid = bids.findLast((bid) => bid.seat === seat);
    const isOut = (reveal?.hands[seat].length ?? view.players[seat].dice) === 0;
    drawName(scene, seat);
    if (isOut) canvas.text(layout.columns.dice, middle, "out", { fg: "muted" });
    else if (!reveal) drawHiddenHand(scene, seat);
    if (seat === reveal?.caller) {
      canvas.text(layout.columns.bid - 4, middle, " LIAR! ", {
        fg: SEAT_COLORS[seat],
        bold: true,
        inverse: true,
      });
    } else if (bid === bids.at(-1) && bid) drawBid(scene, y, die, bid, "yellow");
    else if (bid && !reveal) drawBid(scene, middle, CHIP, bid, "muted");
  });
  if (reveal) drawOpenHands(scene, reveal);
}
