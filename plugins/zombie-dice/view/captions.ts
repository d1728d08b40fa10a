// The lines of words around the table: the round, whose turn it is, what happened, and the buttons.
import {
  bestLabel,
  type Canvas,
  drawMenu,
  formatCount,
  type Look,
  type MenuItem,
  type Style,
  textWidth,
  truncate,
} from "ttycade/sdk";
import { GOAL } from "../dice.ts";
import { headline, topScore } from "../rules.ts";
import type { Move } from "../types.ts";
import type { Scene } from "./scene.ts";

/** Puts a name in a sentence, and shortens the name rather than the rest. */
function naming(name: string, width: number, sentence: (name: string) => string): string {
  return sentence(truncate(name, Math.max(4, width - textWidth(sentence("")))));
}

/** Names whoever's dice lie on the table. Between two turns, those are still the last player's. */
export function turnTitle({ table, turn, seat }: Scene, width: number): string {
  if (table.winner !== null) return "Game over";
  if (turn.seat !== seat) {
    return naming(table.players[turn.seat].name, width, (name) => `${name}'s last roll`);
  }
  return naming(table.players[seat].name, width, (name) => `${name}'s turn`);
}

/** Draws the round, or the warning that it is the last, up to the column `right`. Returns its width. */
export function drawRound(canvas: Canvas, { table }: Scene, right: number, y: number): number {
  const top = topScore(table);
  const urgent = top >= GOAL && table.winner === null;
  const text = urgent
    ? ` ${table.tiedAt > 0 ? "TIEBREAK" : "LAST ROUND"}: beat ${top} `
    : `Round ${table.round}`;
  const style: Style = urgent ? { fg: "warn", bold: true, inverse: true } : { fg: "muted" };
  canvas.text(right, y, text, { ...style, align: "right" });
  return text.length;
}

function news({ table, turn, ending, tumble, viewer }: Scene, width: number): [string, Style] {
  const { name, score } = table.players[turn.seat];
  const about = (sentence: (name: string) => string): string => naming(name, width, sentence);
  const brains = formatCount(turn.brains, "brain");
  if (tumble !== undefined) return [about((name) => `${name} rolls…`), { fg: "muted" }];
  if (table.winner !== null) {
    return [truncate(`${headline(table, table.winner)}!`, width), { fg: "good", bold: true }];
  }
  if (ending === "bust") {
    const rolls = formatCount(turn.rolls, "roll");
    return [about((name) => `Bust! ${name} lost ${brains} in ${rolls}`), { fg: "bad", bold: true }];
  }
  if (ending === "bank") return [about((name) => `${name} banked ${brains}`), { fg: "good", bold: true }];
  if (turn.rolls === 0) return [`Eat ${GOAL} brains. Mind the shotguns.`, { fg: "muted" }];
  if (viewer !== turn.seat) return [about((name) => `${name} weighs it up…`), { fg: "muted" }];
  return [`Stop here? You would have ${score + turn.brains}.`, { bold: true }];
}

/** The fewest turns to a win, up to the column `right` if that leaves it after `left`. */
export function drawBest(
  canvas: Canvas,
  { table, viewer }: Scene,
  best: number | undefined,
  left: number,
  right: number,
): void {
  const turns = viewer === table.winner ? table.players[viewer].turns : undefined;
  const { text, color } = bestLabel(best, turns, { better: "lower" });
  if (left + text.length < right) canvas.text(right, 0, text, { fg: color, align: "right" });
}

export function drawNews(canvas: Canvas, scene: Scene, y: number): void {
  const [text, style] = news(scene, canvas.width);
  canvas.text(canvas.width >> 1, y, text, { ...style, align: "center" });
}

/** The moves that the viewer can make, with a star on the one that the hint advises. */
export function drawButtons(
  canvas: Canvas<Move>,
  look: Look,
  { table, seat, viewer, turn: shown }: Scene,
  y: number,
  keys: Readonly<Record<string, string>>,
  advised: Move | undefined,
): void {
  const { turn, players, winner } = table;
  if (winner !== null || seat !== turn.seat) return;
  const name = truncate(players[seat].name, canvas.width - 22);
  if (viewer !== seat) {
    const text = players[seat].person ? `waiting for ${name}` : "any key skips";
    canvas.text(canvas.width >> 1, y, text, { fg: "muted", align: "center" });
    return;
  }
  const moves: Move[] = turn.rolls === 0 ? ["roll"] : ["roll", "stop"];
  const roll = shown.seat === seat ? "Roll" : `Roll for ${name}`;
  const buttons = moves.map((move): MenuItem<Move> => ({
    key: keys[move],
    label: (move === "roll" ? roll : `Bank ${turn.brains}`) + (move === advised ? " ★" : ""),
    target: move,
    color: move === "roll" ? "accent" : "pink",
  }));
  drawMenu(canvas, look, { x: 0, y, width: canvas.width, height: 1 }, buttons, { gap: 3 });
}
