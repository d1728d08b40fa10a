import { type Canvas, type DrawCall, formatNumber } from "ttycade/sdk";
import { effect, onBeat } from "./effects.ts";
import { HUE, shapesOf } from "./looks.ts";
import { isOver } from "./rules.ts";
import { FULL_CHAIN, TRIPLE } from "./scoring.ts";
import type { Types } from "./types.ts";

const CHAIN_COLUMN = 2 * TRIPLE + 2;
const ROOM_FOR_LABEL = 44;

function drawSlots(call: DrawCall<Types>, line: Canvas): void {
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

function drawChain(call: DrawCall<Types>, room: Canvas): void {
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

function drawPrompt({ keys }: DrawCall<Types>, line: Canvas): void {
  const full = `Steer or press ${keys.flip} to start`;
  const text = full.length <= line.width - 2 * CHAIN_COLUMN ? full : "Steer to start";
  line.text(line.width >> 1, 0, text, { fg: "accent", align: "center" });
}

/** The current triple, the chain (before play, how to start) and the score. */
export function drawTopLine(call: DrawCall<Types>, line: Canvas): void {
  const score = formatNumber(call.state.tally.score);
  const label = line.width >= ROOM_FOR_LABEL ? "Score " : "";
  const x = line.width - label.length - score.length;
  drawSlots(call, line);
  if (!call.state.timer && !call.spectating) drawPrompt(call, line);
  else drawChain(call, line.region({ x: CHAIN_COLUMN, y: 0, width: x - 2 - CHAIN_COLUMN, height: 1 }));
  line.text(line.text(x, 0, label, { fg: "muted" }), 0, score, { bold: true });
}
