import {
  type Direction,
  type InputCall,
  isDirection,
  type PointerInput,
  type Refusal,
  refuse,
  step,
} from "ttycade/sdk";
import {
  across,
  type Board,
  cheapest,
  hasPeg,
  type Hole,
  holesOf,
  type Jump,
  jumpsFrom,
  landing,
  sameHole,
} from "./board.ts";
import { originFault } from "./rules.ts";
import type { Types, Ui } from "./types.ts";

/** The nearest of `holes` within 45 degrees of a direction. */
function toward(board: Board, holes: readonly Hole[], from: Hole, direction: Direction): Hole | undefined {
  const unit = step({ x: 0, y: 0 }, direction);
  return cheapest(holes, (hole) => {
    const x = across(board.lattice, hole) - across(board.lattice, from);
    const y = hole[0] - from[0];
    const ahead = x * unit.x + y * unit.y;
    const aside = Math.abs(x * unit.y + y * unit.x);
    // Ties go left and right on alternate rows, so that up undoes down on the triangle.
    const bias = (from[0] % 2 === 0 ? x : -x) / 100;
    return ahead > 0 && aside <= ahead ? ahead + 2 * aside + bias : Infinity;
  });
}

/** Selects the peg under the cursor, if it can jump. */
function pickUp(board: Board, ui: Ui): Refusal | undefined {
  ui.selected = jumpsFrom(board, ui.cursor).length > 0 ? ui.cursor : undefined;
  return ui.selected ? undefined : refuse(originFault(board, ui.cursor));
}

function select(board: Board, ui: Ui): Jump | Refusal | undefined {
  if (!ui.selected) return pickUp(board, ui);
  if (!sameHole(ui.cursor, ui.selected)) return [...ui.selected, ...ui.cursor];
  ui.selected = undefined;
  return undefined;
}

function steer(board: Board, ui: Ui, direction: Direction): Jump | undefined {
  const { cursor, selected } = ui;
  if (!selected) {
    // The cursor crosses gaps in a line, and slides along a slanted edge, but makes no leaps sideways.
    const inReach = holesOf(board).filter(([row, column]) =>
      row === cursor[0] || column === cursor[1] ||
      Math.max(Math.abs(row - cursor[0]), Math.abs(column - cursor[1])) === 1
    );
    ui.cursor = toward(board, inReach, cursor, direction) ?? cursor;
  } else if (board.lattice === "square") {
    const { x, y } = step({ x: selected[1], y: selected[0] }, direction, 2);
    return [...selected, y, x];
  } else {
    // Four keys cannot name six directions, so a key that points at no choice goes round them all.
    const choices = [selected, ...jumpsFrom(board, selected).map(landing)];
    const next = choices[(choices.findIndex((hole) => sameHole(hole, cursor)) + 1) % choices.length];
    ui.cursor = toward(board, choices, cursor, direction) ?? next;
  }
  return undefined;
}

function press(board: Board, ui: Ui, hole: Hole | undefined): Jump | Refusal | undefined {
  const { selected } = ui;
  if (!hole) {
    ui.selected = undefined;
    return undefined;
  }
  if (selected && !hasPeg(board, hole)) return [...selected, ...hole];
  ui.cursor = hole;
  const refused = pickUp(board, ui);
  if (!refused) ui.grip = sameHole(hole, selected) ? "release" : "keep";
  return refused;
}

function point(
  board: Board,
  ui: Ui,
  { phase, button, target }: PointerInput<Hole>,
): Jump | Refusal | undefined {
  if (phase === "down") return press(board, ui, button === "left" ? target : undefined);
  const { selected, grip } = ui;
  if (!selected || !grip) return undefined;
  if (phase === "drag") {
    ui.cursor = target ?? ui.cursor;
    return undefined;
  }
  ui.grip = undefined;
  ui.cursor = selected;
  if (target && !sameHole(target, selected)) {
    ui.dropped = true;
    return [...selected, ...target];
  }
  if (grip === "release") ui.selected = undefined;
  return undefined;
}

export function input({ state, ui, input }: InputCall<Types>): Jump | Refusal | undefined {
  ui.dropped = false;
  if (input.type === "pointer") return point(state, ui, input);
  if (input.type !== "action") return undefined;
  ui.grip = undefined;
  return isDirection(input.action) ? steer(state, ui, input.action) : select(state, ui);
}
