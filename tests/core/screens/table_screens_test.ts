// What the people at a table are told.
import assert from "node:assert/strict";
import { SandboxEnded } from "../../../core/sandbox/host/sandbox_ended.ts";
import { duelGame } from "../../support/duel.ts";
import { hostOf } from "../server/tables/support.ts";

Deno.test("someone who asked for a rematch learns that the other has left", async () => {
  await using host = await hostOf(duelGame());
  const { ada, bob } = await host.pair();
  ada.type("e");
  await ada.sees("Your rating");
  await ada.until("the rematch to be asked for", () => (ada.type("r"), ada.text.includes("Waiting for Bob")));
  await bob.drop();
  await ada.sees(/Waiting for 1 more person[^]*Bob has left\./);
});

Deno.test("people are told of their kept seat when a sandbox ends, but not when the game fails", async () => {
  for (const [Fault, kept] of [[SandboxEnded, true], [Error, false]]) {
    await using host = await hostOf(duelGame({
      apply() {
        throw new Fault("it crashed");
      },
    }));
    const ada = host.visit("Ada", "open toy");
    const code = await ada.code();
    const bob = host.visit("Bob", `join ${code} --plain`, { hasPty: false });
    await ada.sees("Seat 0");
    ada.type(" ");
    await Promise.all([ada.exit, bob.exit]);
    for (const { output } of [ada, bob]) assert.equal(output.includes("To go on"), kept, output.slice(-300));
  }
});

Deno.test("a table's code can be typed as soon as it is asked for", async () => {
  await using host = await hostOf(duelGame());
  const code = await host.visit("Ada", "open toy --private").code();
  const bob = host.visit("Bob", "");
  await bob.sees("Tables");
  bob.type(`\x1b[F${"k".repeat(5)}\rc`);
  await bob.sees(/Join +_/);
  bob.type(`${code.toLowerCase()}\r`);
  await bob.sees("Seat 1");
});

Deno.test("a winner for whom a bot played is told why the rating fell", async () => {
  await using host = await hostOf(duelGame({ bots: { roller: () => "end" } }), { turnSeconds: 0.1 });
  const { ada } = await host.pair();
  await ada.sees(/Ada wins[^]*Rank \d of 2 in Scores[^]*Your rating +9\d\d[^]*A bot played for Ada/);
});
