// The column beside the board, or the strip under it: the count, the pegs taken, and what to do next.
import {
  bestLabel,
  type Canvas,
  type DrawCall,
  drawDigits,
  formatCount,
  type Style,
  wrap,
} from "ttycade/sdk";
import { isWon, jumpsFrom, sameHole } from "../board.ts";
import { holeName, layoutTitle } from "../notation.ts";
import { puzzleOf } from "../puzzles/campaign.ts";
import type { Types } from "../types.ts";
import { createMemo } from "./memo.ts";
import { survey } from "./survey.ts";

type Line = [text: string, style?: Style, rest?: Line];
type Goal = NonNullable<DrawCall<Types>["level"]>;

export const STRIP_ROWS = 2;
const FIGURE_ROWS = 3;
const PROMPT_ROWS = 3;
const MUTED: Style = { fg: "muted" };

const lastTray = createMemo<Line[]>();

/** What a puzzle of the campaign is played for, whether or not it was started as a level. */
function goalOf({ state: { campaign }, level, assets }: DrawCall<Types>): Goal | undefined {
  return campaign && (level ?? puzzleOf(campaign.puzzle, assets));
}

function titleOf(call: DrawCall<Types>): Line {
  return [goalOf(call)?.name ?? layoutTitle(call.state.layout), { fg: "accent", bold: true }];
}

function verdict(call: DrawCall<Types>): string {
  const par = goalOf(call)?.par;
  if (par === undefined) return "Solved!";
  const over = call.state.campaign!.moves - par;
  return over === 0
    ? "Solved in par!"
    : over < 0
    ? `Solved, ${-over} under par!`
    : `Solved, ${over} over par`;
}

function prompt(call: DrawCall<Types>): Line {
  const { state, ui, keys, spectating } = call;
  if (survey(state).openJumps === 0) {
    return isWon(state)
      ? [verdict(call), { fg: "good", bold: true }]
      : ["No jumps left", { fg: "bad", bold: true }];
  }
  if (spectating) return [""];
  const mover = state.campaign?.mover;
  if (!ui.selected && mover && sameHole(mover, ui.cursor) && jumpsFrom(state, mover).length > 0) {
    return ["This peg can jump on for free", { fg: "good" }];
  }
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

/** The score so far, and what there is to beat: par and the best for moves, and only the best for pegs. */
function scoreLines(call: DrawCall<Types>, count: Line): Line[] {
  const { state } = call;
  const { pegs, openJumps } = survey(state);
  const moves = state.campaign?.moves;
  const counts = openJumps === 0 && (moves === undefined || isWon(state));
  const { text, color } = bestLabel(call.best, counts ? moves ?? pegs : undefined, { better: "lower" });
  const best: Line = [text, { fg: color }];
  if (moves === undefined) return text ? [count, best] : [count];
  const par = goalOf(call)?.par;
  return [
    [formatCount(moves, "move"), { fg: moves > (par ?? moves) ? "warn" : "text", bold: true }],
    par === undefined ? best : [`Par ${par} `, { fg: "accent" }, best],
  ];
}

/** For a narrow window: the name and the score in one row, and the prompt in the next. */
export function drawStrip(canvas: Canvas, call: DrawCall<Types>): void {
  const { state } = call;
  const count: Line = [`${formatCount(survey(state).pegs, "peg")} left`, { bold: true }];
  const figures = scoreLines(call, count).flatMap((line) => line[2] ? [line, line[2]] : [line])
    .filter(([text]) => text !== "");
  const widthOf = (lines: Line[]): number => lines.map(([text]) => text.trim()).join("  ").length;
  const named = [titleOf(call), ...figures];
  const lines = widthOf(named) <= canvas.width ? named : figures;
  let x = canvas.width - widthOf(lines) >> 1;
  for (const [text, style] of lines) x = canvas.text(x, 0, text.trim(), style) + 2;
  const [text, style] = prompt(call);
  canvas.text(canvas.width >> 1, 1, text, { ...style, align: "center" });
}

export function drawPanel(canvas: Canvas, call: DrawCall<Types>): void {
  const { state, ui, look, spectating } = call;
  const { pegs, openJumps } = survey(state);
  const moves = state.campaign?.moves;
  const title = titleOf(call);
  const count: Line = [`${formatCount(pegs, "peg")} left`, { bold: moves === undefined }];
  const score = scoreLines(call, count);
  const counts = moves === undefined ? [] : [count];
  const target: Line = [`Target ${holeName(state.target)}`, { fg: "yellow" }];
  const [text, style] = prompt(call);
  const wrapped = wrap(text, canvas.width);
  // The prompt always takes the same room, so that the lines above it keep still.
  const prompts = Array.from({ length: PROMPT_ROWS }, (_, at): Line => [wrapped[at] ?? "", style]);
  // Stands for the rows of the large figure.
  const figure: Line = [""];
  const open: Line = [`${formatCount(openJumps, "jump")} open`, MUTED];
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
      ...look.ascii ? [] : Array<Line>(FIGURE_ROWS).fill(figure),
      ...score,
      gap,
      ...counts,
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
    [title, gap, ...score, ...counts, target, open, cursor, gap, ...prompts],
    [title, ...score, gap, ...counts, target, cursor, gap, ...prompts],
  ].find((choice) => choice.length <= canvas.height) ?? [title, ...score];
  const top = canvas.height - lines.length >> 1;
  lines.forEach(([line, lineStyle, rest], at) => {
    const end = canvas.text(0, top + at, line, lineStyle);
    if (rest) canvas.text(end, top + at, rest[0], rest[1]);
  });
  if (!lines.includes(figure)) return;
  const area = { x: 0, y: top + lines.indexOf(figure), width: canvas.width, height: FIGURE_ROWS };
  drawDigits(canvas, look, area, String(moves ?? pegs));
}
