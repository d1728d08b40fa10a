// Reads a JSON array of positions.
import { Refusal, refuse } from "ttycade/sdk";
import type { Board, Hole } from "./board.ts";
import { readRows, readTarget, withTarget } from "./drawing.ts";
import { jsonFault } from "./json_fault.ts";

const MAX_POSITIONS = 10_000;
const MAX_CHARACTERS = 4_000_000;

function readItem(item: unknown, owner: string, fallback: Hole | undefined): Board | Refusal {
  const { rows, target, lattice } = (item ?? {}) as Record<string, unknown>;
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string")) {
    return refuse(`${owner} needs "rows": a list of strings such as ["oo.", "..."].`);
  }
  const chosen = target === undefined || target === null
    ? fallback
    : readTarget(JSON.stringify(target).replaceAll('"', ""));
  if (chosen instanceof Refusal) {
    return refuse(
      `${owner} has a malformed "target": give a row and a column counted from 0, such as [3, 3].`,
    );
  }
  const kind = /^"(square|triang)/i.exec(JSON.stringify(lattice ?? "square"))?.[1].toLowerCase();
  if (!kind) return refuse(`${owner} has an unknown "lattice": use "square" or "triangular".`);
  const shape = readRows(rows, kind === "square" ? "square" : "triangular", owner);
  return shape instanceof Refusal ? shape : withTarget(shape, chosen, owner);
}

/** `typedTarget` stands in for an item's missing target. A lone item need not be in an array. */
export function* readPositionList(
  text: string,
  typedTarget: string | undefined,
): Generator<void, Board[] | Refusal> {
  if (text.length > MAX_CHARACTERS) return refuse("The file is longer than 4 million characters: split it.");
  const fallback = readTarget(typedTarget);
  if (fallback instanceof Refusal) return fallback;
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    return refuse(jsonFault(text));
  }
  const items = Array.isArray(parsed) ? parsed : [parsed];
  if (items.length > MAX_POSITIONS) return refuse("The file has more than 10,000 positions: split it.");
  const boards: Board[] = [];
  for (const item of items) {
    const board = readItem(item, `Item ${boards.length + 1}`, fallback);
    if (board instanceof Refusal) return board;
    boards.push(board);
    yield;
  }
  return boards;
}
