// What OpenSSH would never send, from the library's own client, to a host in this process.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { connect } from "node:net";
import ssh2 from "ssh2";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { keyText, newHostKey, readAuthorizedKeys } from "../../../core/server/ssh/keys.ts";
import { listenSsh } from "../../../core/server/ssh/server.ts";
import { sleep } from "../../support/emulator.ts";
import { until } from "../../support/host.ts";
import { soakTest } from "../../support/soak.ts";
import { openHost } from "./arcade.ts";

const newKey = () => ssh2.utils.parseKey(newHostKey());

function closed(emitter) {
  return new Promise((resolve) => emitter.on("close", resolve));
}

async function openSsh(options) {
  const host = await openHost(options);
  const { port, close } = await listenSsh(host, "127.0.0.1", 0);
  const clients = [];
  return {
    host,
    raw: () => connect(port, "127.0.0.1").on("error", () => {}),
    tryLogins(attempts) {
      const client = new ssh2.Client().on("error", () => {});
      clients.push(client);
      const authHandler = attempts.map((attempt) => ({ username: "ada", ...attempt }));
      return client.connect({ host: "127.0.0.1", port, username: "ada", authHandler }).setNoDelay(true);
    },
    /** Tries one way to log in. */
    async login(attempt = { type: "publickey", key: newKey() }) {
      const client = this.tryLogins([attempt]);
      await once(client, "ready");
      return client;
    },
    dropped: (cause) => until(cause, () => host.events.some(({ reason }) => reason?.includes(cause))),
    async [Symbol.asyncDispose]() {
      for (const client of clients) client.destroy();
      await Promise.all([host[Symbol.asyncDispose](), close()]);
    },
  };
}

/** Whether an event comes before the connection closes. */
function reaches(client, event) {
  return new Promise((resolve) => {
    const fail = () => resolve(false);
    client.once("close", fail).once(event, () => resolve(Boolean(client.off("close", fail))));
  });
}

function request(client, method, ...args) {
  return new Promise((resolve, reject) =>
    client[method](...args, (error, result) => error ? reject(error) : resolve(result))
  );
}

async function output(client, command) {
  return String(Buffer.concat(await (await request(client, "exec", command)).toArray()));
}

async function startPegs(client, pty = true) {
  const channel = await request(client, "exec", "peg", { pty });
  await once(channel, "data");
  return channel;
}

Deno.test("a key whose signature is wrong is nobody", async () => {
  await using ssh = await openSsh();
  const [victim, thief] = [newKey(), newKey()];
  for (const sign of [(data) => thief.sign(data), () => Buffer.from("short")]) {
    const key = Object.assign(Object.create(victim), { sign });
    await assert.rejects(ssh.login({ type: "publickey", key }), /authentication methods failed/);
  }
  await assert.rejects(ssh.login({ type: "password", password: "x" }), /authentication methods failed/);
  assert.deepEqual(await ssh.host.store.accounts.list(), []);
  assert.equal(await output(await ssh.login({ type: "publickey", key: victim }), "name"), "ada\n");
});

Deno.test("an authorized_keys file may have comments and options, but no line that is not a key", () => {
  const [one, two] = [newKey(), newKey()].map(keyText);
  const text = `# club\r\n\n${one} ada@home\nno-pty,from="a b" ${two}\ncert-authority ${keyText(newKey())}\n`;
  const { keys, warnings } = readAuthorizedKeys(text, "keys");
  assert.deepEqual([...keys], [one, two]);
  assert.match(warnings.join("\n"), /^keys, line 4 has options.*\nkeys, line 5 admits nobody.*$/);
  assert.throws(() => readAuthorizedKeys(`${one}\nssh-ed25519 AAAA\n`, "keys"), /line 2 is not a public key/);
  assert.throws(() => readAuthorizedKeys(newHostKey(), "keys"), /line 1 is not a public key/);
  assert.throws(() => readAuthorizedKeys("# none\n", "keys"), /has no keys/);
});

Deno.test("there is no forwarding, agent, X11, SFTP or subsystem, and four sessions at most", async () => {
  await using ssh = await openSsh();
  const client = await ssh.login();
  await assert.rejects(request(client, "forwardIn", "127.0.0.1", 0));
  await assert.rejects(request(client, "forwardOut", "127.0.0.1", 1, "127.0.0.1", client.config.port));
  await assert.rejects(request(client, "sftp"));
  await assert.rejects(request(client, "subsys", "other"));
  await assert.rejects(request(client, "exec", "list", { x11: true }));
  Object.assign(client.config, { allowAgentFwd: true }), client._agent = {};
  await assert.rejects(request(client, "exec", "list"), /agent/);
  const other = await ssh.login();
  for (let count = 0; count < 4; count++) await startPegs(other);
  await assert.rejects(request(other, "exec", "list"), /Channel open failure/);
});

Deno.test("garbage, silence and endless greetings are dropped, while others play on", async () => {
  await using ssh = await openSsh();
  const player = await ssh.login();
  await startPegs(player);
  const hugePacket = Buffer.from("SSH-2.0-x\r\n\xff\xff\xff\xff\0\0\0\0", "latin1");
  for (const bytes of ["GET / HTTP/1.1\r\n\r\n", hugePacket, "\r".repeat(200_000)]) {
    const socket = ssh.raw().resume();
    socket.write(bytes);
    await closed(socket);
  }
  await ssh.dropped("sent too much");
  ssh.host.limits.loginSeconds = 0.05;
  await closed(ssh.raw().resume());
  await ssh.dropped("too long to log in");
  assert.equal(await output(player, "name"), "ada\n");
});

Deno.test("a client is dropped if it floods, or asks for packets of no size", async () => {
  await using ssh = await openSsh();
  const flooder = await ssh.login();
  const { outgoing } = await startPegs(flooder);
  for (let count = 0; count < 200; count++) {
    flooder._protocol.channelData(outgoing.id + 1, Buffer.alloc(32_000));
  }
  await ssh.dropped("sent too much");

  const tiny = await ssh.login();
  const { session } = tiny._protocol;
  tiny._protocol.session = (id, window) => session.call(tiny._protocol, id, window, 0);
  tiny.exec("list", () => {});
  await ssh.dropped("packets are too small");
  assert.equal(await output(await ssh.login(), "name"), "ada2\n");
});

Deno.test("a client that claims room but never reads is not sent more than its socket takes", async () => {
  let sent = 0;
  await using ssh = await openSsh({
    async commandLine({ admit, connection }) {
      await admit();
      for (; !connection.cut && sent < 1000; sent++) await connection.write(new Uint8Array(1 << 16));
      return 0;
    },
  });
  const client = await ssh.login();
  const { session } = client._protocol;
  client._protocol.session = (id, _, size) => session.call(client._protocol, id, 2 ** 31, size);
  await request(client, "exec", "");
  client._sock.pause();
  let [before, quiet] = [0, 0];
  await until(
    "the sending to stop",
    () => (quiet = sent === before ? quiet + 1 : 0, before = sent, quiet > 20),
  );
  assert.ok(sent > 0 && sent < 500, `${sent} frames`);
  assert.deepEqual(ssh.host.events.filter(({ event }) => event === "refused"), []);
});

Deno.test("a client gets forty tries to log in", async () => {
  await using ssh = await openSsh();
  const wrong = Array(39).fill({ type: "password", password: "x" });
  const guest = { type: "keyboard-interactive", prompt() {} };
  const patient = ssh.tryLogins([...wrong, guest]);
  assert.equal(await reaches(patient, "ready"), true);
  assert.equal(await reaches(ssh.tryLogins([...wrong, wrong[0], guest]), "ready"), false);
  await ssh.dropped("log in too often");
  assert.match(await output(patient, "name"), /^Guest/);
});

Deno.test("a client may change its keys thirty times at once", async () => {
  await using ssh = await openSsh({ clock: new ManualClock() });
  const [player, restless] = [await ssh.login(), await ssh.login()];
  const rekey = () => (restless._protocol.rekey(), reaches(restless, "handshake"));
  for (let count = 0; count < 30; count++) assert.equal(await rekey(), true);
  assert.equal(await output(restless, "name"), "ada\n");
  assert.equal(await rekey() && await rekey(), false);
  await ssh.dropped("changed its keys too often");
  assert.equal(await output(player, "name"), "ada2\n");
});

Deno.test("one connection starts commands no faster than an address may connect", async () => {
  const clock = new ManualClock();
  await using ssh = await openSsh({ clock, commandLine: () => Promise.resolve(0) });
  const [player, hasty] = [await ssh.login(), await ssh.login()];
  for (let count = 0; count < 120; count++) await output(hasty, "");
  await assert.rejects(output(hasty, ""), /Channel open failure/);
  await ssh.dropped("starts them too often");
  await output(player, "");
  clock.pass(500);
  await output(hasty, "");
  ssh.host.limits.perAddress = 0;
  await output(hasty, "");
});

Deno.test("a thousand sockets beyond the players may log in, and the next is told why not", async () => {
  await using ssh = await openSsh({ limits: { players: 2, perAddress: 0 } });
  const player = await ssh.login();
  const leaves = Array.from({ length: 1001 }, () => ssh.host.connect("127.0.0.1"));
  await assert.rejects(ssh.login(), /is full \(the limit is 2 players\)/);
  assert.equal(await output(player, "name"), "ada\n");
  leaves[0](), leaves[0]();
  await ssh.login();
  assert.throws(() => ssh.host.connect("127.0.0.1"), /is full/);
  ssh.host.limits.players = 0;
  ssh.host.connect("127.0.0.1");
});

Deno.test("a client that never ends a key exchange cannot make frames pile up", async () => {
  await using ssh = await openSsh({
    async commandLine({ connection }) {
      while (!connection.cut) await connection.write(new Uint8Array(1)).then(() => sleep(0));
      return 0;
    },
  });
  const client = await ssh.login();
  await request(client, "exec", "");
  client._sock.pause();
  client._protocol.rekey();
  await ssh.dropped("does not read its answers");
});

soakTest("a client that answers nothing is disconnected, and one that answers is not", async () => {
  const { Server } = ssh2;
  const interval = Server.KEEPALIVE_CLIENT_INTERVAL;
  assert.equal(interval * (Server.KEEPALIVE_CLIENT_COUNT_MAX + 1), 60_000);
  Server.KEEPALIVE_CLIENT_INTERVAL = 250;
  using _restore = { [Symbol.dispose]: () => Server.KEEPALIVE_CLIENT_INTERVAL = interval };
  await using ssh = await openSsh();
  const [player, dead] = [await ssh.login(), await ssh.login()];
  for (const client of [player, dead]) await startPegs(client);
  dead._sock.pause();
  await until("the visit to end", () => ssh.host.events.some(({ event }) => event === "disconnected"));
  assert.equal(await output(player, "name"), "ada\n");
});
