import assert from "node:assert/strict";
import { writeBundle } from "../../../tools/build/bundler.ts";
import { fails, homeWithPlugin, succeeds } from "../../core/cli/support.ts";
import { request, visit } from "../../core/server/web/site.ts";
import { scratchFolder, ttycade } from "../../support/cli.ts";
import { newPerson, startHost, until } from "../../support/host.ts";
import { freePort, newDatabase } from "../../support/postgres.ts";
import { soakTest } from "../../support/soak.ts";
import { CODE, homeWithTally, ignore, LineClient, startNode, startNodes } from "./support.ts";

soakTest(
  "a backup moves an arcade to PostgreSQL and back, with its key, games and tables",
  { ignore },
  async () => {
    const [ada, bob, backup, url] = [
      newPerson("Ada"),
      newPerson("Bob"),
      `${scratchFolder()}/backup`,
      await newDatabase(),
    ];
    /** Each makes a move at the table. The client refuses a host whose key has changed. */
    async function playOn(host, code, move) {
      await using first = new LineClient(host, ada, code ? `join ${code}` : "open tally");
      const [, seen] = await first.sees(CODE);
      await using second = new LineClient(host, bob, `join ${seen}`);
      first.say(`n${move}`);
      second.say(`n${move + 1}`);
      await first.sees(new RegExp(move < 5 ? `move ${move + 1}: ${move + 1}` : "Ratings: Ada"));
      return seen;
    }
    function homeAfter({ home }) {
      const next = scratchFolder();
      Deno.copyFileSync(`${home}/known_hosts`, `${next}/known_hosts`);
      return next;
    }

    await using small = await startHost([], { home: await homeWithTally() });
    const code = await playOn(small, undefined, 1);
    await succeeds(["admin", "backup", backup], small);
    await fails(1, ["admin", "players", "--database", url], /There is no arcade in that database/);
    assert.match(
      await succeeds(["admin", "import", backup, "--database", url]),
      /2 players, 1 run and 1 table/,
    );

    await using node = await startNode(url, [], { home: homeAfter(small) });
    await playOn(node, code, 3);
    await fails(1, ["admin", "import", backup, "--database", url], /stop all its nodes/);
    await succeeds(["admin", "rename", "Bob", "Robert", "--database", url]);
    await succeeds(["admin", "backup", backup], { env: { TTYCADE_DATABASE: url } });

    const home = homeAfter(node);
    await succeeds(["admin", "import", backup], { home });
    await using again = await startHost([], { home });
    await playOn(again, code, 5);
    assert.deepEqual((await again.json(ada, "ratings tally")).map(({ name }) => name).sort(), [
      "Ada",
      "Robert",
    ]);
  },
);

soakTest("what is added, updated or removed at one node is so at all, and an old node undoes nothing", {
  ignore,
}, async () => {
  const url = await newDatabase();
  await using nodes = await startNodes(url, 2);
  const ada = newPerson("Ada");
  const offers = (node, version) =>
    until(
      `version ${version}`,
      async () => (await node.json(ada, "list")).find(({ id }) => id === "counter")?.version === version,
    );
  await homeWithPlugin({ version: "1.0.0" }, nodes[0].home);
  await offers(nodes[1], "1.0.0");
  await using playing = nodes[1].open(ada, "counter");
  await playing.sees("Total 0");
  playing.send(" ");
  await playing.sees(/Total [1-6]/);

  await homeWithPlugin({ version: "2.0.0" }, nodes[1].home);
  await offers(nodes[0], "2.0.0");
  await using old = await startNode(url, [], { home: await homeWithPlugin({ version: "1.0.0" }) });
  await offers(old, "2.0.0");

  await succeeds("plugin remove counter", nodes[1]);
  await offers(nodes[0], undefined);
  await using fresh = await startNode(url);
  await using resumed = fresh.open(ada, "resume");
  await resumed.sees(/Total [1-6]/);
});

soakTest(
  "a browser is relayed to a node at its --advertise, and told what it shows",
  { ignore },
  async () => {
    const [url, port] = [await newDatabase(), freePort()];
    await using owner = await startNode(url, ["--advertise", `localhost:${port}`]);
    const lease = () => owner.events.find(({ event }) => event === "lease_acquired");
    await until("the lease in the log", lease);
    assert.equal(lease().port, port);
    await using other = await startHost(["--database", url]);
    await using opener = new LineClient(owner, newPerson("Ada"), "open liars-dice");
    const [, code] = await opener.sees(CODE);
    const site = { ports: other.ports, origin: `http://127.0.0.1:${other.ports.http}` };
    using page = await visit(site, ["join", code], { cookie: (await request(site, "POST /cookie")).cookie });
    await Promise.all([page.sees(`"command":["join","${code}"]`), opener.sees(/Playing Liar/)]);
    await owner.stop();
    await page.sees("Ada away");
    assert.ok(!page.bytes.includes('"exit"'));
  },
);

soakTest("the bundle is a node too", { ignore }, async () => {
  const [url, bundle] = [await newDatabase(), `${scratchFolder()}/ttycade.js`];
  await writeBundle(bundle);
  const program = [Deno.execPath(), "run", "-A", "--no-config", "--cached-only", bundle];
  await using owner = await startNode(url, [], { program });
  await using other = await startNode(url, [], { program });
  await using opener = new LineClient(owner, newPerson("Ada"), "open liars-dice");
  await using joiner = new LineClient(other, newPerson("Bob"), `join ${(await opener.sees(CODE))[1]}`);
  await joiner.sees(/Playing Liar/);
  assert.match(await succeeds(["admin", "players", "--database", url], { program }), /Bob[^]*Ada/);
  assert.match(await succeeds("licenses", { program }), /pg-protocol/);
  assert.deepEqual([await owner.stop(), await other.stop(), owner.stderr + other.stderr], [0, 0, ""]);
});

soakTest(
  "a script is relayed whole, past the end of its input and through a rematch",
  { ignore },
  async () => {
    await using nodes = await startNodes(await newDatabase(), 2);
    await using ada = new LineClient(nodes[0], newPerson("Ada"), "open tally --length 2");
    const [, code] = await ada.sees(CODE);
    ada.say("n1\nrematch");
    const bob = await nodes[1].run(newPerson("Bob"), `join ${code} --plain`, { input: "n2\nrematch\n" });
    assert.deepEqual([bob.code, bob.stderr], [0, ""]);
    assert.match(bob.stdout, /move 2: 2.*Ratings: .*Bob and Ada.*Saved\. To go on/s);
  },
);

Deno.test("no mistake on the command line prints the database's password", async () => {
  const url = `postgres://me:hunter2@127.0.0.1:${freePort()}/arcade`;
  const mistakes = [
    ["serve", "--ssh", "0", "--http", "0", "--database", url],
    ["serve", url],
    ["serve", `--databse=${url}`],
    ["serve", "--advertise", url],
    ["admin", "backup", url],
    ["admin", "players", "--database", url, "--database", url],
  ];
  for (const { code, stdout, stderr } of await Promise.all(mistakes.map((words) => ttycade(words)))) {
    assert.ok(code > 0 && !(stdout + stderr).includes("hunter2") && !stderr.includes("crashed"), stderr);
  }
});
