import assert from "node:assert/strict";
import { DatabaseFailure } from "../../../../core/store/sql/database.ts";
import { duelGame } from "../../../support/duel.ts";
import { until } from "../../../support/host.ts";
import { toyGame } from "../../../support/toy.ts";
import { hostOf } from "./support.ts";

const WAITING = "Saving is waiting";

/** Makes writes of these kinds fail, until the function that it returns is called. */
function breakDatabase({ store: { db } }, kinds = ["concurrent", "transaction"]) {
  const working = { ...db };
  for (const kind of kinds) db[kind] = () => Promise.reject(new DatabaseFailure("disk full"));
  return () => Object.assign(db, working);
}

Deno.test("a table's move waits unshown for the database, with no bot stepping in, and then play goes on", async () => {
  await using host = await hostOf(duelGame(), { turnSeconds: 2 });
  const { ada, bob, code } = await host.pair();
  const cy = host.visit("Cy", `watch ${code} --plain`, { rows: 50 });
  await cy.sees("You hold");
  const repair = breakDatabase(host);
  ada.type(" ");
  await Promise.all([ada, bob, cy].map((each) => each.sees(WAITING)));
  await new Promise((resolve) => setTimeout(resolve, 1200));
  for (const { output } of [ada, bob, cy]) assert.doesNotMatch(output, /public/);
  repair();
  await Promise.all([ada, bob, cy].map((each) => each.sees("public 0")));
  await Promise.all([ada, bob].map((each) => each.seesNo(WAITING)));
  assert.doesNotMatch(cy.output, /A bot plays for Ada/);
  assert.equal(host.events.filter(({ event }) => event === "unsaved").length, 1);
});

Deno.test("someone who leaves a table while a move waits is not told that it is saved", async () => {
  await using host = await hostOf(duelGame());
  const { ada } = await host.pair();
  breakDatabase(host);
  ada.type(" ");
  await ada.sees(WAITING);
  ada.type("\x03");
  await ada.exit;
  await ada.sees("the last moves are not saved");
  assert.doesNotMatch(ada.text, /Saved/);
});

Deno.test("a game that ends as the database fails is rated once it works", async () => {
  await using host = await hostOf(duelGame());
  const { ada, bob } = await host.pair();
  const repair = breakDatabase(host, ["transaction"]);
  ada.type("e");
  await until("the rating to wait", () => host.host.tables.count === 1 && bob.output.includes("wins"));
  assert.doesNotMatch(bob.text, /Not rated|Your rating/);
  repair();
  await Promise.all([ada, bob].map((each) => each.sees("Your rating")));
});

for (const [mode, command, key] of [["a screen", "toy", " "], ["line mode", "toy --plain", "roll\r"]]) {
  Deno.test(`a solo move waits unshown for the database, in ${mode}`, async () => {
    await using host = await hostOf(toyGame({ describe: ({ state }) => ({ text: `Total ${state.total}` }) }));
    const ada = host.visit("Ada", command);
    await ada.sees("Total 0");
    const repair = breakDatabase(host);
    ada.type(key);
    await ada.sees(WAITING);
    assert.doesNotMatch(ada.text, /Total [1-6]|not possible/);
    repair();
    await ada.sees(/Total [1-6]/);
    assert.equal((await host.json("Ada", "runs"))[0].moves, 1);

    breakDatabase(host);
    ada.type(key);
    await until("the next move to wait", () => ada.text.lastIndexOf(WAITING) > ada.text.lastIndexOf("Total"));
    await host.host.close();
    assert.doesNotMatch(ada.text, /Saved/);
  });
}

Deno.test("real time stands still while the database fails, and goes on by itself", async () => {
  const draw = ({ state, canvas }) => canvas.text(0, 0, `Step ${state.diary.length}.`);
  await using host = await hostOf(toyGame({ draw }));
  const ada = host.visit("Ada", "toy --period 50");
  const step = () => Number(/Step (\d+)/.exec(ada.text)?.[1]);
  await ada.sees("Step");
  ada.type(" ");
  await until("the run to be stored", async () => (await host.json("Ada", "runs"))[0]?.moves === 1);
  const repair = breakDatabase(host);
  await ada.sees(WAITING);
  const held = step();
  await new Promise((resolve) => setTimeout(resolve, 400));
  assert.ok(step() <= held + 1, ada.text);
  repair();
  await until("time to go on", () => step() > held + 3 && !ada.text.includes(WAITING));
});
