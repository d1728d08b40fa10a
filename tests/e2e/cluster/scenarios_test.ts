import assert from "node:assert/strict";
import process from "node:process";
import { sleep } from "../../support/emulator.ts";
import { newPerson, until } from "../../support/host.ts";
import { newDatabase, PASSWORD, query, startPostgres } from "../../support/postgres.ts";
import { soakTest } from "../../support/soak.ts";
import { assertSane } from "../sane_terminal.ts";
import { Wire } from "./faults.ts";
import { CODE, ignore, LineClient, startNode, startNodes, verifiedMoves } from "./support.ts";

/** Ada opens a table at one node, Bob joins it at another, and each makes a move. Both are in line mode. */
async function beginGame(adasNode, bobsNode) {
  const people = [newPerson("Ada"), newPerson("Bob")];
  const ada = new LineClient(adasNode, people[0], "open tally");
  const [, code] = await ada.sees(CODE);
  const bob = new LineClient(bobsNode, people[1], `join ${code}`);
  await play([ada, bob], 1, 2);
  const dispose = () => Promise.all([ada, bob].map((client) => client[Symbol.asyncDispose]()));
  return { people, ada, bob, code, [Symbol.asyncDispose]: dispose };
}

/** Each move names its own number. */
async function play(clients, from, to) {
  for (let move = from; move <= to; move++) {
    clients[(move - 1) % 2].say(`n${move}`);
    await Promise.all(clients.map((client) => client.sees(new RegExp(`move ${move}: ${move}\\.`))));
  }
}

soakTest("three nodes start at once on an empty database, and are one arcade", { ignore }, async () => {
  const url = await newDatabase();
  await using nodes = await startNodes(url, 3);
  const [a, b, c] = nodes;
  assert.deepEqual(await query(url, "SELECT * FROM schema_versions"), [{ version: 1 }]);
  const [ada, bob, cy] = ["Ada", "Bob", "Cy"].map((name) => newPerson(name));
  await until(
    "the game to be shared",
    async () => (await c.json(ada, "list")).some(({ id }) => id === "tally"),
  );

  await using opener = b.open(ada, "open tally --length 2");
  await opener.sees(CODE);
  const [, code] = CODE.exec(opener.text);
  for (const node of nodes) {
    assert.deepEqual((await node.json(cy, "tables")).map((table) => [table.code, table.people]), [[code, [
      "Ada",
    ]]]);
  }
  assert.equal(new Set(nodes.map(({ home }) => Deno.readTextFileSync(`${home}/known_hosts`))).size, 1);
  await using joiner = c.open(bob, `join ${code}`, { columns: 90 });
  await using watcher = a.open(cy, `watch ${code}`);
  await Promise.all([joiner.sees("90 wide"), watcher.sees("Watching")]);
  joiner.resize(70, 20);
  await joiner.sees("70 wide");
  assert.match((await a.run(cy, `join ${code} --plain`)).stderr, /no free seat/);
  opener.type(" ");
  await Promise.all([joiner, watcher].map((each) => each.sees("move 1: 7")));
  joiner.type(" ");
  await Promise.all([opener, joiner].map((each) => each.sees("Your rating")));
  joiner.type("\x03");
  assert.equal(await joiner.ended(), 130);
  assertSane(joiner);

  await a.run(bob, "name Robert");
  for (const command of ["runs", "scores", "ratings tally", "list", "name"]) {
    const [first, ...others] = await Promise.all(nodes.map((node) => node.json(bob, command)));
    assert.deepEqual([Object.keys(first).length > 0, others], [true, [first, first]], command);
  }
  assert.ok(nodes.every(({ stdout }) => !stdout.includes(PASSWORD)));
});

soakTest("when a table's node is killed, its players go on at another within 15 s", { ignore }, async () => {
  await using nodes = await startNodes(await newDatabase(), 3);
  await using game = await beginGame(nodes[0], nodes[1]);
  const { people: [ada], bob, code } = game;
  await using watcher = nodes[1].open(newPerson("Cy"), `watch ${code}`);
  await watcher.sees("move 2: 2");
  const began = Date.now();
  await nodes[0].stop("SIGKILL");
  await using again = new LineClient(nodes[2], ada, `join ${code}`);
  await Promise.all([again.sees(/move 2: 2/), bob.sees(/is moving.*move 2: 2/s)]);
  await play([again, bob], 3, 3);
  console.log(`It went on after ${Date.now() - began} ms.`);
  assert.ok(Date.now() - began < 15_000);
  await play([again, bob], 4, 6);
  await Promise.all([bob.sees(/Ratings: Ada/), watcher.sees("Ada wins")]);
  assert.deepEqual(await verifiedMoves(nodes[1], ada, nodes[0].home), [1, 2, 3, 4, 5, 6]);
  watcher.type("\x03");
  await watcher.ended();
  assertSane(watcher);
});

soakTest("a node that was frozen past its lease writes nothing more to the run", { ignore }, async () => {
  await using nodes = await startNodes(await newDatabase(), 2, ["--lease", "2"]);
  await using game = await beginGame(nodes[0], nodes[1]);
  const { people: [ada], ada: stale, bob, code } = game;
  nodes[0].process.kill("SIGSTOP");
  stale.say("n99");
  await using again = new LineClient(nodes[1], ada, `join ${code}`);
  await bob.sees(/is moving.*move 2: 2/s);
  await play([again, bob], 3, 4);
  nodes[0].process.kill("SIGCONT");
  await stale.ended;
  assert.match(stale.text, /from another connection/);
  assert.doesNotMatch(stale.text, /move 3/);
  await play([again, bob], 5, 6);
  await bob.sees(/Ratings: Ada/);
  assert.deepEqual(await verifiedMoves(nodes[0], ada, nodes[0].home), [1, 2, 3, 4, 5, 6]);
});

soakTest("while PostgreSQL is down saving waits, and then play goes on by itself", { ignore }, async () => {
  using postgres = await startPostgres();
  await using nodes = await startNodes(postgres.url, 2, ["--lease", "2"]);
  await using game = await beginGame(nodes[0], nodes[1]);
  const { people: [person], ada, bob } = game;
  await using solo = nodes[1].open(newPerson("Cy"), "tally");
  await solo.sees("move 0");

  await postgres.stop("immediate");
  ada.say("n3");
  solo.type(" ");
  await Promise.all([ada, bob, solo].map((each) => each.sees(/Saving is waiting/)));
  assert.match((await nodes[1].run(person, "runs")).stderr, /database failed/);
  // For longer than every lease.
  await sleep(2500);
  assert.doesNotMatch(ada.text + bob.text, /move 3/);
  assert.match(solo.text, /move 0/);
  await postgres.start();
  await Promise.all([ada.sees(/move 3: 3/), bob.sees(/move 3: 3/), solo.sees("move 1: 7")]);

  for (const move of [4, 5, 6]) await Promise.all([postgres.cutConnections(), play([ada, bob], move, move)]);
  await bob.sees(/Ratings: Ada/);
  assert.doesNotMatch(bob.text, /is moving/);
  assert.deepEqual(await verifiedMoves(nodes[1], person, nodes[0].home), [1, 2, 3, 4, 5, 6]);
  assert.ok(
    nodes.every(({ stdout }) =>
      /cannot be renewed.*"lease_regained"/s.test(stdout) && !stdout.includes(PASSWORD)
    ),
  );
});

soakTest("SIGTERM hands tables over at once, so a rolling upgrade ends no game", { ignore }, async () => {
  const url = await newDatabase();
  // With such a lease, only a handover lets the test end.
  const flags = ["--lease", "600"];
  await using nodes = await startNodes(url, 2, flags);
  await using game = await beginGame(nodes[0], nodes[1]);
  const { people: [ada, bob], code } = game;
  await using opener = new LineClient(nodes[0], { name: "guest" }, "open tally");
  const [, guestsCode] = await opener.sees(CODE);
  await using guest = new LineClient(nodes[1], { name: "guest" }, `join ${guestsCode}`);
  await guest.sees(/move 0/);

  assert.deepEqual([await nodes[0].stop(), await game.ada.ended], [0, 143]);
  assert.match(game.ada.text, /Saved\. To go on.*shutting down/s);
  await Promise.all([
    game.bob.sees(/move 2: 2.*Playing.*move 2: 2/s),
    guest.sees(/move 0.*Playing.*move 0/s),
  ]);
  nodes[0] = await startNode(url, flags, { home: nodes[0].home });
  await using adas = nodes[0].open(ada, `join ${code}`);
  await adas.sees("move 2: 2");
  adas.type(" ");
  await game.bob.sees(/move 3: 7/);

  assert.equal(await nodes[1].stop(), 0);
  nodes[1] = await startNode(url, flags, { home: nodes[1].home });
  await using bobs = new LineClient(nodes[1], bob, "resume");
  bobs.say("n4");
  await adas.sees("move 4: 4");
  adas.type(" ");
  bobs.say("n6");
  await adas.sees("Your rating");
  assert.deepEqual(await verifiedMoves(nodes[1], ada, nodes[0].home), [1, 2, 7, 4, 7, 6]);
});

soakTest("real time stands still while PostgreSQL is down or silent", { ignore }, async () => {
  using postgres = await startPostgres();
  const wire = new Wire(postgres.port);
  using _wire = { [Symbol.dispose]: () => wire.close() };
  // With a long lease, no query times out while the wire is silent.
  await using node = await startNode(postgres.url.replace(`:${postgres.port}`, `:${wire.port}`), [
    "--lease",
    "600",
  ]);
  await using ada = node.open(newPerson("Ada"), "blocks");
  await ada.sees("Menu");
  const outages = [
    [() => postgres.stop("immediate"), () => postgres.start()],
    [() => wire.loses = "all", () => (wire.loses = undefined, wire.cut())],
  ];
  for (const [begin, end] of outages) {
    ada.send("left");
    await begin();
    await ada.sees("Saving is waiting");
    await sleep(1500);
    const held = ada.text;
    ada.send("right");
    await sleep(2500);
    assert.equal(ada.text, held);
    await end();
    await ada.until("play to go on", () => !ada.text.includes("Saving is waiting"));
  }
});

soakTest("a table goes on after its plugin's process is killed", { ignore }, async () => {
  await using nodes = await startNodes(await newDatabase(), 1);
  const [node] = nodes;
  await using game = await beginGame(node, node);
  const { pid } = node.process;
  process.kill(Number(Deno.readTextFileSync(`/proc/${pid}/task/${pid}/children`)), "SIGKILL");
  game.ada.say("n3");
  await Promise.all([game.ada, game.bob].map((each) => each.sees(/sandbox crashed/)));

  await using ada = new LineClient(node, game.people[0], `join ${game.code}`);
  await using bob = new LineClient(node, game.people[1], `join ${game.code}`);
  await play([ada, bob], 3, 6);
  await bob.sees(/Ratings: Ada/);
  assert.deepEqual(await verifiedMoves(node, game.people[0], node.home), [1, 2, 3, 4, 5, 6]);
});
