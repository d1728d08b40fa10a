// What there is to see at one moment, whichever way it is painted.
import { type Canvas, type DrawCall, type Point, progress, type Size } from "ttycade/sdk";
import { across, hasPeg, type Hole, isWon, jumped, jumpsFrom, landing, origin, sameHole } from "../board.ts";
import { CAPTURE_TIME, WIN_TIME } from "../effects.ts";
import type { Types } from "../types.ts";
import { survey } from "./survey.ts";

export type Mood = "plain" | "selected" | "hinted" | "stuck" | "winner";

/** A hole. Places are measured in holes from the top left of the board. */
export interface Spot extends Point {
  hole: Hole;
  peg?: Mood;
  target: boolean;
  /** A peg is being offered this hole. */
  landing?: "selected" | "hinted";
  /** How much is left, from 1 to 0, of a peg that has been taken from here. */
  remains: number;
  /** How brightly, from 0 to 1, the ripple of a win lights it. */
  glow: number;
}

export interface Scene {
  spots: Spot[];
  cursor?: Point;
  /** A peg in the air, `height` from 0 to 1. */
  flying?: Point & { height: number };
  hint?: { from: Point; to: Point };
}

/** One way to paint a board, at one scale. */
export interface Painter extends Size {
  /** The cells from one hole to the next. */
  pitch: Size;
  /** The columns from the centre of the last hole in a row to a label that is clear of the board. */
  clearance: number;
  /** The centre of a place, in cells. */
  locate(place: Point): Point;
  paint(canvas: Canvas, scene: Scene): void;
}

export function composeScene(
  { state, ui, time, hint, spectating }: Pick<
    DrawCall<Types>,
    "state" | "ui" | "time" | "hint" | "spectating"
  >,
): Scene {
  const { holes, openJumps, left, top } = survey(state);
  const place = (hole: Hole): Point => ({ x: across(state.lattice, hole) - left, y: hole[0] - top });
  const { flight, selected } = ui;
  const flown = flight ? progress(time, flight.start, flight.end - flight.start) : 1;
  const over = flown === 1 && openJumps === 0;
  const won = over && isWon(state);
  const offered = selected ? jumpsFrom(state, selected).map(landing) : [];
  const advised = hint?.move;
  const [advisedPeg, advisedLanding] = advised ? [origin(advised), landing(advised)] : [];
  const taken = flight && jumped(flight.jump);
  const dragged = ui.grip !== undefined && !sameHole(ui.cursor, selected);

  function moodAt(hole: Hole): Mood | undefined {
    if (!hasPeg(state, hole) || (flown < 1 && sameHole(hole, landing(flight!.jump)))) return undefined;
    if (over) return won ? "winner" : "stuck";
    if (sameHole(hole, selected)) return dragged ? undefined : "selected";
    return sameHole(hole, advisedPeg) ? "hinted" : "plain";
  }

  function offerAt(hole: Hole): Spot["landing"] {
    if (selected && offered.some((offer) => sameHole(hole, offer))) return "selected";
    return sameHole(hole, advisedLanding) ? "hinted" : undefined;
  }

  function remainsAt(hole: Hole): number {
    if (!flight || !sameHole(hole, taken)) return 0;
    return 1 -
      progress(time, (flight.start + flight.end) / 2, (flight.end - flight.start) / 2 + CAPTURE_TIME);
  }

  function glowAt(hole: Hole): number {
    if (!won || !flight) return 0;
    const distance = Math.hypot(place(hole).x - place(state.target).x, hole[0] - state.target[0]);
    const wave = progress(time, flight.end + Math.min(distance, 6) * WIN_TIME / 12, WIN_TIME / 2);
    return 4 * wave * (1 - wave);
  }

  const spots = holes.map((hole): Spot => {
    const { x, y } = place(hole);
    return {
      x,
      y,
      hole,
      peg: moodAt(hole),
      target: sameHole(hole, state.target),
      landing: offerAt(hole),
      remains: remainsAt(hole),
      glow: glowAt(hole),
    };
  });

  const scene: Scene = { spots };
  if (advised) scene.hint = { from: place(origin(advised)), to: place(landing(advised)) };
  if (dragged) scene.flying = { ...place(ui.cursor), height: 0.5 };
  if (flown < 1) scene.flying = arc(place(origin(flight!.jump)), place(landing(flight!.jump)), flown);
  else if (!spectating && !over) scene.cursor = place(ui.cursor);
  return scene;
}

function arc(from: Point, to: Point, flown: number): Scene["flying"] {
  const eased = flown * flown * (3 - 2 * flown);
  return {
    x: from.x + (to.x - from.x) * eased,
    y: from.y + (to.y - from.y) * eased,
    height: 4 * flown * (1 - flown),
  };
}
