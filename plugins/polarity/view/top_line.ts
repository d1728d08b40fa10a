import { type Canvas, formatNumber } from "ttycade/sdk";
import { effect, onBeat } from "../effects.ts";
import { isOver } from "../rules.ts";
import { FULL_CHAIN, TRIPLE } from "../scoring.ts";
import { type Call, HUE, shapesOf } from "./looks.ts";
import type { Note } from "./notes.ts";

const CHAIN_COLUMN = 2 * TRIPLE + 2;
const ROOM_FOR_LABEL = 44;
const GAP = 2;

function drawSlots(call: Call, line: Canvas): void {
  const { state, look } = call;
  const { polarity, count } = state.tally.triple;
  const filled = state.pulsing && count === 0 ? TRIPLE : count;
  const faded = state.pulsing && !isOver(state) && !onBeat(call, "chained");
  const shape = shapesOf(look, polarity)[faded ? "hollow" : "solid"];
  for (let slot = 0; slot < TRIPLE; slot++) {
    if (slot < filled) line.text(2 * slot, 0, shape, { fg: HUE[polarity] });
    else line.text(2 * slot, 0, look.ascii ? "." : "·", { fg: "muted" });
  }
}

function drawChain(call: Call, room: Canvas): void {
  const { chain } = call.state.tally;
  if (chain === 0 && effect(call, "lostChain") !== undefined) {
    room.text(0, 0, "chain lost", { fg: "bad", bold: true });
    return;
  }
  const full = chain >= FULL_CHAIN;
  const style = { fg: full ? "yellow" : chain > 0 ? "blue" : "muted", bold: full } as const;
  const label = `${chain} ${full ? "CHAIN" : "chain"}`;
  const bar = Math.min(2 * chain, room.width);
  room.text(0, 0, label, style);
  room.text(0, 0, label.padEnd(bar).slice(0, bar), { ...style, inverse: true });
}

function drawPrompt({ keys }: Call, room: Canvas): void {
  const full = `Steer or press ${keys.flip} to start`;
  const text = full.length <= room.width ? full : "Steer to start";
  room.text(room.width - text.length >> 1, 0, text, { fg: "accent" });
}

/** The current triple, the chain (before play, how to start), as many of `notes` as fit, and the score. */
export function drawTopLine(call: Call, line: Canvas, notes: readonly Note[]): void {
  const score = formatNumber(call.state.tally.score);
  const label = line.width >= ROOM_FOR_LABEL ? "Score " : "";
  let x = line.width - label.length - score.length;
  line.text(line.text(x, 0, label, { fg: "muted" }), 0, score, { bold: true });
  const prompts = !call.state.timer && !call.spectating;
  const middle = prompts ? "Steer to start".length : "99 chain".length;
  for (const { texts, style } of notes) {
    const text = texts[texts.length - 1];
    if (x - GAP - text.length < CHAIN_COLUMN + middle + GAP) continue;
    line.text(x -= GAP + text.length, 0, text, style);
  }
  drawSlots(call, line);
  const room = line.region({ x: CHAIN_COLUMN, y: 0, width: x - GAP - CHAIN_COLUMN, height: 1 });
  if (prompts) drawPrompt(call, room);
  else drawChain(call, room);
}
