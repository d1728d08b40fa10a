// What stands beside a well: hold, previews, the name of the last clear, and the figures.
import {
  bestLabel,
  type Canvas,
  type Color,
  drawDigits,
  formatExactTime,
  formatNumber,
  formatTime,
  type Look,
  Tiles,
} from "ttycade/sdk";
import { GOALS, levelOf, piecesPerSecond, reachedGoal, timePlayed } from "../modes.ts";
import { cellsOf } from "../pieces.ts";
import type { Kind, Lock, Well } from "../types.ts";
import { type Call, setBlock } from "./looks.ts";

const CALLOUT_TIME = 1800;
const CLEARS = ["", "Single", "Double", "Triple", "Quad"];

type Figure = [label: string, value: string, color?: Color];

/** Pieces one below the other, three blocks apart, in a column that is four blocks wide. */
export function drawPieces(canvas: Canvas, look: Look, kinds: string, scale: number, spent = false): void {
  const tiles = new Tiles({ width: 4, height: 3 * kinds.length }, scale, look);
  [...kinds as Iterable<Kind>].forEach((kind, place) => {
    // Pieces that are three wide are centred, to the nearest pixel.
    const inset = kind === "I" || kind === "O" ? 0 : Math.floor(scale / 2) / scale;
    for (const { x, y } of cellsOf({ kind, x: 1, y: 0, turn: 0 })) {
      setBlock(tiles, look, { x: x + inset, y: 3 * place + 1 - y }, spent ? "G" : kind);
    }
  });
  tiles.draw(canvas);
}

function calloutOf({ rows, spin, combo, backToBack, allClear }: Lock): [string, Color][] {
  const lines: [string | false, Color][] = [
    [spin !== "none" && (spin === "mini" ? "T-mini" : "T-spin"), "purple"],
    [allClear ? "Perfect" : CLEARS[rows.length], allClear ? "good" : rows.length === 4 ? "cyan" : "text"],
    [backToBack && "B2B", "yellow"],
    [combo > 0 && `Combo ${combo}`, "orange"],
  ];
  return lines.filter((line): line is [string, Color] => Boolean(line[0]));
}

/** Names the last clear for a moment, flush right. */
export function drawCallout(canvas: Canvas, { ui, time }: Call, seat: number): void {
  const lock = ui.scored[seat];
  if (!lock || time >= lock.time + CALLOUT_TIME) return;
  calloutOf(lock).forEach(([text, fg], y) =>
    canvas.text(canvas.width - 1, y, text, { fg, bold: true, align: "right" })
  );
}

/** The score to beat, with its word as the label, or the news that it is beaten. */
function bestFigure({ state, now, best }: Call, well: Well): Figure[] {
  const { text, color } = state.mode === "sprint"
    ? bestLabel(best, reachedGoal(state) ? timePlayed(state, now) : undefined, {
      better: "lower",
      unit: "time",
    })
    : bestLabel(best, state.mode === "versus" ? well.sent : well.points);
  const value = text.replace("Best ", "");
  return text ? [[value === text ? "" : "Best", value, color]] : [];
}

/** The one that counts comes first. */
function figuresOf(call: Call, well: Well): Figure[] {
  const { state, now } = call;
  const { mode } = state;
  const { lines, time = 0 } = GOALS[mode];
  const played = timePlayed(state, now);
  const score: Figure = ["Score", formatNumber(well.points)];
  const level: Figure = ["Level", String(levelOf(state, well))];
  const left: Figure = ["Time", formatTime(Math.max(0, time - played) + 999)];
  const pace: Figure = ["Pace", `${piecesPerSecond(state, well)}/s`];
  const record = bestFigure(call, well);
  switch (mode) {
    case "marathon":
      return [score, ...record, level, ["Lines", `${well.lines}/${lines}`]];
    case "sprint": {
      const toGo = Math.max(0, lines! - well.lines);
      return [["Time", formatExactTime(played, toGo > 0 ? 1 : 2)], ...record, ["To go", String(toGo)], pace];
    }
    case "ultra":
      return [score, ...record, left, pace];
    case "versus":
      return [["Sent", String(well.sent)], ...well === state.wells[call.seat ?? 0] ? record : [], pace, left];
  }
}

/** Stands the figures on the canvas's last row, flush right, as large as there is room for. */
export function drawFigures(canvas: Canvas, call: Call, well: Well): void {
  const figures = figuresOf(call, well);
  const right = canvas.width - 1;
  const rows = [5, 3, 2].find((each) => each * figures.length - Number(each > 2) <= canvas.height) ?? 1;
  figures.forEach(([label, value, color = "text"], at) => {
    const y = canvas.height - rows * (figures.length - at) + Number(rows > 2);
    const fg = at === 0 ? "accent" : color;
    if (rows === 1) {
      if (label.length + value.length < canvas.width) {
        canvas.text(Math.max(0, right - 13), y, label, { fg: "muted" });
      }
    } else canvas.text(right, y, label, { fg: "muted", align: "right" });
    const area = { x: 0, y: y + Number(rows > 1), width: canvas.width, height: rows === 5 ? 3 : 1 };
    drawDigits(canvas, call.look, area, value, { color: fg, align: "right", verticalAlign: "top" });
  });
}
