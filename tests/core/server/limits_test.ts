import assert from "node:assert/strict";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { Background } from "../../../core/base/work/background.ts";
import { wait } from "../../../core/base/work/work.ts";
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { Party } from "../../../core/engine/match/party.ts";
import { Tester } from "../../../core/engine/match/tester.ts";
import { AddressGate, addressGroup } from "../../../core/server/limits/address_gate.ts";
import { LimitedConnection } from "../../../core/server/limits/limited_connection.ts";
import { assertSane } from "../../e2e/sane_terminal.ts";
import { sleep } from "../../support/emulator.ts";
import { MemoryConnection } from "../../support/memory_connection.ts";
import { openHost } from "./arcade.ts";

async function playing(host, person) {
  const terminal = host.open(person, "peg");
  await terminal.sees("32 pegs");
  return terminal;
}

async function playsOn(terminal) {
  terminal.send("ww s");
  await terminal.sees("31 pegs");
}

async function isSentAway(terminal, reason) {
  assert.equal(await terminal.exit, 1);
  await terminal.sees(reason);
  assertSane(terminal);
}

Deno.test("an IPv6 address counts as its /64, and IPv4 as itself in any form", () => {
  const groups = {
    "192.0.2.7": "192.0.2.7",
    "::ffff:192.0.2.7": "192.0.2.7",
    "::FFFF:c000:207": "192.0.2.7",
    "2001:db8:0:1::9": "2001:db8:0:1::/64",
    "2001:0DB8::1:a:b:c:d": "2001:db8:0:1::/64",
    "2001:db8::": "2001:db8:0:0::/64",
    "fe80::1%eth0": "fe80:0:0:0::/64",
  };
  for (const [address, group] of Object.entries(groups)) assert.equal(addressGroup(address), group);
});

Deno.test("an address has so many connections, so fast, unless the limit is 0", () => {
  const clock = new ManualClock();
  const gate = new AddressGate(clock, 2);
  const leaves = ["2001:db8::1", "2001:db8::2"].map((address) => gate.enter(address));
  gate.sweep();
  assert.throws(() => gate.enter("2001:db8::3"), /Too many connections .*limit is 2/);
  for (const leave of leaves) leave();
  for (let count = 2; count < 120; count++) gate.enter("2001:db8::3")();
  gate.sweep();
  assert.throws(() => gate.enter("2001:db8::3"), /connects too often/);
  gate.enter("2001:db8:1::1");
  clock.pass(500);
  gate.enter("2001:db8::3");
  const open = new AddressGate(clock, 0);
  for (let count = 0; count < 500; count++) open.enter("192.0.2.7");
});

Deno.test("a full arcade refuses the next player, until one leaves", async () => {
  await using host = await openHost({ limits: { players: 2 } });
  const [ada, bob] = await Promise.all([playing(host, "ada"), playing(host, "bob")]);
  const { code, stderr } = await host.run("eve", "list");
  assert.deepEqual([code, /is full \(the limit is 2 players\)/.test(stderr)], [1, true]);
  assert.equal(await host.store.accounts.named("eve"), undefined);
  await playsOn(ada);
  bob.hangUp();
  await bob.exit;
  assert.equal((await host.run("eve", "list")).code, 0);
});

Deno.test("an idle player is sent away, in line mode too, and one who types is not", async () => {
  await using host = await openHost();
  const [idle, busy, lines] = [
    host.open("ada", "peg"),
    host.open("bob", "peg"),
    host.open("cy", "peg --plain"),
  ];
  await Promise.all([idle, busy, lines].map((terminal) => terminal.sees("32 pegs")));
  host.limits.idleSeconds = 0.5;
  const typing = setInterval(() => busy.send("\x0c"), 100);
  await isSentAway(idle, "You were idle");
  assert.equal(await lines.exit, 1);
  host.limits.idleSeconds = 0;
  clearInterval(typing);
  await playsOn(busy);
});

Deno.test("a ban ends the player's visits, and refuses the next", async () => {
  await using host = await openHost();
  const [ada, eve] = await Promise.all([playing(host, "ada"), playing(host, "eve")]);
  await host.store.accounts.setBanned((await host.store.accounts.named("eve")).id, true);
  await isSentAway(eve, "You are banned");
  assert.match((await host.run("eve", "list")).stderr, /You are banned/);
  await playsOn(ada);
});

Deno.test("with a list of keys, a browser gets in only once it is linked to one", async () => {
  await using host = await openHost({ allowedKeys: new Set(["ssh-ed25519 ada"]) });
  for (const person of ["eve", undefined]) {
    assert.match((await host.run(person, "list")).stderr, /for its members/);
  }
  const browser = { token: "cookie" };
  await host.store.credentials.signIn(browser, "Player");
  assert.equal(await host.allows(browser), false);
  await host.store.credentials.link((await host.json("ada", "link")).code, browser);
  assert.equal(await host.allows(browser), true);
});

Deno.test("a flood of keys ends its own visit", async () => {
  await using host = await openHost();
  const [ada, eve] = await Promise.all([playing(host, "ada"), playing(host, "eve")]);
  eve.type("wasd".repeat(50_000));
  await isSentAway(eve, "Too much input");
  await playsOn(ada);
});

Deno.test("keys come at 300 a second, and a pipe is read no faster", async () => {
  const clock = new ManualClock();
  using inner = new MemoryConnection();
  let offered = 0;
  inner.read = () => Promise.resolve(new Uint8Array(20_000).fill(97)).finally(() => offered++);
  const connection = new LimitedConnection(inner, false, clock);
  let keys = 0;
  while (keys < 3300) {
    const reading = connection.read();
    clock.fire(Infinity);
    keys += (await reading).length;
  }
  assert.ok(clock.time > 9000 && clock.time < 11_000, `${clock.time}`);
  assert.deepEqual([offered, connection.cut], [1, undefined]);
});

Deno.test("keys do not pile up for ever behind a slow game", async () => {
  const { match } = new Tester(await builtinGame("peg-solitaire").load(), {});
  const party = new Party(match, [0], {});
  match.act(wait(new Promise(() => {})));
  for (let count = 0; count < 5000; count++) party.act(() => {});
  assert.equal(match.jobsWaiting, 4096);
});

Deno.test("a window is 400x120 at most, and of a flood of resizes the last counts", () => {
  const clock = new ManualClock();
  using inner = new MemoryConnection();
  const connection = new LimitedConnection(inner, true, clock);
  const sizes = [];
  connection.open(() => sizes.push(connection.size));
  for (let side = 1; side <= 1000; side++) {
    inner.size = { width: side, height: side };
    inner.emit({ type: "resized" });
    clock.pass(1);
  }
  clock.pass(1000);
  assert.equal(sizes.length, 11);
  assert.deepEqual(sizes.at(-1), { width: 400, height: 120 });
});

Deno.test("a board that is too costly is refused, and one that fits a huge window is not", async () => {
  await using host = await openHost();
  const { code, stderr } = await host.run("ada", "snake --size 200x100");
  assert.deepEqual([code, /--size is too large for this arcade: use at most 10000 cells/.test(stderr)], [
    2,
    true,
  ]);
  await host.open("ada", "snake --size fit", { columns: 400, rows: 120 }).sees("Length 1");
});

Deno.test("a player who never reads is sent one frame more, and no others", async () => {
  await using host = await openHost();
  const [ada, eve] = await Promise.all([playing(host, "ada"), playing(host, "eve")]);
  let writes = 0;
  eve.write = () => new Promise(() => writes++);
  for (let count = 0; count < 20; count++) await sleep(eve.send("\x0c"));
  await playsOn(ada);
  assert.equal(writes, 1);
  eve.hangUp();
});

Deno.test("thinking time is shared by player, however many tasks and however long their slices", () => {
  const clock = new ManualClock();
  const background = new Background(clock);
  const spent = { greedy: 0, modest: 0, late: 0 };
  function* think(who, slice) {
    for (;;) {
      clock.time += slice;
      spent[who] += slice;
      yield;
    }
  }
  const greedy = background.newShare();
  for (let count = 0; count < 10; count++) greedy.run(think("greedy", 5));
  background.newShare().run(think("modest", 1));
  while (clock.time < 1000) clock.fire(Infinity);
  background.newShare().run(think("late", 1));
  while (clock.time < 1300) clock.fire(Infinity);
  assert.deepEqual(Object.values(spent).map((time) => Math.round(time / 50) * 50), [600, 600, 100]);
});

Deno.test("an account's windows share one part of the thinking time", async () => {
  const backgrounds = [];
  const { promise: allIn, resolve } = Promise.withResolvers();
  await using host = await openHost({
    async commandLine({ admit }) {
      if (backgrounds.push((await admit()).player.arcade.background) === 3) resolve();
      await allIn;
      return 0;
    },
  });
  const visits = ["ada", "ada", "bob"].map((person) => host.run(person, ""));
  await Promise.all(visits);
  assert.equal(new Set([...backgrounds, host.arcade.background]).size, 3);
});
