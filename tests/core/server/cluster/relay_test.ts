// Two or three nodes in this process, on a real PostgreSQL.
import assert from "node:assert/strict";
import { createServer } from "node:net";
import ssh2 from "ssh2";
import { newHostKey } from "../../../../core/server/ssh/keys.ts";
import { duelGame } from "../../../support/duel.ts";
import { sleep } from "../../../support/emulator.ts";
import { until } from "../../../support/host.ts";
import { lacksPostgres, newDatabase } from "../../../support/postgres.ts";
import { toyGame } from "../../../support/toy.ts";
import { hostOf } from "../tables/support.ts";

/** `options` has one item for each node. */
function testNodes(name, game, body, options = [{}, {}]) {
  Deno.test(name, { ignore: lacksPostgres() }, async () => {
    const database = await newDatabase();
    const nodes = await Promise.all(options.map((each) => hostOf(game, { database, ...each })));
    try {
      await body(...nodes);
    } finally {
      for (const node of nodes) await node[Symbol.asyncDispose]();
    }
  });
}

const count = (text, pattern) => text.split(pattern).length - 1;

testNodes(
  "the launcher follows another node's lobby, leads to its table, and back",
  duelGame(),
  async (a, b, c) => {
    const bob = b.visit("Bob", "");
    await bob.sees("Quick game");
    const ada = a.visit("Ada", "open toy");
    await ada.code();
    await bob.sees("1 open");
    bob.send("down", "t", "enter");
    await Promise.all([ada.sees("Seat 0"), bob.sees("Seat 1")]);
    ada.type(" ");
    await bob.sees("public 0");
    bob.type("q");
    await bob.sees("Rejoin");

    // From one node to a third, the first relays: there are no chains.
    const cy = c.visit("Cy", "open toy");
    await cy.code();
    await bob.sees("1 open");
    bob.send("\x1b[H", "down", "down", "t", "enter");
    await Promise.all([cy.sees("Seat 0"), bob.sees("Seat 1")]);
    await until("one link", () => String([a, b, c].map(({ host }) => host.cluster.linkCount)) === "0,1,1");
    bob.type("\x03");
    assert.equal(await bob.exit, 130);
    assert.equal(bob.emulator.buffer.active.type, "normal");
  },
  [{}, {}, {}],
);

testNodes("two who ask for a quick game at once, at two nodes, meet", duelGame(), async (a, b) => {
  const both = [a.visit("Ada", ""), b.visit("Bob", "")];
  await Promise.all(both.map((each) => each.sees("Quick game")));
  for (const each of both) each.send("down", "t", "enter");
  await Promise.all(both.map((each) => each.sees("Seat")));
});

for (const [where, place] of [["its node", (a) => a], ["another node", (_, b) => b]]) {
  testNodes(
    `of two who race for a table's last seat from ${where}, one gets a new table`,
    duelGame(),
    async (a, b) => {
      await a.visit("Ada", "open toy").code();
      const both = ["Bob", "Cy"].map((name) => place(a, b).visit(name, ""));
      await Promise.all(both.map((each) => each.sees("1 open")));
      for (const each of both) each.send("down", "t", "enter");
      const stands = async () =>
        String((await a.json("Di", "tables")).map(({ people }) => people.length).sort());
      await until("two tables", async () => await stands() === "1,2");
    },
  );
}

testNodes("a solo game is watched from another node, and resumed there", toyGame(), async (a, b) => {
  const ada = a.visit("Ada", "toy");
  await ada.sees("Total 0");
  ada.type(" ");
  await ada.sees(/Total [1-6]/);
  const [total] = /Total \d/.exec(ada.text);
  await until("the list", async () => (await b.json("Bob", "tables")).length === 1);
  const [{ code }] = await b.json("Bob", "tables");
  assert.match((await b.run("Bob", `join ${code} --plain`)).text, /someone's solo game/);
  const bob = b.visit("Bob", `watch ${code}`);
  await bob.sees(total);

  const again = b.visit("Ada", "resume");
  await Promise.all([again.sees("Resume"), ada.sees("resumed in another window"), bob.sees("Ada has left")]);
  again.send("enter");
  await again.sees(total);
});

testNodes(
  "a ban, a new name and a wish not to be watched reach a table at another node",
  duelGame(),
  async (a, b) => {
    const ada = a.visit("Ada", "open toy");
    const code = await ada.code();
    const [bob, cy] = [b.visit("Bob", `join ${code}`), b.visit("Cy", `watch ${code}`)];
    await Promise.all([bob.sees("Seat 1"), cy.sees("Watching")]);
    await b.run("Ada", "name Adele");
    await until("the name", async () => String((await b.json("Di", "tables"))[0].people) === "Adele,Bob");
    const { id } = await b.store.accounts.named("Bob");
    await b.store.accounts.setWatchable(id, false);
    await cy.sees("cannot be watched");
    await b.store.accounts.setBanned(id, true);
    assert.equal(await bob.exit, 1);
    await bob.sees("banned");
    assert.deepEqual([count(bob.text, "banned"), bob.emulator.buffer.active.type], [1, "normal"]);
  },
);

testNodes(
  "in real time, a relayed reader who stalls gets a stand-in, and the match goes on when its node stops",
  duelGame({ draw: ({ state, canvas }) => canvas.text(0, 0, `Diary ${state.diary.length}`) }, { live: true }),
  async (a, b) => {
    const ada = a.visit("Ada", "open toy --plain", { rows: 50 });
    const bob = b.visit("Bob", `join ${await ada.code()}`);
    await bob.sees(/Diary [1-9]/);
    bob.stall();
    await ada.sees("A bot plays for Bob");
    bob.unstall();
    await ada.sees("Bob is back");
    const diary = () => Number(/Diary (\d+)/.exec(bob.text)?.[1]);
    const before = diary();
    await a.close();
    await bob.sees("Get ready");
    assert.ok(diary() >= before);
  },
);

testNodes("only a node can open a link", duelGame(), async ({ link, store }) => {
  const logIn = (way) =>
    new Promise((resolve) => {
      const client = new ssh2.Client();
      client.on("ready", () => (resolve("in"), client.end())).on("error", ({ level }) => resolve(level));
      client.connect({ host: "127.0.0.1", port: link.port, username: "node", ...way });
    });
  const hostKey = await store.secret("ssh-host-key", newHostKey);
  for (const way of [{ privateKey: hostKey }, { tryKeyboard: true }, { password: "" }]) {
    assert.equal(await logIn(way), "client-authentication");
  }
  assert.equal(await logIn({ privateKey: await store.secret("node-key") }), "in");
}, [{}]);

Deno.test("a player is not relayed to what is not a node, and is told so in the end", {
  ignore: lacksPostgres(),
}, async () => {
  let logins = 0;
  const impostor = new ssh2.Server({ hostKeys: [newHostKey()] }, (client) => {
    client.on("error", () => {}).on("authentication", (request) => (logins++, request.reject()));
  });
  const server = createServer((socket) => impostor.injectSocket(socket)).listen(0, "127.0.0.1");
  using _server = { [Symbol.dispose]: () => server.close() };
  await until("it to listen", () => server.listening);
  const database = await newDatabase();
  await using a = await hostOf(duelGame(), { database, advertised: server.address().port });
  await using b = await hostOf(duelGame(), { database, leaseTime: 700 });
  const code = await a.visit("Ada", "open toy").code();
  const [bob, cy] = [b.visit("Bob", `join ${code}`), b.visit("Cy", `join ${code}`)];
  await cy.sees("in a moment");
  cy.type("\x03");
  assert.deepEqual([await cy.exit, await bob.exit, logins], [130, 1, 0]);
  await bob.sees("cannot be reached");
  assert.equal(count(bob.text, "in a moment"), 1);
  assert.ok(b.events.some(({ message }) => /check its --advertise/.test(message)));
});

testNodes("without a single wake-up, the lobby still follows", duelGame(), async (a, b) => {
  a.store.db.wake = () => Promise.resolve();
  const bob = b.visit("Bob", "");
  await bob.sees("Quick game");
  await sleep(300);
  await a.visit("Ada", "open toy").code();
  await bob.sees("1 open");
});

// Nodes of two releases meet in a rolling upgrade, so these words may never change.
testNodes(
  "a node answers this release's hello, ignores what a later one adds, and refuses another version",
  duelGame(),
  async (a, b) => {
    const code = await a.visit("Ada", "open toy").code();
    const { id: account } = await a.store.accounts.addGuest();
    const privateKey = await a.store.secret("node-key");
    const destination = { code, verb: "watch", again: false };
    const hello = {
      version: 1,
      node: b.store.node,
      visit: "v",
      account,
      address: "192.0.2.1",
      words: ["watch", code, "--plain"],
      destination,
    };
    /** Gives the first message. */
    function say({ link }, sent) {
      const client = new ssh2.Client();
      return new Promise((resolve, reject) => {
        client.on("error", reject).on(
          "ready",
          () =>
            client.exec(
              JSON.stringify(sent),
              (_, { stderr }) => stderr.once("data", (line) => resolve(JSON.parse(line))),
            ),
        );
        const algorithms = {
          kex: ["curve25519-sha256"],
          cipher: ["aes128-ctr"],
          hmac: ["hmac-sha2-256-etm@openssh.com"],
        };
        client.connect({ host: "127.0.0.1", port: link.port, username: "node", privateKey, algorithms });
      }).finally(() => client.end());
    }
    assert.deepEqual(await say(a, { ...hello, later: true }), {
      scene: { title: "Toy", table: code, command: ["watch", code] },
    });
    assert.deepEqual(await say(b, hello), { moved: destination });
    assert.deepEqual(a.events.map(({ event, ...fields }) => `${event}: ${Object.keys(fields)}`).slice(0, 3), [
      "lease_acquired: node,hostname,port",
      "connected: player,address,command",
      "relayed: player,address,command,table",
    ]);
    assert.match((await say(a, { version: 2, node: "n" })).error, /another release of ttycade/);
    assert.ok(
      a.events.some(({ message }) => /Node n speaks version 2 of the link, and this one 1/.test(message)),
    );
  },
);
