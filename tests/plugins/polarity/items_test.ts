import { createRandom, neighbors } from "ttycade/sdk";
import { pointAt } from "../../../core/sdk/grid.ts";
import { FLOOR, ITEM } from "../../../plugins/polarity/board.ts";
import { replenishItems } from "../../../plugins/polarity/items.ts";
import { itemsOf, play, positionOf } from "./support.ts";
import assert from "node:assert/strict";
import * as fc from "fast-check";

function isClear(board, item) {
  return neighbors(board, item)
    .every(({ x, y }) => [FLOOR, ITEM[item.polarity]].includes(board.cells[y * board.width + x]));
}

/** Replenishes a field, with no extra item unless asked, and returns what is new. */
function replenish(field, seed, extras = 0) {
  const random = createRandom(String(seed));
  random.chance = () => extras-- > 0;
  const before = [...field.board.cells];
  replenishItems(field, random);
  return itemsOf(field.board).filter(({ cell }) => before[cell] === FLOOR);
}

function fieldOf(rows, serial = 3, endgame = null) {
  return { ...positionOf(rows), serial, endgame };
}

/** Every place that an item is seen to take, as "x,y". */
function placesIn(rows, serial) {
  const seen = Array.from({ length: 200 }, (_, seed) => replenish(fieldOf(rows, serial), seed)[0]);
  return [...new Set(seen.map(({ x, y }) => `${x},${y}`))].sort();
}

Deno.test("a new board has one light item ahead, and clear ones away from the head's row", () => {
  const sides = [fc.integer({ min: 6, max: 60 }), fc.integer({ min: 4, max: 30 })];
  const property = fc.property(fc.string(), ...sides, (seed, width, height) => {
    const { board, head, serial } = play({ seed, options: { size: `${width}x${height}` } }).state;
    const [W, H] = [width + 2, height + 2];
    const row = Math.floor(H / 2);
    assert.deepEqual(pointAt(board, head), { x: Math.floor(W / 4), y: row });
    const items = itemsOf(board);
    const near = items.filter(({ y }) => Math.abs(y - row) <= 1);
    assert.deepEqual(near.map(({ x, y, polarity }) => [x, y, polarity]), [[
      W - Math.floor(W / 4),
      row,
      "light",
    ]]);
    assert.ok(items.every((item) => item === near[0] || isClear(board, item)));
    assert.equal(serial, 3 + items.length);
    const darkSerials = items.filter((_, index) => (3 + index) % 6 < 3);
    assert.equal(items.filter(({ polarity }) => polarity === "dark").length, darkSerials.length);
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

Deno.test("a tenth of the cells try for an item at the start, and most find room", () => {
  // 525 cells are off both the wall and the head's rows. Neighbours of the other colour rule out about a sixth.
  let total = 0;
  for (let seed = 0; seed < 50; seed++) total += itemsOf(play({ seed: `${seed}` }).state.board).length - 1;
  assert.ok(total / 50 > 41 && total / 50 < 48, `${total / 50}`);
});

Deno.test("items take their colours in threes, by serial number", () => {
  const field = fieldOf(["@".padEnd(40, "."), ...Array(20).fill(".".repeat(40))]);
  const colours = Array.from({ length: 10 }, (_, seed) => replenish(field, seed)[0].polarity[0]);
  assert.equal(colours.join(""), "llldddllld");
  assert.equal(field.endgame, null);
});

Deno.test("each placement is followed by another with chance 0.1", () => {
  const rows = ["@".padEnd(20, "."), ...Array(9).fill(".".repeat(20))];
  const random = createRandom("extras");
  const counts = [0, 0, 0, 0];
  for (let round = 0; round < 3000; round++) {
    const field = fieldOf(rows);
    replenishItems(field, random);
    counts[Math.min(3, field.serial - 3)]++;
  }
  assert.equal(counts[0], 0);
  assert.ok(counts[2] > 220 && counts[2] < 320 && counts[3] > 15 && counts[3] < 50, `${counts}`);
});

Deno.test("an item goes on a clear cell more than three from the head, across or down", () => {
  assert.deepEqual(placesIn(["@......", ".......", "......."]), ["5,2", "6,2"]);
  assert.deepEqual(placesIn(["@..", ...Array(6).fill("...")]), ["2,5", "2,6"]);
});

Deno.test("items of its own colour leave a cell clear, and others and the body do not", () => {
  const rows = ["@......L", "........", "........"];
  assert.deepEqual(placesIn(rows, 3), ["5,2", "6,2", "7,2"]);
  assert.deepEqual(placesIn(rows, 6), ["5,2", "6,2"]);
  assert.deepEqual(placesIn(["@<<<....", "........", "........"]), ["6,2", "7,2"]);
});

Deno.test("with no clear cell an item goes on any far one, and with none of those on any floor", () => {
  assert.deepEqual(placesIn(["@....", "....."]), ["5,1", "5,2"]);
  assert.deepEqual(placesIn(["@.DDD", "DDD.D"]), ["2,1", "4,2"]);
});

Deno.test("the first item that is not placed clear and far starts the endgame in its colour", () => {
  for (const rows of [["@....", "....."], ["@..", "..."]]) {
    for (const [serial, polarity] of [[5, "light"], [8, "dark"]]) {
      const field = fieldOf(rows, serial);
      assert.deepEqual(replenish(field, 0, 3).map((item) => item.polarity), Array(4).fill(polarity));
      assert.equal(field.endgame, polarity);
    }
  }
});

Deno.test("in the endgame a clear cell is still preferred, and the colour holds", () => {
  for (let seed = 0; seed < 20; seed++) {
    const [{ x, y, polarity }] = replenish(fieldOf(["@.....", "......", ".....D"], 3, "dark"), seed);
    assert.deepEqual([x, y, polarity], [5, 2, "dark"]);
  }
});

Deno.test("without floor nothing is placed and no endgame starts", () => {
  const field = fieldOf(["@D", "LL"]);
  assert.deepEqual([replenish(field, 0, 5), field.serial, field.endgame], [[], 3, null]);
});
