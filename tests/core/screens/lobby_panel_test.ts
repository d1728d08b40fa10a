import assert from "node:assert/strict";
import { drawLobbyPanel } from "../../../core/screens/lobby/panel.ts";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";

Deno.test("the day's best scores have their unit, and their label where the name leaves room", () => {
  const best = [
    { gameName: "Race", player: "ada", score: 51_930, label: "Time", unit: "time" },
    { gameName: "Dice", player: "bob", score: 1, label: "Dice left" },
    { gameName: "Walk", player: "somebody-with-a-name", score: 1200, label: "Score" },
  ];
  const cells = new CellBuffer(47, 12);
  const canvas = new CellCanvas(cells);
  drawLobbyPanel(canvas, canvas.bounds, { overview: { online: ["ada"], tables: [], best } }, () => {});
  assert.deepEqual(cells.lines().slice(7, 10), [
    "│ Race           ada             Time 0:51.93 │",
    "│ Dice           bob              Dice left 1 │",
    "│ Walk           somebody-with-a-name   1,200 │",
  ]);
});
