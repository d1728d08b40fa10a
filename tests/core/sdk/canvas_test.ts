import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";
import { encodeColor } from "../../../core/sdk/color.ts";
import { textWidth } from "../../../core/sdk/text.ts";

function drawn(width, height, draw) {
  const cells = new CellBuffer(width, height);
  draw(new CellCanvas(cells), cells);
  return cells.lines();
}

Deno.test("text is clipped at every edge, and aligned", () => {
  const lines = drawn(5, 3, (canvas) => {
    canvas.text(-2, 0, "abcdefgh");
    canvas.text(2, 1, "xyz", { align: "center" });
    canvas.text(4, 2, "12", { align: "right" });
    for (const y of [-1, 3, NaN]) canvas.text(0, y, "lost");
  });
  assert.deepEqual(lines, ["cdefg", " xyz", "   12"]);
});

Deno.test("control characters never reach a cell", () => {
  assert.deepEqual(drawn(9, 1, (canvas) => canvas.text(0, 0, "a\x1b[2J\n\x9b\u202eb")), ["a[2Jb"]);
  assert.deepEqual(drawn(2, 1, (canvas) => canvas.fill({ x: 0, y: 0, width: 2, height: 1 }, "\x1b")), [""]);
});

Deno.test("a wide glyph is drawn whole or not at all", () => {
  assert.deepEqual(drawn(5, 1, (canvas) => canvas.text(0, 0, "日本語")), ["日本"]);
  const overwritten = drawn(6, 1, (canvas) => {
    canvas.text(0, 0, "日本語");
    canvas.text(1, 0, "語");
    canvas.text(5, 0, "x");
  });
  assert.deepEqual(overwritten, [" 語  x"]);
});

Deno.test("a border stays straight whatever is drawn or pasted inside it", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "日", "e\u0301", "🎲", "\u200d", "\x1b") });
  const writes = fc.array(fc.tuple(fc.integer({ min: -3, max: 9 }), text, fc.boolean()));
  fc.assert(
    fc.property(writes, (writes) => {
      const [, middle] = drawn(10, 3, (canvas) => {
        canvas.box({ x: 0, y: 0, width: 10, height: 3 });
        const inside = canvas.region({ x: 1, y: 1, width: 8, height: 1 });
        for (const [x, text, pasted] of writes) {
          const other = new CellBuffer(5, 1);
          new CellCanvas(other).text(0, 0, text);
          if (pasted) inside.region({ x, y: 0, width: 5, height: 1 }).paste(other);
          else inside.text(x, 0, text);
        }
      });
      assert.match(middle, /^│.*│$/u);
      assert.equal(textWidth(middle), 10);
    }),
    { seed: 3 },
  );
});

Deno.test("a picture as wide as the window is pasted at its row, and clipped above and below", () => {
  const picture = new CellBuffer(4, 3);
  ["ab日", "cd", "efgh"].forEach((line, y) => new CellCanvas(picture).text(0, y, line));
  const pastedAt = (y) =>
    drawn(4, 3, (canvas) => canvas.region({ x: 0, y, width: 4, height: 3 }).paste(picture));
  assert.deepEqual(pastedAt(1), ["", "ab日", "cd"]);
  assert.deepEqual(pastedAt(-1), ["cd", "efgh", ""]);
});

Deno.test("a viewport centres what fits and scrolls what does not", () => {
  const view = (size, focus) =>
    drawn(
      4,
      1,
      (canvas) => canvas.viewport({ width: size, height: 1 }, { x: focus, y: 0 }).text(0, 0, "0123456789"),
    )[0];
  assert.deepEqual([view(2, 0), view(10, 0), view(10, 5), view(10, 9)], [" 01", "0123", "3456", "6789"]);
});

Deno.test("the last hotspot wins, and is clipped like drawing", () => {
  const canvas = new CellCanvas(new CellBuffer(6, 2));
  canvas.hotspot({ x: 0, y: 0, width: 6, height: 1 }, "back");
  canvas.region({ x: 2, y: 0, width: 2, height: 2 }).hotspot({ x: 1, y: 0, width: 9, height: 1 }, "front");
  assert.deepEqual([2, 3, 4].map((x) => canvas.targetAt({ x, y: 0 })), ["back", "front", "back"]);
  assert.equal(canvas.targetAt({ x: 3, y: 1 }), undefined);
});

Deno.test("text keeps the background behind it, and a wrong colour is named", () => {
  drawn(1, 1, (canvas, cells) => {
    canvas.fill({ x: 0, y: 0, width: 1, height: 1 }, " ", { bg: "surface" });
    canvas.text(0, 0, "a");
    assert.equal(cells.words[3], encodeColor("surface"));
    assert.throws(() => canvas.text(0, 0, "a", { fg: "mauve" }), /"mauve" is not a colour/);
  });
});

Deno.test("a box has a title, and gives the region inside it", () => {
  const lines = drawn(
    11,
    3,
    (canvas) => canvas.box(canvas.bounds, { title: "Heading" }).text(0, 0, "much too long"),
  );
  assert.deepEqual(lines, ["╭─ Head… ─╮", "│much too │", "╰─────────╯"]);
});
