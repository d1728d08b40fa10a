// Shares the canvas out among the parts of the picture, with the largest dice that fit.
import type { Size } from "ttycade/sdk";
import { FLAT, LARGE, SMALL } from "./die.ts";
import { handHeight, handWidth } from "./hand.ts";
import { PORTRAIT } from "./portraits.ts";
import { TALL_TALLY } from "./tally.ts";

/** Where each part begins, in rows from the top of a picture of this size. */
export interface Layout extends Size {
  dieHeight: number;
  /** How many times larger than standard the dice are. */
  scale: number;
  /** Whether there is room for a table with a rim and a cup. */
  framed: boolean;
  seatColumns: number;
  /** The first row of the seats and the portrait. */
  top: number;
  seats: { y: number; height: number };
  /** The scale of the opponent's portrait, which stands beside the seats, or 0 for none. */
  portrait: number;
  /** The row of what the opponent says, under the seats. */
  speech: number;
  table: { y: number; height: number };
  dice: number;
  tally: { y: number; height: number };
  news: number;
  buttons: number;
}

/** By scale. The cup grows less than the dice do. */
const TABLE_WIDTHS = [78, 148, 202];
/** The columns that a table can do without. */
const TABLE_SLACK = 3;
const WIDEST_PLAIN = 60;

/** What a picture of the game has to hold. */
interface Contents {
  seats: number;
  opponent: boolean;
}

type Choices = Pick<Layout, "dieHeight" | "framed" | "seatColumns" | "portrait">;

function arrange(canvas: Size, { seats, opponent }: Contents, choices: Choices): Layout {
  const { dieHeight, framed, seatColumns, portrait } = choices;
  const scale = Math.max(1, Math.floor(dieHeight / LARGE));
  const seatRows = Math.ceil(seats / seatColumns);
  const seatHeight = scale > 1 ? 2 * seatRows - 1 : seatRows;
  // Beside a portrait there is a row over the speech for its bubble, and one under it.
  const textHeight = seatHeight + (portrait > 0 ? 3 : Number(opponent));
  const topHeight = Math.max(textHeight, portrait * PORTRAIT.height);
  const tallyHeight = scale > 1 ? TALL_TALLY : 1;
  // The rim, and a row inside it for the dice to hop into.
  const rim = framed ? 1 : 0;
  let spare = canvas.height - (3 + topHeight + handHeight(dieHeight) + tallyHeight + 2 * rim + rim * scale);
  const gap = (most: number): number => {
    const rows = Math.max(0, Math.min(most, spare));
    spare -= rows;
    return rows;
  };
  const [overTable, overTally, overSeats, overButtons] = [gap(1), gap(scale), gap(1), gap(1)];
  const [underTally, overNews] = [gap(rim), gap(1)];

  const top = 1 + overSeats;
  const seatsY = top + (topHeight - textHeight >> 1);
  const tableY = top + topHeight + overTable;
  const dice = tableY + rim + rim * scale;
  const tallyY = dice + handHeight(dieHeight) + overTally;
  const tableEnd = tallyY + tallyHeight + underTally + rim;
  const buttons = tableEnd + overNews + 1 + overButtons;
  const width = framed ? TABLE_WIDTHS[scale - 1] : WIDEST_PLAIN;
  const needed = framed ? width - TABLE_SLACK : handWidth(dieHeight);
  return {
    width: Math.max(needed, Math.min(canvas.width, width)),
    height: buttons + 1,
    ...choices,
    scale,
    top,
    speech: seatsY + seatHeight + Math.sign(portrait),
    seats: { y: seatsY, height: seatHeight },
    table: { y: tableY, height: tableEnd - tableY },
    dice,
    tally: { y: tallyY, height: tallyHeight },
    news: tableEnd + overNews,
    buttons,
  };
}

export function layoutFor(canvas: Size, contents: Contents): Layout {
  const { seats, opponent } = contents;
  const large = TABLE_WIDTHS.map((_, at) => (at + 1) * LARGE).reverse();
  const layouts = [...large, LARGE, SMALL, FLAT].flatMap((dieHeight, at) => {
    const framed = at < large.length;
    const portraits = opponent && framed ? [dieHeight / LARGE, 1, 0] : [0];
    return portraits.flatMap((portrait) =>
      (seats > 4 ? [2] : seats > 1 && portrait === 0 ? [1, 2] : [1])
        .map((seatColumns) => arrange(canvas, contents, { dieHeight, framed, seatColumns, portrait }))
    );
  });
  return layouts.find(({ width, height }) => width <= canvas.width && height <= canvas.height) ??
    layouts[layouts.length - 1];
}
