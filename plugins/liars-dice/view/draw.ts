import {
  bestLabel,
  type DrawCall,
  drawCard,
  drawMenu,
  type MenuItem,
  mix,
  type Style,
  textWidth,
  truncate,
} from "ttycade/sdk";
import { type Bid, facesOf, leastCount } from "../bids.ts";
import { draftOf } from "../controls.ts";
import { bidText, diceText, lossText } from "../narration.ts";
import { biddingOf } from "../rules.ts";
import type { Target, Types, View } from "../types.ts";
import { layoutFor } from "./layout.ts";
import { type Reveal, revealAt, type Scene } from "./scene.ts";
import { drawSeats } from "./seats.ts";

/** A stretch of a line, which may be clicked. */
type Span = [text: string, style?: Style, target?: Target];

/** Centres the spans, with `after` columns kept free behind them, and returns the first of those. */
function drawLine({ canvas, layout }: Scene, line: number, spans: Span[], after = 0): number {
  const y = layout.below + line * layout.spacing;
  let x = Math.max(0, canvas.width - after - textWidth(spans.map(([text]) => text).join("")) >> 1);
  for (const [text, style, target] of spans) {
    if (target !== undefined) canvas.hotspot({ x, y, width: textWidth(text), height: 1 }, target);
    x = canvas.text(x, y, text, style);
  }
  return x;
}

function nameOf({ view, canvas }: Scene, seat: number): string {
  return truncate(view.players[seat].name, canvas.width - 29);
}

function drawTable({ canvas, look, layout, view, own, reveal }: Scene, best: number | undefined): void {
  const { width, framed, rim } = layout;
  const round = view.round - Number(reveal !== undefined && view.winner === undefined);
  const total = reveal?.hands.flat().length ?? biddingOf(view).total;
  const facts = [`Round ${round}`, diceText(total), ...view.wild ? ["ones wild"] : []].join(" · ");
  const hasWon = own !== undefined && own === view.winner && !reveal?.moving;
  const { text, color } = bestLabel(best || undefined, hasWon ? view.players[own].dice : undefined);
  const left = width < 46 ? 1 : canvas.text(1, 0, "LIAR'S DICE", { fg: "yellow", bold: true }) + 2;
  if (left + text.length + facts.length + 3 <= width) canvas.text(left, 0, text, { fg: color });
  canvas.text(width - 2, 0, facts, { fg: "muted", align: "right" });
  if (!framed) return;
  drawCard(canvas, look, { x: 0, y: 1, width, height: rim }, {
    color: mix("green", "background", 0.5),
    fill: mix("background", "green", 0.07),
  });
}

function drawVerdict(scene: Scene, reveal: Reveal): void {
  const { bid, caller, counted, loss, found, loser } = reveal;
  const holds = found >= bid.count;
  if (counted === undefined) {
    return void drawLine(scene, 0, [[`${nameOf(scene, caller)} calls ${bidText(bid)}!`, { bold: true }]]);
  }
  const tally = `${bid.count} bid, ${counted} found`;
  const pips: Span[] = Math.max(found, bid.count) > scene.canvas.width - 30 ? [] : [
    ["●".repeat(counted), { fg: "yellow" }],
    ["·".repeat(Math.max(0, bid.count - counted)) + " ", { fg: "muted" }],
  ];
  if (loss === undefined) return void drawLine(scene, 0, [...pips, [tally, { bold: true }]]);
  drawLine(scene, 0, [...pips, [`${tally}: `, { bold: true }], [holds ? "true!" : "a lie!", {
    fg: holds ? "good" : "bad",
    bold: true,
  }]]);
  drawLine(scene, 1, [[`${nameOf(scene, loser)} ${lossText(reveal)}`, {
    fg: loser === scene.own ? "bad" : "text",
  }]]);
  const { winner } = scene.view;
  if (winner !== undefined) {
    drawLine(scene, 2, [[`${nameOf(scene, winner)} wins!`, { fg: "good", bold: true }]]);
  }
}

function drawPicker(scene: Scene, draft: Bid): void {
  const { canvas, look, layout, view } = scene;
  const { standing, total, wild } = biddingOf(view);
  const arrow = (usable: boolean): Style => ({ fg: usable ? "accent" : "faint", bold: true });
  const faces = facesOf(wild);
  const width = 3 * faces.length;
  const x = drawLine(scene, 1, [
    [" ▼ ", arrow(draft.count > leastCount(standing, draft.face)), "down"],
    [String(draft.count).padStart(2), { bold: true }],
    ["  ▲ ", arrow(draft.count < total), "up"],
    [" ×  ", { fg: "muted" }],
  ], width);
  const items = faces.map((face) => ({ label: String(face), target: face }));
  const area = { x, y: layout.below + layout.spacing, width, height: 1 };
  drawMenu(canvas, look, area, items, { selected: faces.indexOf(draft.face) });
}

function button(key: string, label: string, target: string, advised = false): MenuItem<Target> {
  return { key, label: advised ? `${label} ★` : label, target, color: target === "call" ? "pink" : "accent" };
}

function drawButtons({ canvas, look, layout }: Scene, buttons: MenuItem<Target>[]): void {
  const area = { x: 0, y: layout.below + 2 * layout.spacing, width: canvas.width, height: 1 };
  drawMenu(canvas, look, area, buttons, { gap: 2 });
}

export function draw(call: DrawCall<Types, View>): void {
  const { state: view, ui, look, seat: own, keys, hint } = call;
  const layout = layoutFor(call.canvas, view.players.length, view.dice, own);
  const reveal = revealAt(view, ui, look.reducedMotion ? Infinity : call.time);
  const scene = { canvas: call.canvas.viewport(layout), look, layout, view, own, reveal };
  const toMove = own === view.turn && view.winner === undefined && !call.spectating;
  drawTable(scene, call.best);
  drawSeats(scene);
  if (reveal) {
    drawVerdict(scene, reveal);
    if (toMove && !reveal.moving) drawButtons(scene, [button(keys.bid, "Roll again", "bid")]);
    return;
  }
  const standing = view.bids.at(-1);
  drawLine(
    scene,
    0,
    standing
      ? [[`${nameOf(scene, standing.seat)} bids `], [bidText(standing), { fg: "yellow", bold: true }]]
      : [[toMove ? "You open the bidding" : `${nameOf(scene, view.turn)} opens the bidding`]],
  );
  if (!toMove) {
    return void drawLine(scene, 1, [[`${nameOf(scene, view.turn)} is thinking…`, { fg: "muted" }]]);
  }
  const draft = draftOf(view, ui);
  if (draft) drawPicker(scene, draft);
  const advised = JSON.stringify(hint?.move);
  const label = draft && (layout.width >= 56 ? bidText(draft) : `${draft.count}×${draft.face}`);
  drawButtons(scene, [
    ...draft ? [button(keys.bid, `Bid ${label}`, "bid", advised === JSON.stringify(draft))] : [],
    ...standing ? [button(keys.call, "Call", "call", hint?.move === "call")] : [],
  ]);
}
