import assert from "node:assert/strict";
import * as fc from "fast-check";
import { placeOf, scoreTables } from "../../../core/arcade/leaderboards.ts";

const RANKING = { table: "size 8x5", label: "Score", better: "higher" };

function run(id, score, { outcome = "lost", ...changes } = {}) {
  const date = "2030-01-31T12:00:00.000Z";
  return {
    id,
    game: "walk",
    date,
    ranking: RANKING,
    marks: [],
    time: 1000,
    result: { outcome, score },
    ...changes,
  };
}

function idsOf(runs) {
  return scoreTables(runs).map((table) => table.runs.map(({ id }) => id).join(" "));
}

Deno.test("wins rank first, then the score, then the shorter time, then the earlier date", () => {
  const runs = [
    run("low", 1),
    run("late", 9),
    run("zoned", 9, { date: "2030-01-31T13:00:00+02:00" }),
    run("quick", 9, { time: 999, date: "2031-01-01" }),
    run("high", 10, { outcome: "draw", time: 5000 }),
    run("win", 0, { outcome: "won" }),
    run("unfinished", 0, { result: undefined }),
  ];
  assert.deepEqual(idsOf(runs), ["win high quick zoned late low"]);
  assert.deepEqual(idsOf(runs.toReversed()), idsOf(runs));
});

Deno.test("where lower is better, the lowest score leads", () => {
  const ranking = { ...RANKING, better: "lower" };
  assert.deepEqual(idsOf([run("five", 5, { ranking }), run("two", 2, { ranking })]), ["two five"]);
});

Deno.test("games, options, days and marked runs each get their own table", () => {
  const runs = [
    run("monday", 1, { daily: "2030-01-28" }),
    run("hinted", 9, { marks: ["hint"] }),
    run("plain", 1),
    run("tuesday", 1, { daily: "2030-01-29" }),
    run("undone", 8, { marks: ["undo"] }),
    run("larger", 1, { ranking: { ...RANKING, table: "size 9x5" } }),
    run("hop", 1, { game: "hop" }),
    run("equal", 0, { ranking: { ...RANKING } }),
  ];
  assert.deepEqual(idsOf(runs), ["hop", "plain equal", "hinted undone", "larger", "tuesday", "monday"]);
  const { runs: _, ...table } = scoreTables(runs)[2];
  assert.deepEqual(table, {
    game: "walk",
    table: "size 8x5",
    label: "Score",
    daily: undefined,
    assisted: true,
  });
});

Deno.test("a run's place counts its own table alone, and equalling the best is not beating it", () => {
  const runs = [run("first", 5), run("tie", 5, { date: "2031-01-01" }), run("bot", 99, { marks: ["bot"] })];
  assert.deepEqual(placeOf(runs, "first"), { rank: 1, of: 2, best: true, table: scoreTables(runs)[0] });
  assert.deepEqual(placeOf(runs, "tie"), { rank: 2, of: 2, best: false, table: scoreTables(runs)[0] });
  assert.equal(placeOf(runs, "bot").of, 1);
  assert.equal(placeOf(runs, "none"), undefined);
  assert.equal(placeOf([run("going", 0, { result: undefined })], "going"), undefined);
});

Deno.test("ranking only the leaders gives the same leaders, and loses no run", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9), { minLength: 1, maxLength: 40 }), fc.nat(12), (scores, extra) => {
      const runs = scores.map((score, at) => run(`run${at}`, score));
      const leaders = 1 + extra;
      const [[whole], [partial]] = [scoreTables(runs), scoreTables(runs, leaders)];
      assert.deepEqual(partial.runs.slice(0, leaders), whole.runs.slice(0, leaders));
      assert.deepEqual(partial.runs.map(({ id }) => id).sort(), runs.map(({ id }) => id).sort());
    }),
    { seed: 1 },
  );
});
