import assert from "node:assert/strict";
import { CELL_WORDS } from "../../../core/sdk/cells.ts";
import { encodeColor } from "../../../core/sdk/color.ts";
import { Palette } from "../../../core/terminal/output/palette.ts";
import { Renderer } from "../../../core/terminal/output/renderer.ts";
import { themeFor } from "../../../core/terminal/output/themes.ts";
import { arrange, edit, play, steps } from "./support.ts";

const size = { width: 39, height: 11 };
const hook = { body: [[0, 2], [1, 2], [1, 1], [2, 1]], food: [4, 1], size };

/** The board alone, without the top line and the space around. */
function board(tester) {
  return tester.screen().filter(Boolean).slice(1).map((line) => line.trim());
}

function picture(tester, time, reducedMotion = false) {
  const look = { ascii: false, colors: 256, reducedMotion };
  return tester.draw({ ...size, look, time });
}

Deno.test("the smallest window shows the whole board and how to start", () => {
  assert.deepEqual(edit(play({ size }), { food: 19 }).screen(), [
    "  Length 1  Steer to start       0:00",
    " ╭───────────────────────────────────╮",
    " │                                   │",
    " │     ●                             │",
    " │                                   │",
    " │                                   │",
    " │                 ►                 │",
    " │                                   │",
    " │                                   │",
    " │                                   │",
    " ╰───────────────────────────────────╯",
  ]);
});

Deno.test("the prompt names the start key, and goes once play starts or when a bot plays", () => {
  assert.match(play().screen()[0], /Steer or press Space to start/);
  assert.match(play().press("up").wait(1100).screen()[0], /^ Length \d +0:01$/);
  assert.doesNotMatch(play({ bot: "perfect" }).screen()[0], /start/);
});

Deno.test("the body is joined, and the head shows a queued turn at once", () => {
  assert.deepEqual(board(arrange(hook).press("down")), [
    "╭─────────────╮",
    "│             │",
    "│   ┏━▼   ●   │",
    "│ ╺━┛         │",
    "│             │",
    "╰─────────────╯",
  ]);
});

Deno.test("in ASCII the walls differ from the snake", () => {
  const lines = board(arrange({ ...hook, look: { ascii: true } }));
  assert.equal(lines[0].slice(1, -1), "#############");
  assert.equal(lines[2], "#   ┏━>   @   #");
});

Deno.test("open edges are dashed, and the body runs out to them", () => {
  const tester = arrange({
    body: [[4, 0], [5, 0], [0, 0], [1, 0]],
    food: [2, 2],
    options: { walls: "wrap" },
  });
  assert.deepEqual(board(tester).slice(0, 2), ["╭╌╌╌╌╌╌╌╌╌╌╌╌╌╮", "╎━━━►     ╺━━━╎"]);
});

Deno.test("a meal scatters crumbs for a moment and colours its cell until the tail reaches it", () => {
  const tester = steps(
    arrange({ body: [[0, 1], [1, 1]], food: [2, 1], options: { size: "8x4" }, seed: "meal" }),
  );
  assert.equal(board(tester)[1], "│   •   •         │");
  const { x, y } = tester.find("►");
  const colorThere = (cells) => cells.words[(y * cells.width + x) * CELL_WORDS + 2];
  assert.deepEqual([1, 2].map(() => colorThere(steps(tester).cells())), ["yellow", "green"].map(encodeColor));
  assert.doesNotMatch(board(tester).join(""), /•/);
});

Deno.test("frames are asked for only during a bite, and never with reduced motion", () => {
  assert.equal(picture(play(), 0).frameDelay, undefined);
  const tester = steps(arrange({ ...hook, food: [3, 1] }));
  assert.equal(picture(tester, 140).frameDelay, 200);
  assert.equal(picture(tester, 340).frameDelay, undefined);
  const calm = picture(tester, 140, true);
  assert.equal(calm.frameDelay, undefined);
  assert.doesNotMatch(calm.cells.lines().join(""), /•/);
});

Deno.test("a crash marks what was hit, wall or body", () => {
  assert.equal(board(steps(arrange(hook).press("up"), 2))[0], "╭─────✕───────╮");
  const coil = { body: [[0, 1], [1, 1], [2, 1], [2, 2], [1, 2]], food: [4, 1] };
  assert.equal(board(steps(arrange(coil).press("up")))[2], "│ ╺━✕━┓   ●   │");
});

Deno.test("the colour of a crash spreads down the body, or at once with reduced motion", () => {
  const tester = steps(arrange(hook).press("up"), 2);
  const cellsAt = (time, calm) => [...picture(tester, tester.run.now + time, calm).cells.words];
  assert.notDeepEqual(cellsAt(100), cellsAt(700));
  assert.deepEqual(cellsAt(100, true), cellsAt(700));
});

Deno.test("a board larger than the window scrolls with the head and points to the food", () => {
  const tester = arrange({ body: [[150, 80], [151, 80]], food: [3, 90], size, options: { size: "200x100" } });
  assert.match(tester.screen()[0], /Length 2 +● ←148 ↓10 +0:00/);
  assert.deepEqual(tester.find("╺━►"), { x: 17, y: 6 });
});

Deno.test("around length 100 a step sends at most 64 bytes in 256 colours and 38 in none", () => {
  const tester = play({ bot: "perfect" });
  while (tester.status.score < 95) tester.wait(1000);
  const terminals = [[256, 64], [0, 38]].map(([colors, limit]) => {
    const renderer = new Renderer(new Palette(themeFor("auto", 0), colors));
    renderer.render(tester.cells());
    return { renderer, limit, bytes: 0 };
  });
  const from = tester.run.ticks;
  while (tester.status.score < 105) {
    tester.wait(35);
    for (const terminal of terminals) terminal.bytes += terminal.renderer.render(tester.cells()).length;
  }
  for (const { bytes, limit } of terminals) {
    const mean = bytes / (tester.run.ticks - from);
    assert.ok(mean > 10 && mean <= limit, `${mean} bytes a step`);
  }
});
