import assert from "node:assert/strict";
import { LogPane } from "../../../core/authoring/dev/log_pane.ts";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";

function shown(text) {
  const [pane, cells] = [new LogPane(), new CellBuffer(24, 3)];
  for (const line of text.split("\n")) pane.add(line);
  pane.draw(new CellCanvas(cells));
  return cells.lines().slice(1).map((line) => line.slice(1));
}

Deno.test("the log shows its last lines, but the beginning of a value that is too tall for it", () => {
  assert.deepEqual(shown("one\n two\n three"), [" two", " three"]);
  assert.deepEqual(shown("Set(3) {\n  1,\n  2,\n  3\n}\n next"), ["Set(3) { 1, 2, 3 }", " next"]);
  assert.deepEqual(
    shown("old\nError: no luck\n    at a (mod.ts:1)\n    at b (mod.ts:2)\n    at c (mod.ts:3)"),
    [
      "Error: no luck at a",
      "(mod.ts:1) at b (mod.…",
    ],
  );
});
