// What there is to beat, and the colour of the endgame.
import { bestLabel, type Canvas, formatNumber, hasShades, type Style } from "ttycade/sdk";
import { innerArea } from "../board.ts";
import { effect } from "../effects.ts";
import { grade, nextTarget } from "../scoring.ts";
import { type Call, HUE, shapesOf } from "./looks.ts";

export interface Note {
  /** Ways to say it, longest first. */
  texts: string[];
  style: Style;
}

export function bestNote({ best, state: { tally: { score } } }: Call): Note[] {
  const { text, color } = bestLabel(best || undefined, score);
  return text ? [{ texts: [text], style: { fg: color } }] : [];
}

export function gradeNote({ state: { tally, length, board } }: Call): Note {
  const style = { fg: "text" } as const;
  if (tally.maxChain === 0) {
    return {
      texts: ["For grade C, eat three of one colour in a row", "Grade C: three in a row", "Grade C: 3 alike"],
      style,
    };
  }
  const area = innerArea(board);
  const earned = `Grade ${grade(tally, length, area)}`;
  const next = nextTarget(tally, length, area);
  if (!next) return { texts: [earned], style: { fg: "yellow", bold: true } };
  const target = `${next.name} at ${formatNumber(next.score)}`;
  return {
    texts: [`${earned}, next ${target} or length ${next.length}`, `${earned}, next ${target}`, target],
    style,
  };
}

export function endgameNote(call: Call): Note[] {
  const { state: { endgame }, look } = call;
  if (!endgame) return [];
  const style = { fg: HUE[endgame], inverse: effect(call, "endgame") !== undefined };
  return [{ texts: [`endgame ${shapesOf(look, endgame).solid}`], style }];
}

/** The grade at the left of a line, and the endgame at its right. */
export function drawBottomLine(call: Call, line: Canvas): void {
  // On a shaded wall the words keep its colour behind them, so that it seems to have no gap.
  const bg = hasShades(call.look) ? undefined : "background";
  let room = line.width;
  for (const { texts: [text], style } of endgameNote(call)) {
    line.text(room -= text.length + 2, 0, ` ${text} `, { ...style, bg });
  }
  const { texts, style } = gradeNote(call);
  const text = texts.find((text) => text.length + 2 <= room);
  if (text) line.text(0, 0, ` ${text} `, { ...style, bg });
}
