import assert from "node:assert/strict";
import * as fc from "fast-check";
import { finish } from "../../../core/base/work/work.ts";
import { exportGif } from "../../../core/export/gif.ts";
import { GifWriter } from "../../../core/export/gif_writer.ts";
import { MARGIN, Raster } from "../../../core/export/raster.ts";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";
import { rgb } from "../../../core/sdk/color.ts";
import { decodeGif, STYLE, walk } from "./support.ts";

const [PAPER, TEXT, RED] = [0x101216, 0xdde3ee, 0xff6b6b];

function middleOf(frame, x, y) {
  return frame.pixel(MARGIN + 10 * x + 5, MARGIN + 20 * y + 10);
}

/** The last frame of a GIF in which each of `drawings` is drawn over the one before. */
function shown(size, drawings, style = STYLE) {
  const cells = new CellBuffer(...size);
  const [raster, writer] = [new Raster(cells, style), new GifWriter()];
  for (const draw of drawings) {
    draw(new CellCanvas(cells));
    const patch = raster.paint(cells);
    if (patch) writer.add(patch, 100);
  }
  return [...decodeGif(writer.finish())].at(-1);
}

Deno.test("a GIF shows each step for as long as it lasted, and holds the last frame", () => {
  const delays = [0, 0, 0, 0, 0, 0];
  let last;
  for (last of decodeGif(finish(exportGif(walk(), STYLE)))) {
    const row = delays.map((_, x) => middleOf(last, x, 2));
    assert.deepEqual(row.toSorted(), [PAPER, PAPER, PAPER, PAPER, PAPER, RED]);
    delays[row.indexOf(RED)] += last.delay * 10;
  }
  assert.deepEqual(delays, [1000, 500, 500, 500, 500, 2000 + 3000]);
  assert.equal(last.delay, 300);
});

Deno.test("after the first frame, a frame carries only the cells that changed", () => {
  const [first, second] = decodeGif(finish(exportGif(walk(), STYLE)));
  assert.deepEqual([first.width, first.height], [816, 496]);
  assert.deepEqual([second.x, second.y, second.width, second.height], [MARGIN, MARGIN + 40, 20, 20]);
});

Deno.test("frame upon frame gives the same pixels as the last picture painted afresh", () => {
  const stroke = fc.tuple(
    fc.nat(7),
    fc.nat(3),
    fc.constantFrom("a", " ", "─┤", "漢", "e\u0301", "▄"),
    fc.record({
      fg: fc.constantFrom("red", "text"),
      bg: fc.constantFrom("blue", "background"),
      bold: fc.boolean(),
    }),
  );
  const pixels = ({ pixel }) => Uint32Array.from({ length: 96 * 96 }, (_, at) => pixel(at % 96, at / 96 | 0));
  fc.assert(
    fc.property(fc.array(fc.array(stroke, { maxLength: 3 }), { minLength: 1, maxLength: 6 }), (pictures) => {
      const drawings = pictures.map((strokes) => (canvas) => strokes.forEach((one) => canvas.text(...one)));
      const atOnce = (canvas) => drawings.forEach((draw) => draw(canvas));
      assert.deepEqual(pixels(shown([8, 4], drawings)), pixels(shown([8, 4], [atOnce])));
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("inverse swaps the colours, and dim goes toward the background", () => {
  const frame = shown([3, 1], [(canvas) => {
    canvas.text(0, 0, " ", { inverse: true });
    canvas.text(1, 0, "█", { inverse: true });
    canvas.text(2, 0, "█", { fg: rgb(200, 200, 200), bg: rgb(0, 0, 0), dim: true });
  }]);
  assert.deepEqual([0, 1, 2].map((x) => middleOf(frame, x, 0)), [TEXT, PAPER, 0x6e6e6e]);
});

Deno.test("colours are reduced as they are on a terminal that has fewer", () => {
  const draw = (canvas) => canvas.text(0, 0, "█", { fg: rgb(250, 90, 10) });
  const seen = [256, 16, 0].map((colors) => middleOf(shown([1, 1], [draw], { ...STYLE, colors }), 0, 0));
  assert.deepEqual(seen, [0xff5f00, RED, TEXT]);
});

Deno.test("a frame with more colours than a GIF has keeps its background exact and the rest near", () => {
  const frame = shown([40, 20], [(canvas) => {
    for (let at = 0; at < 800; at++) canvas.text(at % 40, at / 40, "█", { fg: rgb(at % 40 * 6, at / 4, 90) });
  }]);
  assert.equal(frame.pixel(0, 0), PAPER);
  for (let at = 0; at < 800; at++) {
    const pixel = middleOf(frame, at % 40, at / 40 | 0);
    assert.ok(Math.hypot((pixel >> 16) - at % 40 * 6, (pixel >> 8 & 255) - at / 4, (pixel & 255) - 90) < 20);
  }
});
