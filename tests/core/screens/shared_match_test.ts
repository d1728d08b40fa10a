import assert from "node:assert/strict";
import { startMatch } from "../../../core/arcade/matches.ts";
import { SYSTEM_CLOCK } from "../../../core/base/time/system_clock.ts";
import { openLocalPlayer } from "../../../core/cli/local_player.ts";
import { loadSandboxed } from "../../../core/sandbox/mod.ts";
import { playLines } from "../../../core/screens/line_mode/local_game.ts";
import { PlayScreen } from "../../../core/screens/play/play.ts";
import { Session } from "../../../core/screens/session.ts";
import { Terminal } from "../../../core/terminal/terminal.ts";
import { scratchFolder } from "../../support/cli.ts";
import { duelGame } from "../../support/duel.ts";
import { MemoryConnection } from "../../support/memory_connection.ts";
import { toyListing } from "../../support/toy.ts";
import { counterWith } from "../sandbox/plugins.ts";

async function start(game, request = {}) {
  const home = scratchFolder();
  const player = await openLocalPlayer({ data: home, settings: `${home}/settings.json`, login: "Ada" });
  return { player, match: await startMatch(player, toyListing(game), request, { width: 80, height: 24 }) };
}

function connect({ player, match }, size, start) {
  const connection = new MemoryConnection(size);
  const session = new Session(player, {
    terminal: new Terminal(connection, SYSTEM_CLOCK),
    clock: SYSTEM_CLOCK,
  });
  connection.ending = session.run(new PlayScreen(session, match, start));
  return connection;
}

Deno.test("two connections of different sizes play one match, which goes on when one closes", async () => {
  const table = await start(duelGame({}, { live: true }), { typed: { players: "Ada,Bob" } });
  const { match, player } = table;
  using ada = connect(table, { columns: 100, rows: 30 }, { joinAs: [0] });
  using bob = connect(table, { columns: 40, rows: 12 }, { joinAs: [1] });
  match.setPaused(false);
  await Promise.all([ada.sees("Seat 0 holds 700 on 100"), bob.sees("Seat 1 holds 701 on 40")]);
  ada.type(" ");
  await Promise.all([ada.sees("public 0, private 700"), bob.sees("public 0")]);
  bob.type("\x1b");
  await bob.sees("Leave");
  assert.deepEqual([match.paused, bob.output.includes("700")], [false, false]);

  bob.hangUp();
  assert.equal((await bob.ending).code, 129);
  for (const { ticks } = match.run; match.run.ticks < ticks + 2;) {
    await new Promise((wake) => setTimeout(wake, 20));
  }
  ada.type("e");
  await ada.sees("Ada wins");
  ada.type("q");
  await ada.ending;
  await match.close();
  const { entries } = await player.runs.read(match.log.savedId);
  assert.deepEqual(entries.filter(({ move }) => move).map(({ seat, move }) => [seat, move]), [[0, "roll"], [
    0,
    "end",
  ]]);
});

Deno.test("the screen answers while a plugin loops, and then the fault is reported", async () => {
  const table = await start(await loadSandboxed(counterWith({ callbacks: "apply() { for (;;); }" })));
  using connection = connect(table);
  await connection.sees("Total 0");
  connection.type(" p");
  await connection.sees("Paused");
  assert.equal(table.match.failure, undefined);
  connection.type("p");
  assert.match((await connection.ending).error.message, /apply took more than 2 seconds/);
});

Deno.test("in line mode each person reads only their own secrets, after a curtain", async () => {
  const { match } = await start(duelGame(), { typed: { players: "Ada,Bob" }, stepped: true });
  const answers = ["", "roll", "", "", "end"];
  const said = [];
  await playLines(match, {
    say: (text) => Promise.resolve(text && said.push(text.trim() || "(blank lines)")),
    ask: (prompt) => Promise.resolve((said.push(prompt), answers.shift())),
  });
  await match.close();
  assert.deepEqual(said, [
    "You hold null.",
    "Ada's turn. Everyone else, look away. Press Enter:",
    "You hold 700.",
    "Your move:",
    "public 0\nprivate 700\nYou hold 700.",
    "Press Enter to hide this from Bob:",
    "(blank lines)",
    "Bob's turn. Everyone else, look away. Press Enter:",
    "You hold 701.",
    "public 0\nYou hold 701.",
    "Your move:",
    "public 1\nprivate 701\nYou hold 701.",
  ]);
});
