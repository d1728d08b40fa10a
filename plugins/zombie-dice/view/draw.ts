import { type Canvas, type DrawCall, drawCard, type Look, mix, type Rect } from "ttycade/sdk";
import { GOAL } from "../dice.ts";
import { recordText } from "../ladder/talk.ts";
import type { Types } from "../types.ts";
import { drawBest, drawButtons, drawNews, drawRound, turnTitle } from "./captions.ts";
import { cupSize, drawCup } from "./cup.ts";
import { drawFlourish, shake } from "./flourish.ts";
import { drawHand, handHeight, handWidth } from "./hand.ts";
import { type Layout, layoutFor } from "./layout.ts";
import { drawOpponent, portraitColumns } from "./opponent.ts";
import { type Scene, sceneAt } from "./scene.ts";
import { drawScoreboard } from "./scoreboard.ts";
import { drawTally, drawTallyLine } from "./tally.ts";

function drawFelt(canvas: Canvas, look: Look, scene: Scene, area: Rect): void {
  const hit = scene.ending === "bust" && scene.flourish !== undefined;
  drawCard(canvas, look, area, {
    color: hit ? "bad" : mix("green", "background", 0.5),
    border: hit ? "heavy" : "round",
    fill: hit ? mix("background", "bad", 0.35 - 0.3 * scene.flourish!) : mix("background", "green", 0.07),
    title: turnTitle(scene, area.width - 8),
    ink: "accent",
  });
}

/** The table with its rim, cup, dice and tally. Returns where the dice lie. */
function drawFramed(canvas: Canvas, look: Look, scene: Scene, layout: Layout, best?: number): Rect {
  const { width, scale, dieHeight } = layout;
  const afterName = canvas.text(1, 0, "ZOMBIE DICE", { fg: "green", bold: true });
  const goal = scene.table.rules === "official"
    ? recordText(scene.table) ?? `race to ${GOAL} brains`
    : `column rules: first to ${GOAL} wins`;
  const afterGoal = canvas.text(afterName + 2, 0, goal, { fg: "muted" });
  drawBest(canvas, scene, best, afterGoal, width - 4 - drawRound(canvas, scene, width - 2, 0));
  drawFelt(canvas, look, scene, { x: 0, width, ...layout.table });

  const felt = canvas.region({ x: 1, y: 0, width: width - 2, height: layout.height });
  const cup = scene.table.rules === "official" ? cupSize(scale) : undefined;
  const margin = Math.floor((felt.width - handWidth(dieHeight) - (cup?.width ?? 0)) / (cup ? 3 : 2));
  const jolt = shake(scene) * scale;
  // The dice come out from behind the cup.
  const edge = cup ? margin + cup.width + jolt : 0;
  if (cup) {
    drawCup(
      felt,
      look,
      scene,
      { x: margin + jolt, y: layout.dice + handHeight(dieHeight) - cup.height },
      scale,
    );
  }
  const inset = 2 * scale;
  drawTally(felt, look, scene, { x: inset, width: felt.width - 2 * inset, ...layout.tally });
  const lane = felt.region({ x: edge, y: 0, width: felt.width - edge, height: felt.height });
  drawHand(lane, look, scene, { x: margin + (cup ? 0 : jolt), y: layout.dice }, dieHeight);
  return { x: 0, y: layout.dice, width, height: dieHeight };
}

/** The same with no furniture, for a small window. */
function drawPlain(canvas: Canvas, look: Look, scene: Scene, layout: Layout, best?: number): Rect {
  const { width, dieHeight } = layout;
  const taken = drawRound(canvas, scene, width - 1, 0);
  const afterTitle = canvas.text(0, 0, turnTitle(scene, width - taken - 1), { fg: "accent", bold: true });
  drawBest(canvas, scene, best, afterTitle, width - 3 - taken);
  drawTallyLine(canvas, scene, layout.tally.y);
  const tray = canvas.region({ x: 0, y: layout.dice, width, height: handHeight(dieHeight) });
  const x = ((width - handWidth(dieHeight)) >> 1) + shake(scene);
  drawHand(tray, look, scene, { x, y: 0 }, dieHeight);
  return { x: 0, y: layout.dice, width, height: dieHeight };
}

export function draw(call: DrawCall<Types>): void {
  const { state, look } = call;
  const scene = { ...sceneAt(state, call.ui, call.time, look.reducedMotion), viewer: call.seat };
  const layout = layoutFor(call.canvas, {
    seats: state.players.length,
    opponent: state.opponent !== undefined,
  });
  const canvas = call.canvas.viewport(layout);
  const width = layout.width - portraitColumns(layout);
  drawOpponent(canvas, look, scene, layout);
  drawScoreboard(canvas, look, scene, { x: 0, width, ...layout.seats }, layout.seatColumns);
  const dice = (layout.framed ? drawFramed : drawPlain)(canvas, look, scene, layout, call.best);
  drawFlourish(canvas, look, scene, dice, layout.scale);
  drawNews(canvas, scene, layout.news);
  if (!call.spectating) drawButtons(canvas, look, scene, layout.buttons, call.keys, call.hint?.move);
}
