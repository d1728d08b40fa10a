import assert from "node:assert/strict";
import { runAuthorTests } from "../../../core/authoring/check/author_tests.ts";
import { play } from "../../../core/sandbox/testing.ts";
import { counterWith } from "../sandbox/plugins.ts";

const IMPORTS = `import { assert, assertEqual, assertScreen, play, test } from "ttycade/testing";`;

function runTests(files) {
  return Array.fromAsync(runAuthorTests(counterWith({ files })));
}

Deno.test("an author's tests press keys, pass time and read the screen", async () => {
  const results = await runTests({
    "tests/helper.js": `${IMPORTS} export const started = () => play({ seed: "a" }).press("space");`,
    "tests/play.test.js": `${IMPORTS} import { started } from "./helper.js";
      test("plays", () => {
        const game = started().wait(3000);
        assert(game.status.score > 0);
        assertEqual(game.state, { seconds: 3, total: game.status.score });
        assertScreen(game, ["tal " + game.status.score, "me  3 "]);
        assertEqual(game.find("3"), game.status.score === 3 ? { x: 6, y: 0 } : { x: 6, y: 1 });
        assertEqual(game.resize({ width: 4, height: 3 }).screen(), ["Tota", "Time", ""]);
        assertEqual(play().press("x").notice, "Not now.");
      });
      test("sees none of the engine", () => assertEqual(play().wait(1).run, undefined));`,
  });
  assert.deepEqual(results, [
    { name: "tests/play.test.js: plays", passed: true },
    { name: "tests/play.test.js: sees none of the engine", passed: true },
  ]);
});

Deno.test("a failed test shows its line, the difference and what it logged", async () => {
  const results = await runTests({
    "a_test.ts": `${IMPORTS}
      test("values", () => assertEqual({ a: [1, 2], b: "x" }, { b: "x", a: [1, "2"] }));
      test("screen", () => assertScreen(play(), ["Total 0", "Time  9"]));
      test("logs", () => { console.log("so far"); assert(false, "no good"); });
      test("sets", () => assertEqual(new Set([1]), new Set([1, NaN]), "cells"));
      test("async", async () => {});`,
    "b_test.ts": "",
  });
  assert.ok(results.every(({ passed }) => !passed));
  assert.deepEqual(results.map(({ detail }) => detail.split("\n")), [
    [
      "a_test.ts:2: the values differ (- expected, + actual)",
      "  {",
      "    a: [",
      "      1",
      `-     "2"`,
      "+     2",
      "    ]",
      `    b: "x"`,
      "  }",
    ],
    [
      "a_test.ts:3: the lines are not on the screen (- expected, + nearest, at column 0, row 0)",
      "  Total 0",
      "- Time  9",
      "+ Time  0",
      "The screen:",
      "| Total 0",
      "| Time  0",
    ],
    ["a_test.ts:4: no good", "console: so far"],
    ["a_test.ts:5: cells (- expected, + actual)", "  Set [", "    1", "-   NaN", "  ]"],
    ["a test cannot be async: use wait() to let time pass"],
    ["it has no test: call test(name, body)"],
  ]);
});

Deno.test("outside the kit, ttycade/testing says how tests are run", () => {
  assert.throws(() => play(), /ttycade plugin check/);
});
