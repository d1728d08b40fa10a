import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { finish } from "../../../core/base/work/work.ts";
import { createRandom } from "../../../core/sdk/random.ts";
import { complement, flipped, jumpsOf, pegsOf } from "../../../plugins/peg-solitaire/board.ts";
import { layoutBoard } from "../../../plugins/peg-solitaire/puzzles/layouts.ts";
import { decodeKeys, openTable, TABLE_ASSET } from "../../../plugins/peg-solitaire/solver/english_table.ts";
import { Field } from "../../../plugins/peg-solitaire/solver/field.ts";
import { FullSearch } from "../../../plugins/peg-solitaire/solver/full_search.ts";
import { Pagodas } from "../../../plugins/peg-solitaire/solver/pagodas.ts";
import { assertSolves, fixture, judge, wander } from "./support.ts";

const file = Deno.readFileSync(new URL(`../../../plugins/peg-solitaire/${TABLE_ASSET}`, import.meta.url));
const keys = decodeKeys(gunzipSync(file));
const inTable = openTable(gunzipSync(file));
const english = layoutBoard("english");

function boardOf(key) {
  let bit = 0;
  const rows = english.rows.map((row) =>
    row.replace(/[o.]/g, () => Math.floor(key / 2 ** bit++) % 2 ? "." : "o")
  );
  return { ...english, rows };
}

Deno.test("the table is small, and has the known number of winning positions after each of 11 jumps", () => {
  assert.ok(file.length <= 1_100_000);
  const counts = [];
  for (const key of keys) {
    const jumps = key.toString(2).replaceAll("0", "").length - 1;
    counts[jumps - 1] = (counts[jumps - 1] ?? 0) + 1;
  }
  assert.deepEqual(counts, [1, 2, 8, 38, 164, 635, 2089, 6174, 16020, 35749, 68326]);
  assert.ok(keys.every((key, at) => at === 0 || key > keys[at - 1]));
  assert.equal(inTable(english), false);
});

Deno.test("entries of the table can be reached and can be won", () => {
  for (let at = 0; at < keys.length; at += 997) {
    const board = boardOf(keys[at]);
    assert.ok(inTable(board));
    assertSolves(board, judge(board).solution);
    assertSolves(complement(board), judge(complement(board)).solution);
    if (pegsOf(board).length > 21) {
      assert.ok(jumpsOf(board).some((jump) => inTable({ ...board, rows: flipped(board, jump) })));
    }
  }
});

Deno.test("the table agrees with the reference verdicts", () => {
  for (const board of JSON.parse(fixture("positions")).filter(({ pegs }) => pegs > 20)) {
    assert.equal(inTable(board), board.winnable);
  }
});

Deno.test("the table agrees with a full search of positions reached in play", () => {
  const random = createRandom("table");
  const verdicts = new Set();
  for (let trial = 0; trial < 30; trial++) {
    const board = wander(english, 21, random);
    const field = new Field(board);
    const full = new FullSearch(field, new Pagodas(field));
    finish(full.run(Infinity));
    assert.equal(inTable(board), full.result !== null);
    verdicts.add(inTable(board));
  }
  assert.equal(verdicts.size, 2);
});
