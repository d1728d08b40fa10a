// Each seat has a row: its name, its dice, and its latest bid. The dice are as large as the canvas allows.
import type { Size } from "ttycade/sdk";

export interface DieSize extends Size {
  /** Columns from one die to the next. */
  step: number;
}

export interface Layout extends Size {
  /** Whether the table has a rim. */
  framed: boolean;
  /** The columns where names, dice and the die of a bid begin. */
  columns: { name: number; dice: number; bid: number };
  rows: { y: number; die: DieSize }[];
  /** The height of the table, rim included. */
  rim: number;
  /** The first row under the table. */
  below: number;
  /** Rows from one line under the table to the next. */
  spacing: number;
}

export const CHIP = { width: 3, height: 1, step: 4 };
const SIZES: DieSize[] = [
  { width: 20, height: 10, step: 23 },
  { width: 14, height: 7, step: 16 },
  { width: 10, height: 5, step: 12 },
  { width: 7, height: 4, step: 8 },
  CHIP,
];

/** Columns to a pixel of the digits beside a die. */
export function digitScale({ height }: Size): number {
  return Math.floor(height / 3.5);
}

/** Columns for the count and the sign of a bid, before its die. */
function countWidth(die: Size): number {
  return die.height === 1 ? 5 : 7 * digitScale(die) + 3;
}

function arrange(sizes: DieSize[], dice: number, framed: boolean, airy: boolean, canvas: Size): Layout {
  const widest = sizes.reduce((a, b) => a.width > b.width ? a : b);
  const margin = !framed ? 0 : widest.height > 4 ? 4 : 2;
  const rest = 2 * margin + dice * widest.step + countWidth(widest) + widest.width + Number(framed);
  const nameWidth = Math.max(framed ? 12 : 7, Math.min(18, canvas.width - rest));
  let y = 1 + Number(framed) + Number(airy);
  const rows = sizes.map((die, seat) => {
    // A die of four rows leaves half of the last one free.
    if (seat > 0 && (airy || (framed && sizes[seat - 1].height !== 4))) y++;
    const row = { y, die };
    y += die.height;
    return row;
  });
  const rim = y + Number(airy);
  const end = rim + Number(framed);
  const spacing = airy || canvas.height >= end + 6 ? 2 : 1;
  const below = end + Number(spacing > 1 || canvas.height > end + 3);
  const columns = {
    name: margin,
    dice: margin + nameWidth,
    bid: margin + nameWidth + dice * widest.step + Number(framed) + countWidth(widest),
  };
  return {
    width: rest + nameWidth,
    height: below + 2 * spacing + 1,
    framed,
    columns,
    rows,
    rim,
    below,
    spacing,
  };
}

/** Where not all dice can be large, those of the seat that looks still are. */
export function layoutFor(canvas: Size, seats: number, dice: number, own: number | undefined): Layout {
  const all = (size: DieSize): DieSize[] => Array(seats).fill(size);
  const mixed = all(CHIP).map((size, seat) => seat === own ? SIZES.at(-2)! : size);
  for (const sizes of [...SIZES.slice(0, -1).map(all), mixed, all(CHIP)]) {
    for (const [framed, airy] of [[true, true], [true, false], [false, false]]) {
      if (!framed && sizes[0].height > 4) continue;
      const layout = arrange(sizes, dice, framed, airy, canvas);
      if (layout.width <= canvas.width && layout.height <= canvas.height) return widened(layout, canvas);
    }
  }
  return widened(arrange(all(CHIP), dice, false, false, canvas), canvas);
}

/** With few dice the table would be narrower than the words around it. */
function widened(layout: Layout, canvas: Size): Layout {
  const width = Math.max(layout.width, Math.min(canvas.width, 60));
  const shift = width - layout.width >> 1;
  const { name, dice, bid } = layout.columns;
  return { ...layout, width, columns: { name: name + shift, dice: dice + shift, bid: bid + shift } };
}
