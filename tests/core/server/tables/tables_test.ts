import assert from "node:assert/strict";
import { finish } from "../../../../core/base/work/work.ts";
import { replayRun } from "../../../../core/engine/run/replay.ts";
import { TableCleanup } from "../../../../core/server/tables/cleanup.ts";
import { duelGame } from "../../../support/duel.ts";
import { until } from "../../../support/host.ts";
import { toyGame } from "../../../support/toy.ts";
import { hostOf } from "./support.ts";

async function recordingOf(host, name) {
  const [{ id }] = await host.json(name, "runs");
  return host.store.tableRuns([]).read(id);
}

Deno.test("two people play, are rated, and have a rematch in each other's seats", async () => {
  await using host = await hostOf(duelGame({ hint: () => ({ text: "Roll." }) }, { undo: true }));
  const ada = host.visit("Ada", "open toy");
  const code = await ada.code();
  await ada.sees(`ssh -t -p 2222 localhost join ${code}`);
  assert.match(ada.text, new RegExp(`http://localhost:8080/join/${code}`));
  const [listed] = await host.json("Cy", "tables");
  assert.deepEqual([listed.code, listed.game, listed.people, listed.started], [code, "toy", ["Ada"], false]);

  const bob = host.visit("Bob", `join ${code.toLowerCase()}`);
  await Promise.all([ada.sees("Your turn 60s"), bob.sees("Ada 60s")]);
  assert.match((await host.run("Cy", `join ${code} --plain`)).text, /no free seat/);
  ada.type(" ui");
  await bob.sees("public 0");
  const [{ id }] = await host.json("Ada", "runs");
  assert.equal((await host.run("Ada", `export ${id}`)).code, 1);
  assert.equal((await host.run("Cy", `resume --plain ${id}`)).code, 2);
  bob.type("e");
  await Promise.all([bob.sees(/Your rating +1\d\d\d \(\+\d+\)/), ada.sees(/Your rating +9\d\d \(-\d+\)/)]);
  const { header, entries } = await recordingOf(host, "Ada");
  assert.deepEqual([header.seed.length, entries.filter((entry) => entry.do)], [26, []]);
  assert.deepEqual((await host.json("Cy", "ratings toy")).map(({ name, games }) => [name, games]), [[
    "Bob",
    1,
  ], ["Ada", 1]]);

  await ada.until("the rematch to be asked for", () => (ada.type("r"), ada.text.includes("Waiting for Bob")));
  await bob.until(
    "the rematch",
    () => (bob.text.includes("Ada wants") && bob.type("r"), bob.text.includes("Seat 0")),
  );
  await ada.sees("Seat 1");
});

Deno.test("what cannot be a table is refused with its cause", async () => {
  await using host = await hostOf(duelGame({ bots: {}, moves: undefined }, { bots: {} }), {
    tables: 1,
    spectators: 1,
  });
  const refusals = {
    "open toy --seed 1": /seed is secret/,
    "open toy --daily": /seed is secret/,
    "open toy --people 7": /from 2 to 6/,
    "open toy --people 1": /from 2 to 6/,
    "open toy --people x": /whole number/,
    "open toy --players you,Bob": /names only bots/,
    "open toy --players you,http://127.0.0.1:1/": /files and URLs/,
    "open toy --plain": /no line mode/,
    "open toy": /no terminal/,
    "join ZZZZ --plain": /no table "ZZZZ"/,
  };
  for (const [command, message] of Object.entries(refusals)) {
    assert.match((await host.run("Ada", command)).text, message);
  }
  assert.deepEqual(await host.json("Ada", "tables"), []);

  const ada = host.visit("Ada", "open toy --private");
  const code = await ada.code();
  assert.deepEqual([code.length, ada.text.includes("Fill with bots"), await host.json("Bob", "tables")], [
    10,
    false,
    [],
  ]);
  assert.match((await host.run("Ada", "open toy")).text, /which is the limit/);
  await host.visit("Bob", `watch ${code}`).sees("Waiting for 1 more");
  assert.match((await host.run("Cy", `watch ${code}`)).text, /limit of spectators \(1\)/);

  await using old = await hostOf(duelGame({}, { api: 1 }));
  assert.match((await old.run("Ada", "open toy")).text, /api 1, which has no tables/);
});

Deno.test("a bot moves for someone who does not, until they take the seat back, and the run verifies", async () => {
  const game = duelGame();
  await using host = await hostOf(game, { turnSeconds: 0.3 });
  const { ada, bob, code } = await host.pair();
  await Promise.all([ada.sees("A bot plays for you"), bob.sees("public 0")]);
  // Bob keeps nobody waiting now, so he has no limit.
  await bob.sees("Bot for Ada");
  assert.doesNotMatch(bob.text, /\ds/);
  const again = host.visit("Ada", `join ${code}`);
  await Promise.all([ada.sees("from another connection"), again.sees("Seat 0"), bob.seesNo("Bot for Ada")]);
  await again.until("the end", () => (again.type("e"), /wins|win\b/.test(again.text)));
  const recording = await recordingOf(host, "Bob");
  const { seat, by } = recording.entries.find(({ move }) => move);
  assert.deepEqual([seat, by, finish(replayRun(game, recording)).over], [0, "bot", true]);
});

Deno.test("the opener's role passes on, bots fill the table, and a game against bots is not rated", async () => {
  await using host = await hostOf(duelGame({ hint: () => ({ text: "Try rolling." }) }));
  const ada = host.visit("Ada", "open toy --people 3");
  const bob = host.visit("Bob", `join ${await ada.code()}`);
  await bob.sees("Waiting for 1 more");
  assert.doesNotMatch(bob.text, /Fill with bots/);
  ada.type("q");
  await bob.sees("Fill with bots");
  bob.type("b");
  await bob.sees("Seat 0");
  bob.type("i");
  await bob.sees("Try rolling.");
  bob.type("e");
  await bob.sees("Not rated");
  assert.deepEqual((await recordingOf(host, "Bob")).header.seats.map(({ bot }) => bot), [
    undefined,
    "roller",
    "roller",
  ]);
});

Deno.test("a table that everyone has left goes on after a restart, and a result is rated once", async () => {
  await using first = await hostOf(duelGame());
  const { ada, bob, code } = await first.pair();
  ada.type(" ");
  await bob.sees("public 0");
  await Promise.all([ada.drop(), bob.drop()]);
  await first.close();

  await using second = await hostOf(duelGame(), { home: first.home });
  const launcher = second.visit("Bob", "");
  await launcher.sees(/▸ Rejoin/);
  launcher.send("enter");
  await launcher.sees("Ada away");
  // As if the host were killed between the result and the ratings.
  second.store.ratings.rate = () => Promise.resolve(undefined);
  second.store.tables.remove = () => Promise.resolve();
  launcher.type("e");
  await launcher.sees("Not rated");
  const [record] = await second.store.tables.list();
  assert.equal(record.code, code);
  await second.close();

  for (let restart = 0; restart < 2; restart++) {
    await using host = await hostOf(duelGame(), { home: first.home });
    assert.deepEqual((await host.json("Ada", "ratings toy")).map(({ name, games }) => [name, games]), [[
      "Bob",
      1,
    ], ["Ada", 1]]);
    assert.deepEqual(await host.json("Ada", "tables"), []);
  }
});

Deno.test("a host that closes during a game tells its people, and the game goes on after a restart", async () => {
  await using first = await hostOf(duelGame());
  const { ada, bob, code } = await first.pair();
  ada.type(" ");
  await bob.sees("public 0");
  await first.close();
  for (const each of [ada, bob]) {
    assert.equal(await each.exit, 143);
    await each.sees("shutting down");
  }

  await using second = await hostOf(duelGame(), { home: first.home });
  const [adas, bobs] = ["Ada", "Bob"].map((name) => second.visit(name, `join ${code}`));
  await Promise.all([adas.sees("Seat 0"), bobs.sees("Your turn")]);
  bobs.type("e");
  await adas.sees("Your rating");
  const { entries } = await recordingOf(second, "Ada");
  assert.deepEqual(entries.flatMap(({ seat }) => seat ?? []), [0, 1]);
});

Deno.test("a table whose last move is stored without its result gets it, and is rated", async () => {
  await using first = await hostOf(duelGame());
  const tableRuns = first.store.tableRuns.bind(first.store);
  // As if the host were killed between the two.
  first.store.tableRuns = (seats) => {
    const runs = tableRuns(seats);
    const create = runs.create.bind(runs);
    runs.create = (...args) => {
      const writer = create(...args);
      const append = writer.append.bind(writer);
      return Object.assign(writer, { append: (entry) => entry.result || append(entry) });
    };
    return runs;
  };
  first.store.tables.remove = () => Promise.resolve();
  const { ada, bob, code } = await first.pair();
  ada.type("e");
  await bob.sees("Ada wins");
  assert.equal((await recordingOf(first, "Ada")).entries.at(-1).move, "end");
  await first.close();

  await using second = await hostOf(duelGame(), { home: first.home });
  await second.visit("Bob", `join ${code}`).sees(/Your rating|Not rated/);
  const { entries } = await recordingOf(second, "Ada");
  assert.deepEqual(entries.flatMap(({ result }) => result ? [result.seats[0].place] : []), [1]);
  assert.deepEqual((await second.json("Cy", "ratings toy")).map(({ name }) => name), ["Ada", "Bob"]);
});

Deno.test("an empty table is kept for a week, or for an hour if it has not started", async () => {
  await using host = await hostOf(duelGame());
  const { code: started } = await host.pair();
  const waiting = await host.visit("Ada", "open toy").code();
  await host.host.close();
  const { store } = host;
  const cleanup = new TableCleanup({ ...host.host, onChange() {} });
  const keptAfter = [[0.9, [started, waiting]], [1.1, [started]], [167, [started]], [169, []]];
  for (const [hours, kept] of keptAfter) {
    await store.db.run("UPDATE game_tables SET used = ?", Date.now() - hours * 3_600_000);
    await cleanup.sweepTables();
    await cleanup.endStrandedRuns();
    assert.deepEqual((await store.tables.list()).map(({ code }) => code), kept, `${hours} hours`);
    const { finished } = await store.db.first("SELECT finished FROM runs");
    assert.equal(finished, Number(kept.length === 0));
  }
});

Deno.test("nobody is shown a move or a result before it is committed", async () => {
  await using host = await hostOf(duelGame(), { turnSeconds: 0 });
  const { ada, bob } = await host.pair();
  const { db } = host.store;
  const { concurrent } = db;
  const [asked, allowed] = [Promise.withResolvers(), Promise.withResolvers()];
  db.concurrent = (work) => (asked.resolve(), allowed.promise.then(() => concurrent(work)));
  const before = bob.text;
  ada.type("e");
  await asked.promise;
  bob.type("?");
  await bob.sees("Esc Back");
  bob.type("?");
  await bob.seesNo("Esc Back");
  const [shown, adas] = [bob.text, ada.text];
  allowed.resolve();
  assert.deepEqual([shown.split("\n", 2), /public|win/.test(shown + adas)], [before.split("\n", 2), false]);
  await bob.sees("Ada wins");
});

Deno.test("no byte that one player or a spectator gets depends on another's secret", async () => {
  async function outputsWith(secret) {
    const state = { flow: "turns", secrets: [secret, 701], diary: [], moved: [], turn: 0 };
    await using host = await hostOf(duelGame({ start: () => structuredClone(state) }), { turnSeconds: 0 });
    const { ada, bob, code } = await host.pair();
    const [screen, lines] = [
      host.visit("Cy", `watch ${code}`),
      host.visit("Di", `watch ${code} --plain`, { hasPty: false }),
    ];
    await Promise.all([screen.sees("Seat undefined"), lines.sees("You hold")]);
    const others = [bob, screen, lines];
    const from = [ada, ...others].map(({ output }) => output.length);
    ada.type(" ");
    await Promise.all([ada, ...others].map((each) => each.sees("public 0")));
    for (const { output } of others) assert.ok(!output.includes(secret));
    return [ada, ...others].map((
      { output, text },
      at,
    ) => [output.slice(from[at]), text.replaceAll(code, "")]);
  }
  const [[ada, ...others], [otherAda, ...same]] = [await outputsWith(123456), await outputsWith(98765432)];
  assert.deepEqual(others, same);
  assert.notDeepEqual(ada, otherAda);
});

Deno.test("a fault ends the table with a message for each, unless it is only in a spectator's picture", async () => {
  await using host = await hostOf(duelGame({
    draw({ state, seat, canvas }) {
      if (seat === undefined || (seat === 1 && state.diary.length > 0)) throw new Error("Out of ink");
      canvas.text(0, 0, `Seat ${seat}`);
    },
  }));
  const { ada, bob, code } = await host.pair();
  const cy = host.visit("Cy", `watch ${code}`);
  assert.equal(await cy.exit, 1);
  assert.equal((await host.json("Cy", "tables")).length, 1);
  ada.type(" ");
  assert.deepEqual(await Promise.all([ada.exit, bob.exit]), [1, 1]);
  for (const each of [ada, bob, cy]) await each.sees(/The game failed.*Out of ink/s);
  await until("its run to be ended", async () => (await host.json("Ada", "runs"))[0].finished);
  assert.deepEqual([await host.json("Cy", "tables"), await host.json("Cy", "ratings toy")], [[], []]);
  assert.ok(finish(replayRun(duelGame(), await recordingOf(host, "Ada"))).over);
});

Deno.test("a table is played in line mode, from a pipe and from a terminal", async () => {
  await using host = await hostOf(duelGame());
  const ada = host.visit("Ada", "open toy --plain", { hasPty: false, rows: 50 });
  ada.type("jump\nroll\nend\n\n");
  const bob = host.visit("guest", `join ${await ada.code()} --plain`, { rows: 50 });
  await bob.sees("Your move:");
  bob.type("roll\r");
  assert.equal(await ada.exit, 0);
  await bob.sees("Ada has left");
  assert.match(
    ada.output,
    /Waiting for 1 more person.*"jump" is not a choice.*Your move: roll\npublic 0.*Not rated/s,
  );
  bob.type("rematch\r");
  await bob.sees("Here: Guest. Waiting for 1 more person.");
  bob.type("bots\r");
  await bob.sees("Guest and roller");
  bob.type("\x03");
  assert.equal(await bob.exit, 0);
});

Deno.test("the launcher follows the lobby, is silent meanwhile, and leads to a solo game until that is forbidden", async () => {
  await using host = await hostOf(toyGame());
  const ada = host.visit("Ada", "");
  await ada.sees("Nobody is playing");
  const bob = host.visit("Bob", "toy");
  await Promise.all([ada.sees(/Toy +Bob +solo/), ada.sees("Total 0")]);
  const sent = ada.output.length;
  bob.type(" ");
  await bob.sees(/Total [1-6]/);
  assert.equal(ada.output.slice(sent), "");
  ada.send("down", "down", "enter");
  await ada.sees("Type a code");
  ada.send("enter");
  await ada.sees(/Total [1-6].*Watching Bob/s);

  const settings = host.visit("Bob", "");
  await settings.sees("Settings");
  settings.send("\x1b[F", "enter");
  await settings.sees("Others may watch");
  settings.send("up", "up", "right");
  await ada.sees("cannot be watched");
  const [{ code }] = await host.json("Cy", "tables");
  assert.match((await host.run("Cy", `watch ${code}`)).text, /turned watching off/);
  bob.type("e");
  await host.visit("Cy", "").sees(/Today's best.*[Tt]oy +Bob +Total [1-6]/s);
});

Deno.test("two who ask for a quick game at once meet at one table", async () => {
  await using host = await hostOf(duelGame());
  const both = [host.visit("Ada", ""), host.visit("Bob", "")];
  await Promise.all(both.map((each) => each.sees("Quick game")));
  for (const each of both) each.send("down", "t", "enter");
  await Promise.all(both.map((each) => each.sees("Seat")));
});

Deno.test("in real time a stalled link gets a stand-in until it recovers, and line mode tells only when asked", async () => {
  const draw = ({ state, canvas }) => canvas.text(0, 0, `Diary ${state.diary.length}`);
  await using host = await hostOf(duelGame({ draw }, { live: true }));
  assert.match((await host.run("Ada", "open toy --people 1")).text, /no terminal/);
  assert.deepEqual(await host.json("Ada", "tables"), []);
  const ada = host.visit("Ada", "open toy --plain", { rows: 50 });
  const bob = host.visit("Bob", `join ${await ada.code()}`);
  await bob.sees(/Diary [1-9]/);
  bob.stall();
  await ada.sees("A bot plays for Bob");
  bob.unstall();
  await ada.sees("Bob is back");
  assert.equal(ada.output.match(/You hold/g).length, 1);
  ada.type("end\r");
  await bob.sees("Ada wins");
});

Deno.test("an account that may store no more gets no seat", async () => {
  await using host = await hostOf(duelGame());
  const code = await host.visit("Ada", "open toy").code();
  await host.json("Bob", "runs");
  await host.store.db.run("UPDATE accounts SET stored_bytes = ? WHERE name = 'Bob'", 2 ** 40);
  for (const command of ["open toy", `join ${code}`]) {
    assert.match((await host.run("Bob", `${command} --plain`)).text, /256 MiB/);
  }
});

Deno.test("a seat is resumed, and follows its account through a new name and a link", async () => {
  await using host = await hostOf(duelGame());
  const { ada, bob, code } = await host.pair();
  const people = async () => String((await host.json("Bob", "tables"))[0].people);
  await ada.drop();
  assert.match((await host.run("Ada", "name YOU")).text, /would pass for whoever reads it/);
  await host.run("Ada", "name Adele");
  await until("the new name", async () => await people() === "Adele,Bob");
  await host.run("Ada", `link ${(await host.json("Cy", "link")).code}`);
  await bob.sees("Cy away");
  const cy = host.visit("Cy", "resume --plain");
  await cy.sees(`at table ${code}`);
  await cy.sees("Your move:");
  await host.close();
  await cy.sees(/^Saved\. To go on/m);
});

Deno.test("a move that breaks the game is not called impossible, and the log names the game", async () => {
  await using host = await hostOf(duelGame({ apply: () => assert.fail("Out of dice") }));
  const ada = host.visit("Ada", "open toy --people 1 --plain");
  await ada.sees("Your move:");
  ada.type("roll\r");
  assert.equal(await ada.exit, 1);
  assert.match(ada.output, /roll\s+ttycade: The game failed.*Out of dice/);
  await until("the log", () => host.events.some(({ event, game }) => event === "problem" && game === "toy"));
});

Deno.test("a removed player's name leaves their table, which closes when nobody can come back", async () => {
  await using host = await hostOf(duelGame());
  const { ada, bob } = await host.pair();
  await Promise.all([ada.drop(), bob.drop()]);
  for (const [name, left] of [["Ada", "(removed),Bob"], ["Bob", ""]]) {
    await host.store.accounts.remove((await host.store.accounts.named(name)).id);
    await until(
      left,
      async () => String((await host.json("Cy", "tables")).map(({ people }) => people)) === left,
    );
  }
});

Deno.test("today's daily game cannot be watched", async () => {
  await using host = await hostOf(toyGame());
  await host.visit("Ada", "toy --daily").sees("Total 0");
  const [{ code, watchable }] = await host.json("Bob", "tables");
  assert.equal(watchable, false);
  assert.match((await host.run("Bob", `watch ${code}`)).text, /stays secret until midnight/);
});
