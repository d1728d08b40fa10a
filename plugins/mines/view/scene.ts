// What each cell shows at this moment, whatever its size.
import { type DrawCall, indexAt, type Point, pointAt, progress, samePoint } from "ttycade/sdk";
import { COVERED, distance, EXPLODED, FLAG, isNumber, isOnBorder, MINE } from "../board.ts";
import { ENDING_TIME, RIPPLE_TIME } from "../effects.ts";
import { chancesOf } from "../hint.ts";
import type { Cell, Types, View } from "../types.ts";

/** The width of the band of light that crosses a cleared board, in cells. */
const GLEAM = 2.5;

export interface Face {
  /** One of the marks of `View.cells`. */
  mark: string;
  raised: boolean;
  /** Every other cell is a little darker. */
  odd: boolean;
  cursor: boolean;
  light?: "advised" | "proof" | "gleam";
  /** The chance of a mine, to show in place of the mark. */
  chance?: number;
}

/** How many cells the last move has spread. */
function reachOf({ state, ui: { ripple }, time, look }: DrawCall<Types, View>): number {
  if (!ripple || look.reducedMotion) return Infinity;
  const share = progress(time, ripple.time, state.outcome ? ENDING_TIME : RIPPLE_TIME);
  // The cells beside a move show at once.
  return share < 1 ? 1.5 + share * Math.hypot(state.width, state.height) : Infinity;
}

/** Whether a mouse button holds a cell down. */
function isPressed({ state, ui: { press } }: DrawCall<Types, View>, at: Point): boolean {
  if (!press?.at) return false;
  const chords = press.kind === "chord" || isNumber(state.cells[indexAt(state, press.at)]);
  return distance(press.at, at) < (chords ? 2 : 1);
}

/** The cell that the cursor is on. For a spectator, and at the end, it is that of the last move. */
export function cursorOf({ state, ui, spectating }: DrawCall<Types, View>): Point {
  return (spectating || state.outcome) && state.last !== undefined ? pointAt(state, state.last) : ui.cursor;
}

export function composeScene(call: DrawCall<Types, View>): (at: Point) => Face {
  const { state, ui, hint, spectating } = call;
  const reach = reachOf(call);
  const advice = hint?.move;
  const proof = new Set<Cell>(advice?.proof);
  const chances = advice && !advice.proof && state.moves > 0 ? ui.chances ??= chancesOf(state) : undefined;
  const cursor = state.outcome || spectating || ui.usesMouse ? undefined : ui.cursor;
  return (at) => {
    const cell = indexAt(state, at);
    const behind = reach === Infinity ? reach : reach - distance(ui.ripple!.from, at);
    let mark = state.cells[cell];
    if (behind < 0 && (mark === MINE || (!state.outcome && ui.ripple!.opened.has(cell)))) mark = COVERED;
    const face: Face = {
      mark,
      raised: mark === COVERED ? !isPressed(call, at) : !isNumber(mark) && mark !== EXPLODED && mark !== MINE,
      odd: (at.x + at.y) % 2 === 1,
      cursor: cursor !== undefined && samePoint(at, cursor),
    };
    if (advice && samePoint(at, advice)) face.light = "advised";
    else if (proof.has(cell)) face.light = "proof";
    else if (state.outcome === "won" && behind >= 0 && behind < GLEAM) face.light = "gleam";
    // The cells beyond the border all have one chance, which the hint's text gives.
    if (chances && (face.light || isOnBorder(state, cell)) && !(mark === FLAG && chances.get(cell) === 1)) {
      face.chance = chances.get(cell);
    }
    return face;
  };
}
