import * as fc from "fast-check";
import assert from "node:assert/strict";
import { cleanLine, cleanLines, copyCleanCells } from "../../../core/sandbox/host/clean.ts";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer, cellText, WIDE, WIDE_TAIL } from "../../../core/sdk/cells.ts";
import { mix, rgb, ROLE_TAG, ROLES } from "../../../core/sdk/color.ts";
import { textWidth } from "../../../core/sdk/text.ts";

function cleaned(words, width, height) {
  const cells = new CellBuffer(width, height);
  copyCleanCells(Int32Array.from(words), cells);
  return cells;
}

Deno.test("text loses its control characters, and only longer text keeps line breaks", () => {
  assert.equal(cleanLine("a\x1b[2J\x9b\u202eb\nc"), "a[2Jb c");
  assert.equal(cleanLines("a\x07\r\nb\rc"), "a\nb c");
  assert.equal(cleanLine("x".repeat(5000)).length, 1000);
});

Deno.test("whatever the canvas draws passes unchanged", () => {
  const role = fc.constantFrom(...ROLES);
  const color = fc.oneof(
    role,
    fc.tuple(role, role, fc.double({ min: 0, max: 1 })).map((parts) => mix(...parts)),
    fc.nat(255).map((part) => rgb(part, 255 - part, 7)),
  );
  const text = fc.string({ unit: fc.constantFrom(..."a █漢😀\u0301\u0323\x1b") });
  const stroke = fc.tuple(
    fc.integer({ min: -2, max: 8 }),
    text,
    fc.record({ fg: color, bg: color, bold: fc.boolean() }),
  );
  fc.assert(
    fc.property(fc.array(stroke), (strokes) => {
      const drawn = new CellBuffer(8, 1);
      for (const [x, text, style] of strokes) new CellCanvas(drawn).text(x, 0, text, style);
      assert.deepEqual(cleaned(drawn.words, 8, 1).words, drawn.words);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("forged cells come out printable, each of the width that its place has", () => {
  const code = fc.oneof(fc.nat(0xa0), fc.constantFrom(0x6f22, 0x301, 0x202e, 0xd800, 0x1fffff), fc.integer());
  const word = fc.tuple(code, fc.constantFrom(0, WIDE, WIDE_TAIL, 0x1b0000)).map(([code, flag]) =>
    code | flag
  );
  fc.assert(
    fc.property(fc.array(word, { minLength: 24, maxLength: 24 }), (source) => {
      const { words } = cleaned(source, 3, 2);
      for (const row of [0, 3]) {
        const line = [0, 1, 2].map((x) => cellText(words[(row + x) * 4], words[(row + x) * 4 + 1])).join("");
        assert.equal(cleanLine(line), line);
        assert.equal(textWidth(line), 3);
      }
    }),
    { seed: 2, numRuns: 2000 },
  );
});

Deno.test("a colour that no theme has becomes the default", () => {
  for (const forged of [-1, 5, ROLE_TAG | 31, ROLE_TAG | 31 << 5, ROLE_TAG | 1 << 14, 3 << 24]) {
    assert.deepEqual([...cleaned([65, 0, forged, forged], 1, 1).words], [65, 0, 0, 0]);
  }
});
