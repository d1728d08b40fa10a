// Line mode: the position and its moves in words.
import {
  boardLines,
  type DescribeCall,
  type Description,
  formatCount,
  indexAt,
  type NamedMove,
  pointAt,
  pointName,
  type StateCall,
} from "ttycade/sdk";
import { EXPLODED, FLAG, minesLeft, titleOf } from "./board.ts";
import { openAt } from "./controls.ts";
import { faultOf } from "./rules.ts";
import type { Event, Move, Types, View } from "./types.ts";

const MOST_CELLS_NAMED = 8;

export function moves({ state }: StateCall<Types, View>): NamedMove<Move>[] {
  const opens: NamedMove<Move>[] = [];
  const flags: NamedMove<Move>[] = [];
  for (let cell = 0; cell < state.cells.length; cell++) {
    const at = pointAt(state, cell);
    const name = pointName(at);
    const open = openAt(state, at);
    const flag: Move = { do: "flag", ...at };
    // Spaces do not count, so from this width on "c a1" is the cell ca1.
    const short = open.do === "open" || state.width <= 3 * 26 ? [`${open.do[0]} ${name}`] : [];
    if (!faultOf(state, open)) opens.push({ move: open, name, aliases: [`${open.do} ${name}`, ...short] });
    if (faultOf(state, flag)) continue;
    const undoing = state.cells[cell] === FLAG ? [`unflag ${name}`] : [];
    flags.push({ move: flag, name: `flag ${name}`, aliases: [`f ${name}`, `${name} f`, ...undoing] });
  }
  return [...opens, ...flags];
}

function report(view: View, { move, opened }: Event): string {
  if (move.do === "flag") {
    return `${pointName(move)} has ${view.cells[indexAt(view, move)] === FLAG ? "a" : "no"} flag.`;
  }
  const named = opened.map((cell) =>
    `${pointName(pointAt(view, cell))} is ${view.cells[cell] === EXPLODED ? "a mine" : view.cells[cell]}`
  );
  return opened.length > MOST_CELLS_NAMED
    ? `${pointName(move)} opens ${opened.length} cells.`
    : `${named.join(", ")}.`;
}

export function describe({ state, events }: DescribeCall<Types, View>): Description {
  const lines = events.map((event) => report(state, event));
  if (events.length === 0) {
    lines.push(
      `${titleOf(state)}: a full stop is a covered cell, and F a flag.`,
      "Type c4 to open that cell, or to chord if it is a number, and f c4 to set or take off a flag.",
    );
  }
  const { width, height, cells } = state;
  lines.push(
    ...boardLines(Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width))),
  );
  if (state.outcome === "lost") lines.push("@ is the mine that went off, * another, and X a wrong flag.");
  else if (!state.outcome) lines.push(`${formatCount(minesLeft(state), "mine")} left.`);
  return { text: lines.join("\n"), prompt: "Which cell?" };
}
