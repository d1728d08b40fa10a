// An audit for mistakes that a type checker would find, and that otherwise just have no effect.
import { nearest } from "../../base/suggest.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import type { Canvas } from "../../sdk/canvas.ts";
import type { Game } from "../../sdk/contract.ts";
import type { Rect } from "../../sdk/grid.ts";
import type { Status } from "../../sdk/values.ts";
import { wrapCallbacks } from "./wrap_callbacks.ts";

// deno-fmt-ignore
const CALLBACKS = Object.keys({
  start: 0, apply: 0, status: 0, due: 0, tick: 0, view: 0, input: 0, draw: 0, createUi: 0, react: 0, typing: 0,
  moves: 0, describe: 0, thumbnail: 0, bots: 0, outside: 0, hint: 0, review: 0, analyze: 0,
} satisfies Record<keyof Game, 0>);

function checkCallbacks(game: Game): void {
  const absent = CALLBACKS.filter((name) => !(name in game));
  for (const name of Object.keys(game).filter((name) => !CALLBACKS.includes(name))) {
    const meant = nearest(name, absent);
    if (meant) throw new Error(`the callback ${name} is never called: did you mean ${meant}?`);
  }
  if (game.tick && !game.due) throw new Error("tick is never called: add due, which says when");
}

function checkNumbers(method: string, numbers: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(numbers)) {
    if (!Number.isNaN(Number(value))) continue;
    throw new Error(`canvas.${method} gets ${value} as its ${name}: check the arguments of this call`);
  }
}

function checkArea(method: string, { x, y, width, height }: Rect): void {
  checkNumbers(method, { x, y, width, height });
}

function checkStyle(style: object = {}): void {
  if ("color" in style && !("fg" in style || "bg" in style)) {
    throw new Error("a style has no field color: write fg or bg");
  }
}

function checkedCanvas(canvas: Canvas): Canvas {
  return {
    width: canvas.width,
    height: canvas.height,
    bounds: canvas.bounds,
    text(x, y, text, style) {
      checkNumbers("text", { x, y });
      checkStyle(style);
      return canvas.text(x, y, text, style);
    },
    fill(area, character, style) {
      checkArea("fill", area);
      checkStyle(style);
      canvas.fill(area, character, style);
    },
    box(area, style) {
      checkArea("box", area);
      checkStyle(style);
      return checkedCanvas(canvas.box(area, style));
    },
    region(area) {
      checkArea("region", area);
      return checkedCanvas(canvas.region(area));
    },
    viewport(size, focus) {
      checkNumbers("viewport", { width: size.width, height: size.height });
      return checkedCanvas(canvas.viewport(size, focus));
    },
    hotspot(area, target) {
      checkArea("hotspot", area);
      canvas.hotspot(area, target);
    },
  };
}

function isCopyOf(state: object, result: unknown): boolean {
  return typeof result === "object" && result !== null && result !== state &&
    Object.keys(state).length > 0 && Object.keys(state).every((key) => key in result);
}

export function mistakes(written: Game, { savedData }: Manifest): Game {
  let game = wrapCallbacks(written, ["start"], (start, call) => {
    checkCallbacks(written);
    return start(call);
  });
  game = wrapCallbacks(game, ["apply", "tick"], (rule, call) => {
    const result = rule(call);
    if (!isCopyOf((call as { state: object }).state, result)) return result;
    throw new Error("the new state that it returns is ignored: change state in place");
  });
  game = wrapCallbacks(game, ["status"], (status, call) => {
    const result = status(call) as Status | undefined;
    if (savedData || result?.saved === undefined) return result;
    throw new Error(`status.saved is ignored: set "savedData": true in plugin.json`);
  });
  return wrapCallbacks(game, ["draw"], (draw, call) => {
    const { canvas, ...rest } = call as { canvas: Canvas };
    return draw(Object.assign(rest, { canvas: checkedCanvas(canvas) }));
  });
}
