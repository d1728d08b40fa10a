import assert from "node:assert/strict";
import * as narration from "../../../plugins/zombie-dice/narration.ts";
import { loadBuiltin } from "../../support/builtin.ts";
import { bank, roll, tableOf } from "./support.ts";

const { play } = await loadBuiltin("zombie-dice");

const describe = (state, events, seat) => narration.describe({ state, events, seat });

Deno.test("a roll reads as each die, the tally and the question", () => {
  const state = tableOf([0, 0]);
  const { text, prompt } = describe(state, roll(state, "Gb Ys Rr"), 0);
  assert.deepEqual([...text.split("\n"), prompt], [
    "Ada rolls:",
    "  green die: brain",
    "  yellow die: shotgun",
    "  red die: runner",
    "This turn: 1 brain, 1 shotgun.",
    "Runners: 1 red. In the cup: 5 green, 3 yellow, 2 red.",
    "Stop here? (y/n)",
  ]);
});

Deno.test("only the seat that is to choose is told what is left to roll", () => {
  const state = tableOf([0, 0]);
  state.players[0].person = false;
  const events = roll(state, "Gb Ys Rr");
  const told = [0, 1, undefined].map((seat) => describe(state, events, seat).text.includes("In the cup"));
  assert.deepEqual(told, [true, false, false]);
});

Deno.test("a bust reports rolls made and brains lost, then whose turn it is", () => {
  const state = tableOf([2, 5]);
  roll(state, "Gb Gb Rs");
  const { text, prompt } = describe(state, roll(state, "Ys Ys Gb"));
  assert.match(
    text,
    /Bust! Ada made 2 rolls and lost 3 brains\.\n\nRound 1: Bob's turn\. Scores: Ada 2, Bob 5\.$/,
  );
  assert.equal(prompt, undefined);
});

Deno.test("the last round, a tiebreak and the final scores are announced", () => {
  const state = tableOf([12, 12]);
  const [last, tied, , over] = [1, 1, 1, 0].map((brains) => describe(state, bank(state, brains)).text);
  assert.match(last, /^Ada banks 1 brain and has 13\.\n.*Last round! The score to beat is 13\.$/s);
  assert.match(tied, /Tiebreak! The score to beat is 13\.$/);
  assert.match(over, /\nScores: Ada 14, Bob 13\.$/);
});

Deno.test("a resumed turn is described without its events", () => {
  const state = tableOf([2, 5], "column");
  roll(state, "Gb Gb Rs");
  assert.deepEqual(describe(state, [], 0), {
    text: "Round 1: Ada's turn. Scores: Ada 2, Bob 5.\nThis turn: 2 brains, 1 shotgun.\nRunners: none.",
    prompt: "Stop here? (y/n)",
  });
});

Deno.test("the first roll needs no answer; after it y banks and n rolls", () => {
  const tester = play();
  assert.deepEqual(tester.moves().map(({ move, automatic }) => [move, automatic]), [[
    "roll",
    true,
  ]]);
  const answers = tester.press("space").moves().map((
    { move, name, aliases },
  ) => [move, name, ...aliases]);
  assert.deepEqual(answers, [["stop", "y", "yes", "stop", "bank"], ["roll", "n", "no", "roll"]]);
});
