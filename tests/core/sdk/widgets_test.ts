import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CELL_WORDS, CellBuffer, INVERSE } from "../../../core/sdk/cells.ts";
import { encodeColor } from "../../../core/sdk/color.ts";
import {
  drawCard,
  drawCursor,
  drawDie,
  drawDigits,
  drawMenu,
  drawMeter,
  moveCursor,
  points,
} from "../../../core/sdk/mod.ts";

const RICH = { ascii: false, colors: 256, reducedMotion: false };
const PLAIN = { ...RICH, colors: 0 };
const ASCII = { ...PLAIN, ascii: true };
const ITEMS = ["Easy", "Normal", "Hard", "Insane"].map((label, target) => ({ label, target }));

/** A widget that has a whole canvas: its lines, and a map each of inverse video and of hotspots. */
function shown(widget, look, width, height, ...rest) {
  const cells = new CellBuffer(width, height);
  const canvas = new CellCanvas(cells);
  const result = widget(canvas, look, canvas.bounds, ...rest);
  const map = (mark) =>
    Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => mark(x, y)).join(""));
  return {
    result,
    cells,
    lines: cells.lines(),
    inverse: map((x, y) => cells.words[(y * width + x) * CELL_WORDS] & INVERSE ? "#" : "."),
    targets: map((x, y) => canvas.targetAt({ x, y }) ?? "."),
  };
}

Deno.test("a menu in one row is centred, and shows its selection without colour", () => {
  const { lines, inverse, targets } = shown(drawMenu, PLAIN, 18, 1, ITEMS.slice(0, 2), { selected: 1 });
  assert.deepEqual([...lines, ...inverse, ...targets], [
    "   Easy  Normal",
    "........########..",
    "..00000011111111..",
  ]);
});

Deno.test("items with keys are buttons", () => {
  const items = [{ key: "R", label: "Roll", target: "r" }, { key: "B", label: "銀行", target: "b" }];
  const { lines, inverse, targets } = shown(drawMenu, RICH, 20, 1, items, { gap: 2 });
  assert.deepEqual(lines, [" R  Roll    B  銀行"]);
  assert.deepEqual([...inverse, ...targets], ["###........###......", "rrrrrrrrr..bbbbbbbbb"]);
});

Deno.test("a taller menu is a list with an arrow", () => {
  const { lines, targets } = shown(drawMenu, RICH, 12, 3, ITEMS.slice(0, 2), { selected: 0, gap: 1 });
  assert.deepEqual(lines, [" ▶  Easy", "", "    Normal"]);
  assert.deepEqual(targets, ["...00000000.", "............", "...11111111."]);
});

Deno.test("a menu that does not fit keeps its selection in sight, and cuts long labels", () => {
  assert.deepEqual(shown(drawMenu, ASCII, 10, 2, ITEMS, { selected: 3 }).lines, ["   Hard", ">  Insane"]);
  assert.deepEqual(shown(drawMenu, RICH, 8, 2, ITEMS, { selected: 1 }).lines, ["   Easy", "▶  Nor…"]);
  assert.deepEqual(shown(drawMenu, RICH, 14, 1, ITEMS, { selected: 3 }).lines, [" Hard  Insane"]);
  assert.deepEqual(shown(drawMenu, RICH, 5, 1, [], { selected: 0 }).lines, [""]);
});

Deno.test("a meter is empty only at 0, and full only at 1", () => {
  const bars = [NaN, -1, 0, 0.001, 0.5, 0.999, 1, 7].map((share) =>
    shown(drawMeter, PLAIN, 4, 1, share).lines[0]
  );
  assert.deepEqual(bars, ["────", "────", "────", "╸───", "━━──", "━━━╸", "━━━━", "━━━━"]);
  assert.deepEqual(shown(drawMeter, ASCII, 4, 1, 0.5).lines, ["==--"]);
  assert.deepEqual(shown(drawMeter, RICH, 4, 3, 0.5).lines, ["", "━━──", ""]);
});

Deno.test("a card hides what is under it, and gives its inside", () => {
  const over = (canvas, look, area, options) => {
    canvas.fill(area, "x");
    drawCard(canvas, look, { ...area, width: 9 }, options).text(0, 0, "A♠");
  };
  const { lines, targets } = shown(over, RICH, 10, 3, { title: "Dealer's", target: 0 });
  assert.deepEqual(lines, ["╭ Deal… ╮x", "│A♠     │x", "╰───────╯x"]);
  assert.deepEqual(targets, Array(3).fill("000000000."));
  assert.deepEqual(shown(drawCard, RICH, 4, 2, { title: "Long", border: "heavy" }).lines, ["┏━━┓", "┗━━┛"]);
});

Deno.test("a card is filled only where there are shades for it", () => {
  const middle = (colors) =>
    shown(drawCard, { ...RICH, colors }, 3, 3, { fill: "green" }).cells.words[4 * CELL_WORDS + 3];
  assert.deepEqual([256, 16].map(middle), ["green", "background"].map(encodeColor));
});

Deno.test("a die has pips where there is room, and else a digit", () => {
  const { lines, targets } = shown(drawDie, PLAIN, 7, 4, 3, { target: 3 });
  assert.deepEqual(lines, ["█████▀█", "███▀███", "█▀█████", "▀▀▀▀▀▀▀"]);
  assert.deepEqual(targets, Array(4).fill("3333333"));
  assert.deepEqual(shown(drawDie, ASCII, 9, 5, 3).lines.slice(1, 4), ["│     O │", "│   O   │", "│ O     │"]);
  assert.deepEqual(shown(drawDie, PLAIN, 7, 4, undefined).lines, ["╭─────╮", "│  ?  │", "╰─────╯", ""]);
  assert.deepEqual(shown(drawDie, PLAIN, 8, 4, 20).lines, ["╭──────╮", "│  20  │", "╰──────╯", ""]);
  assert.deepEqual(shown(drawDie, RICH, 3, 1, 6).lines, [" 6"]);
});

Deno.test("a cursor is brackets or corners", () => {
  assert.deepEqual(shown(drawCursor, PLAIN, 3, 1).lines, ["[ ]"]);
  assert.deepEqual(shown(drawCursor, PLAIN, 6, 3).lines, ["┏    ┓", "", "┗    ┛"]);
  assert.deepEqual(shown(drawCursor, ASCII, 6, 3).lines, Array(3).fill("[    ]"));
});

Deno.test("a cursor follows arrows as far as the edge, and the pointer onto the board", () => {
  const after = (input) => Object.values(moveCursor({ width: 3, height: 2 }, { x: 0, y: 1 }, input)).join();
  const actions = ["up", "right", "down", "left", "fire"];
  assert.deepEqual(actions.map((action) => after({ type: "action", action })), [
    "0,0",
    "1,1",
    "0,1",
    "0,1",
    "0,1",
  ]);
  const targets = [{ x: 2, y: 0 }, { x: 3, y: 0 }, "button", null, undefined];
  assert.deepEqual(targets.map((target) => after({ type: "pointer", target })), [
    "2,0",
    "0,1",
    "0,1",
    "0,1",
    "0,1",
  ]);
  assert.equal(after({ type: "release", action: "up" }), "0,1");
});

Deno.test("digits are as large as fits, and say what they took", () => {
  const { lines, result } = shown(drawDigits, PLAIN, 19, 3, "1:23.4", { align: "right" });
  assert.deepEqual(lines, ["▄█  ▄ ▀▀█ ▀▀█   █ █", " █  ▄ █▀▀  ▀█   ▀▀█", "▀▀▀   ▀▀▀ ▀▀▀ ▀   ▀"]);
  assert.deepEqual(result, { x: 0, y: 0, width: 19, height: 3 });
  assert.deepEqual(shown(drawDigits, PLAIN, 8, 5, "7", { align: "center" }).lines, [
    " ██████",
    ...Array(4).fill("     ██"),
  ]);
  assert.deepEqual(shown(drawDigits, PLAIN, 8, 6, "7", { maxScale: 1 }).result, {
    x: 0,
    y: 1,
    width: 3,
    height: 3,
  });
});

Deno.test("digits at the top leave their spare half row above them", () => {
  assert.deepEqual(shown(drawDigits, PLAIN, 3, 4, "0", { verticalAlign: "top" }).lines, [
    "▄▄▄",
    "█ █",
    "█▄█",
    "",
  ]);
});

Deno.test("digits are text in ASCII, in too little room, and with a letter", () => {
  assert.deepEqual(shown(drawDigits, ASCII, 9, 3, "42").lines, ["", "42", ""]);
  assert.deepEqual(shown(drawDigits, RICH, 6, 3, "42", { align: "right" }).lines, ["", "    42", ""]);
  assert.deepEqual(shown(drawDigits, RICH, 20, 3, "2/s", { verticalAlign: "top" }).lines, ["2/s", "", ""]);
});

Deno.test("no widget draws or listens outside its rectangle", () => {
  const widgets = [
    [drawMenu, ITEMS, { selected: 2 }],
    [drawMeter, 0.5],
    [drawCard, { title: "A long title", target: 1 }],
    [drawDie, 5, { target: 1 }],
    [drawCursor],
    [drawDigits, "-1,234", { align: "center" }],
  ];
  const sizes = fc.record({ width: fc.nat(26), height: fc.nat(8) });
  fc.assert(
    fc.property(
      fc.constantFrom(...widgets),
      fc.constantFrom(RICH, ASCII),
      sizes,
      ([widget, ...rest], look, size) => {
        const placed = (canvas) => {
          canvas.fill(canvas.bounds, "x");
          widget(canvas, look, { x: 2, y: 2, ...size }, ...rest);
        };
        const { lines, targets } = shown(placed, look, 30, 12);
        for (const { x, y } of points({ width: 30, height: 12 })) {
          if (x >= 2 && x < 2 + size.width && y >= 2 && y < 2 + size.height) continue;
          assert.equal(lines[y][x] + targets[y][x], "x.", widget.name);
        }
      },
    ),
    { seed: 1, numRuns: 600 },
  );
});
