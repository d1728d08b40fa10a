// Shares the window between a dialog and a screen that it must not cover.
import type { Size } from "../../../sdk/grid.ts";
import { boxWidth } from "./box.ts";
import type { DialogSpec, Neighbour } from "./spec.ts";
import { STRIP_PADDING, stripHeight } from "./strip.ts";

export interface Dock {
  /** A box on the right, a strip with all that the box has, or a few rows that lead to the box. */
  as: "box" | "strip" | "brief";
  /** What is left for the other screen. Its last row is the footer's, or the first of the strip. */
  room: Size;
}

const NARROWEST_BOX = 28;
const FOOTER_ROWS = 1;
const MOST_BRIEF_ROWS = 3;

function boxBeside(spec: DialogSpec, { least, inked = least }: Neighbour, window: Size): Dock | undefined {
  const free = window.width - Math.max(inked.width + 1, least.width);
  const spare = free >= NARROWEST_BOX ? free : window.width - least.width;
  const margins = Math.max(2, (free - boxWidth(spec)) >> 2);
  const width = window.width - Math.min(spare, boxWidth(spec) + margins);
  return spare >= NARROWEST_BOX ? { as: "box", room: { ...window, width } } : undefined;
}

function stripUnder(spec: DialogSpec, { least, inked = least }: Neighbour, window: Size): Dock | undefined {
  const tight = window.height - stripHeight(spec, window.width);
  // For the picture's sake the strip gives up its padding first, and then the footer's row.
  const height = [tight - STRIP_PADDING, tight].find((rows) => rows > inked.height && rows >= least.height) ??
    tight + FOOTER_ROWS;
  return height >= least.height ? { as: "strip", room: { ...window, height } } : undefined;
}

/** The share of the picture that would not fit. A game may draw itself smaller then, but it may also scroll. */
function lossIn({ room }: Dock, { least, inked = least }: Neighbour): number {
  return Math.max(0, 1 - room.width / inked.width, 1 - (room.height - 1) / inked.height);
}

export function dock(spec: DialogSpec, neighbour: Neighbour, window: Size): Dock {
  const [best] = [boxBeside(spec, neighbour, window), stripUnder(spec, neighbour, window)]
    .filter((each) => each !== undefined).sort((a, b) => lossIn(a, neighbour) - lossIn(b, neighbour));
  const height = Math.max(neighbour.least.height, window.height - MOST_BRIEF_ROWS + 1);
  return best ?? { as: "brief", room: { ...window, height } };
}
