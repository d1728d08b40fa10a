import assert from "node:assert/strict";
import * as fc from "fast-check";
import { finish } from "../../../core/base/work/work.ts";
import { createRandom } from "../../../core/sdk/random.ts";
import { analyze } from "../../../plugins/zombie-dice/analyze.ts";
import { apply, scoresOf } from "../../../plugins/zombie-dice/rules.ts";
import { assets, decisions, tableOf } from "./support.ts";

const [sample] = decisions;
const analyzed = (value) => finish(analyze({ text: JSON.stringify(value), assets }));

Deno.test("analyze answers every reference decision, and is not swayed by keys that it does not know", () => {
  const answers = analyzed(decisions.map((item) => ({ ...item, best: "?", winIfRoll: 2, note: [] })));
  assert.equal(answers.length, decisions.length);
  answers.forEach(({ data }, at) => {
    assert.deepEqual(Object.keys(data), ["best", "winIfRoll", "winIfStop"]);
    assert.equal(data.best, decisions[at].best);
    for (const key of ["winIfRoll", "winIfStop"]) assert.ok(Math.abs(data[key] - decisions[at][key]) < 1e-6);
  });
  assert.match(
    answers[0].text,
    /^Seat 1, 1 to 7, 3 brains, 1 shotgun: roll\. Win 14\.90% .* 13\.41% by stopping/,
  );
});

Deno.test("a lone object, quoted numbers, and dice in any order, case or spacing read the same", () => {
  const typed = { ...sample, score: "1", shotguns: ["g"], cup: "r, y y y y, g g g" };
  assert.deepEqual(analyzed(typed), analyzed([sample]));
});

Deno.test("a malformed or impossible position is refused with its item and the cause", () => {
  const faults = [
    [{ seat: 0 }, /"seat" cannot be 0: give 1 or 2/],
    [{ score: undefined }, /"score" is missing/],
    [{ brains: 2.5 }, /"brains" cannot be 2.5/],
    [{ opponent: -1 }, /"opponent" cannot be -1/],
    [{ cup: "GGB" }, /"cup" cannot be "GGB"/],
    [{ runners: null }, /"runners" cannot be null/],
    [{ shotguns: "GGG", cup: "YYYY" }, /3 shotguns end the turn/],
    [{ runners: "YYYY", cup: "GG" }, /4 runners/],
    [{ cup: "RRR" }, /4 red dice, but the game has 3/],
    [{ brains: 2 }, /"brains" is 2, but .* leave 3 /],
    [{ brains: 5 }, /"brains" is 5, but .* leave 3 /],
    [{ brains: 0, runners: "", cup: "GGGGGYYYYRRR" }, /the cup holds 12 dice/],
    [{ opponent: 13 }, /the game is over/],
    [{ seat: 2, score: 14 }, /the game is over/],
  ];
  for (const [change, cause] of faults) {
    const { reason } = analyzed([sample, { ...sample, ...change }]);
    assert.match(reason, /^Item 2: /);
    assert.match(reason, cause);
  }
});

Deno.test("a file that holds no positions says what it should hold", () => {
  assert.match(finish(analyze({ text: " \n", assets })).reason, /empty/);

  assert.match(analyzed([7]).reason, /^Item 1: it must be an object/);
  assert.match(analyzed(Array(10_001).fill(0)).reason, /at most 10000/);
  assert.deepEqual(analyzed([]), []);
});

Deno.test("broken JSON is refused with its line and the cause", () => {
  const { reason } = finish(analyze({ text: '[\n{"a": [], "b": {}},\n]', assets }));
  assert.equal(reason, "Line 3 is not valid JSON: remove the comma before its ].");
});

Deno.test("positions from real play are accepted, those after a refill or in a tiebreak too", () => {
  const random = createRandom("positions");
  const found = { refilled: [], tiebreak: [] };
  while (found.refilled.length < 20 || found.tiebreak.length < 20) {
    const state = tableOf([11, 11]);
    while (state.winner === null) {
      const { turn } = state;
      const scores = scoresOf(state);
      const item = {
        ...turn,
        seat: turn.seat + 1,
        score: scores[turn.seat],
        opponent: scores[1 - turn.seat],
      };
      if (turn.brains > turn.brainDice.length) found.refilled.push(item);
      if (state.tiedAt > 0) found.tiebreak.push(item);
      apply({ state, move: turn.shotguns.length < 2 ? "roll" : "stop", random, emit() {} });
    }
  }
  const answers = analyzed([...found.refilled.slice(0, 20), ...found.tiebreak.slice(0, 20)]);
  assert.equal(answers.length, 40, answers.reason);
  assert.ok(answers.every(({ data }) => data.winIfRoll > 0 && data.winIfRoll < 1));
});

Deno.test("any value in any field is either refused or answered with chances", () => {
  const field = fc.constantFrom("seat", "score", "opponent", "brains", "shotguns", "runners", "cup");
  const value = fc.oneof(fc.jsonValue(), fc.nat(60), fc.stringMatching(/^[GYR]{0,9}$/));
  fc.assert(
    fc.property(fc.constantFrom(...decisions), field, value, (item, name, changed) => {
      const answer = analyzed({ ...item, [name]: changed });
      if (answer.reason) return answer.reason.startsWith("Item 1: ");
      return [answer[0].data.winIfRoll, answer[0].data.winIfStop].every((chance) =>
        chance >= 0 && chance <= 1
      );
    }),
    { seed: 1, numRuns: 600 },
  );
});
