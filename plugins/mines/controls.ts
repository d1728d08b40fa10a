import {
  indexAt,
  type InputCall,
  isDirection,
  moveCursor,
  type Point,
  pointAt,
  type PointerInput,
  samePoint,
} from "ttycade/sdk";
import { COVERED, isNumber, isOnBorder } from "./board.ts";
import { faultOf } from "./rules.ts";
import type { Move, Target, Types, Ui, View } from "./types.ts";

/** Opening a number chords. */
export function openAt(view: View, at: Point): Move {
  return { do: isNumber(view.cells[indexAt(view, at)]) ? "chord" : "open", ...at };
}

/** The next covered cell beside a number, in reading order. */
function nextOnBorder(view: View, from: Point): Point {
  for (let ahead = 1; ahead < view.cells.length; ahead++) {
    const cell = (indexAt(view, from) + ahead) % view.cells.length;
    if (view.cells[cell] === COVERED && isOnBorder(view, cell)) return pointAt(view, cell);
  }
  return from;
}

/** As in the classic, a flag is set as its button goes down, and cells open as theirs comes up. */
function point(view: View, ui: Ui, { phase, button, target = {} }: PointerInput<Target>): Move | undefined {
  const { at, scroll } = target;
  const { press } = ui;
  ui.usesMouse = true;
  ui.cursor = at ?? ui.cursor;
  if (phase === "down") {
    // A second button makes a chord only on the same cell, so that a quick hand's next flag is not lost.
    const both = button === "right" && at && press?.at && samePoint(at, press.at);
    if (button === "right" && !both) return at && { do: "flag", ...at };
    ui.press = { at, kind: scroll ? "scroll" : button === "left" ? "open" : "chord" };
  }
  if (ui.press?.kind === "scroll") ui.scroll = { ...ui.scroll, ...scroll };
  else if (press && phase === "drag" && button !== "right") press.at = at;
  // The right button may still be coming up from the last flag.
  if (phase !== "up" || !press || (button === "right" && press.kind !== "chord")) return undefined;
  ui.press = undefined;
  if (!at || press.kind === "scroll") return undefined;
  return press.kind === "chord" ? { do: "chord", ...at } : openAt(view, at);
}

export function input({ state, ui, input }: InputCall<Types, View>): Move | undefined {
  if (input.type === "pointer") {
    const move = point(state, ui, input);
    // Fast players click on numbers just in case, and need no telling off.
    return move && (state.moves === 0 || !faultOf(state, move)) ? move : undefined;
  }
  if (input.type !== "action") return undefined;
  const { action } = input;
  ui.usesMouse = false;
  ui.press = undefined;
  if (action === "open") return openAt(state, ui.cursor);
  if (action === "flag" || action === "chord") return { do: action, ...ui.cursor };
  ui.cursor = isDirection(action) ? moveCursor(state, ui.cursor, input) : nextOnBorder(state, ui.cursor);
  return undefined;
}
