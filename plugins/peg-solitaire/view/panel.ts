// The column beside the board: the count, the pegs taken, and what to do next.
import { type Canvas, type DrawCall, type Style, wrap } from "ttycade/sdk";
import { isWon, sameHole } from "../board.ts";
import { counted, holeName, layoutTitle } from "../notation.ts";
import type { Types } from "../types.ts";
import { createMemo } from "./memo.ts";
import { survey } from "./survey.ts";

type Line = [text: string, style?: Style];

// deno-fmt-ignore
const DIGITS = [
  "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
  "█ █  █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
  "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
];
const PROMPT_ROWS = 3;
const MUTED: Style = { fg: "muted" };

const lastTray = createMemo<Line[]>();

function prompt({ state, ui, keys, spectating }: DrawCall<Types>): Line {
  if (survey(state).openJumps === 0) {
    return isWon(state)
      ? ["Solved!", { fg: "good", bold: true }]
      : ["No jumps left", { fg: "bad", bold: true }];
  }
  if (spectating) return [""];
  if (!ui.selected) return [`${keys.select} selects a peg`, MUTED];
  const style: Style = { fg: "good" };
  if (!sameHole(ui.cursor, ui.selected)) {
    return [ui.grip ? "Drop it on a ring" : `${keys.select} jumps here`, style];
  }
  const action = state.lattice === "square" ? "Press a direction" : "Choose a landing";
  return [`${action}; ${keys.select} cancels`, style];
}

/** A place for each peg that must go, filled as they do. */
function tray({ state, look }: DrawCall<Types>, pegs: number, width: number): Line[] {
  const [taken, due] = look.ascii ? ["o ", ". "] : ["● ", "· "];
  const places = (taken.repeat(state.jumps) + due.repeat(pegs - 1)).trimEnd();
  return lastTray(`${width} ${places}`, () => wrap(places, width).map((text) => [text, { fg: "blue" }]));
}

export function drawPanel(canvas: Canvas, call: DrawCall<Types>): void {
  const { state, ui, look, spectating } = call;
  const { pegs, openJumps } = survey(state);
  const title: Line = [layoutTitle(state.layout), { fg: "accent", bold: true }];
  const count: Line = [`${counted(pegs, "peg")} left`, { bold: true }];
  const target: Line = [`Target ${holeName(state.target)}`, { fg: "yellow" }];
  const [text, style] = prompt(call);
  const wrapped = wrap(text, canvas.width);
  // The prompt always takes the same room, so that the lines above it keep still.
  const prompts = Array.from({ length: PROMPT_ROWS }, (_, at): Line => [wrapped[at] ?? "", style]);
  const figure = DIGITS.map((strip): Line => [
    [...String(pegs)].map((digit) => strip.slice(4 * Number(digit), 4 * Number(digit) + 4)).join(""),
  ]);
  const open: Line = [`${counted(openJumps, "jump")} open`, MUTED];
  const cursor: Line = [spectating ? "" : `Cursor ${holeName(ui.cursor)}`, MUTED];
  // Until the first jump, a drawn board says how it was read.
  const reading = (state.jumps === 0 && state.reading || []).flatMap((fact) => wrap(fact, canvas.width))
    .map((fact): Line => [fact, { fg: "blue" }]);
  const taken = reading.length > 0
    ? [["Read as", MUTED] as Line, ...reading]
    : tray(call, pegs, canvas.width);
  const gap: Line = [""];

  const lines = [
    [
      title,
      gap,
      ...look.ascii ? [] : figure,
      count,
      gap,
      ...taken,
      gap,
      target,
      open,
      cursor,
      gap,
      ...prompts,
    ],
    ...reading.length > 0
      ? [[count, target, cursor, ...taken, ...prompts], [count, target, cursor, ...taken]]
      : [],
    [title, gap, count, target, open, cursor, gap, ...prompts],
  ].find((choice) => choice.length <= canvas.height) ?? [title, count];
  const top = canvas.height - lines.length >> 1;
  lines.forEach(([line, lineStyle], at) => canvas.text(0, top + at, line, lineStyle));
}
