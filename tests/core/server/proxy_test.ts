import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { connect } from "node:net";
import fc from "fast-check";
import ssh2 from "ssh2";
import { Failure } from "../../../core/base/errors.ts";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { parseProxyHeader } from "../../../core/server/proxy/header.ts";
import { HEADER_TIME, NEARBY, Proxies } from "../../../core/server/proxy/proxies.ts";
import { listenSsh } from "../../../core/server/ssh/server.ts";
import { listenWeb } from "../../../core/server/web/server.ts";
import { until } from "../../support/host.ts";
import { soakTest } from "../../support/soak.ts";
import { openHost } from "./arcade.ts";
import { rawConnection, visit } from "./web/site.ts";

const text = (address) => Buffer.from(`PROXY TCP4 ${address} 192.0.2.200 50000 22\r\n`);

function binary(command, protocol, hex, length = hex.length / 2) {
  const size = length.toString(16).padStart(4, "0");
  return Buffer.from(`0d0a0d0a000d0a515549540a${command}${protocol}${size}${hex}`, "hex");
}

const IPV4 = "c0000207c00002c8c3500016";
const IPV6 = `20010db8${"0".repeat(22)}07${"0".repeat(31)}1c3500016`;
const HEADERS = [
  [text("192.0.2.7"), "192.0.2.7"],
  [Buffer.from("PROXY TCP6 2001:db8::7 ::1 0 65535\r\n"), "2001:db8::7"],
  [Buffer.from("PROXY UNKNOWN\r\n")],
  [Buffer.from(`PROXY UNKNOWN ${"f".repeat(91)}\r\n`)],
  [binary("21", "11", IPV4), "192.0.2.7"],
  [binary("21", "11", `${IPV4}0400020000`), "192.0.2.7"],
  [binary("21", "21", IPV6), "2001:db8::7"],
  [binary("20", "00", "")],
  [binary("20", "11", IPV4)],
  [binary("21", "31", "00".repeat(216))],
];

Deno.test("a PROXY header gives its client's address once it is whole, and takes no more than itself", () => {
  for (const [header, address] of HEADERS) {
    for (let end = 1; end < header.length; end++) {
      assert.equal(parseProxyHeader(header.subarray(0, end)), undefined);
    }
    const parsed = parseProxyHeader(Buffer.concat([header, Buffer.from("SSH-2.0-x\r\n")]));
    assert.deepEqual([parsed.length, parsed.address], [header.length, address]);
  }
  for (const start of ["S", "GET /", "PO", "PROPFIND", "proxy TCP4"]) {
    assert.deepEqual(parseProxyHeader(Buffer.from(start)), { length: 0 });
  }
});

Deno.test("a header that is malformed or too long is refused, and no damage makes an address of text", () => {
  const lines = [
    "TCP4 192.0.2.7 192.0.2.8 1",
    "TCP4 192.0.2.7 192.0.2.8 1 2 3",
    "TCP4 192.0.2.7 192.0.2.8 1 65536",
    "TCP4 192.0.2.7 192.0.2.8 01 2",
    "TCP4 192.0.2.07 192.0.2.8 1 2",
    "TCP4 ::1 ::1 1 2",
    "TCP6 fe80::1%eth0 ::1 1 2",
    "TCP0 \x1b[2J name 1 2",
    `UNKNOWN ${"f".repeat(92)}`,
  ];
  const others = [["11", "11", IPV4], ["22", "11", IPV4], ["21", "41", IPV4], ["21", "13", IPV4], [
    "21",
    "21",
    IPV4,
  ], ["21", "11", "", 4081]];
  for (
    const bytes of [
      ...lines.map((line) => Buffer.from(`PROXY ${line}\r\n`)),
      ...others.map((each) => binary(...each)),
    ]
  ) {
    assert.throws(() => parseProxyHeader(bytes), /malformed|over 4096/, JSON.stringify(String(bytes)));
  }
  fc.assert(
    fc.property(fc.constantFrom(...HEADERS), fc.nat(), fc.nat(255), ([header], at, byte) => {
      const damaged = Buffer.from(header);
      damaged[at % header.length] = byte;
      try {
        assert.match(parseProxyHeader(damaged)?.address ?? "", /^[\da-f.:]*$/i);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("proxies are believed from private networks, or from those that are listed", () => {
  const nearby = ["127.0.0.1", "::1", "::ffff:10.1.2.3", "172.31.0.1", "192.168.0.9", "fd00::1"];
  const far = ["192.0.2.1", "::ffff:192.0.2.1", "172.32.0.1", "2001:db8::1", "fe80::1%eth0"];
  const among = (list) => [...nearby, ...far].filter((address) => new Proxies(list).has(address));
  assert.deepEqual(among(NEARBY), nearby);
  assert.deepEqual(among("192.0.2.1, 2001:db8::/32"), ["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1"]);
  for (const list of ["", "lb.example.org", "10.0.0.0/33", "10.0.0.1,", "::/129", "10.0.0.0/"]) {
    assert.throws(() => new Proxies(list), /--proxies cannot hold/);
  }
});

async function openPorts(list, options) {
  const host = await openHost(options);
  const proxies = list && new Proxies(list);
  const [ssh, web] = [
    await listenSsh(host, "127.0.0.1", 0, proxies),
    listenWeb(host, "127.0.0.1", 0, proxies),
  ];
  const site = { ports: { http: web.port }, origin: `http://127.0.0.1:${web.port}` };
  const clients = [];
  const keep = (client) => (clients.push(client), client);
  return {
    host,
    raw: (port) => keep(rawConnection({ ports: { http: { ssh, web }[port].port } })),
    /** The addresses in the log's events of one kind. */
    logged: (kind) => host.events.filter(({ event }) => event === kind).map(({ address }) => address),
    /** Settles once a game is open, or the client has been turned away. */
    async ssh(header) {
      const sock = connect(ssh.port, "127.0.0.1").on("error", () => {});
      keep({ [Symbol.dispose]: () => sock.destroy() });
      await once(sock, "connect");
      if (header) sock.write(header);
      const client = new ssh2.Client();
      await new Promise((resolve) =>
        client.on("error", resolve).on("close", resolve).on(
          "ready",
          () => client.exec("snake", { pty: true }, (_, channel) => channel.once("data", resolve)),
        )
          .connect({ sock, username: "ada", tryKeyboard: true })
      );
    },
    async web(header, headers) {
      const socket = keep(await visit({ ...site, header }, ["snake"], headers));
      await until("an answer", () => socket.status !== 101 || /Quit|Too many/.test(socket.bytes));
    },
    async [Symbol.asyncDispose]() {
      for (const client of clients) client[Symbol.dispose]();
      await Promise.all([host[Symbol.asyncDispose](), ssh.close(), web.close()]);
    },
  };
}

for (const port of ["ssh", "web"]) {
  Deno.test(`${port}: behind a proxy, limits and the log see each client's own address`, async () => {
    await using ports = await openPorts(NEARBY, { limits: { perAddress: 1 } });
    for (const header of [text("192.0.2.7"), binary("21", "21", IPV6), binary("21", "11", IPV4), undefined]) {
      // What a client says of itself inside its own connection counts for nothing.
      await ports[port](header, header && { "x-forwarded-for": "192.0.2.99" });
    }
    assert.deepEqual(ports.logged("connected"), ["192.0.2.7", "2001:db8::7", "127.0.0.1"]);
    assert.deepEqual(ports.logged("refused"), ["192.0.2.7"]);

    const raw = ports.raw(port);
    raw.socket.write("PROXY TCP4 nonsense\r\n");
    await until("the refusal", () => raw.closed);
    assert.match(ports.host.events.at(-1).reason, /PROXY header is malformed/);
  });

  Deno.test(`${port}: nobody but a proxy is believed`, async () => {
    for (const list of [undefined, "192.0.2.200"]) {
      await using ports = await openPorts(list);
      await ports[port](text("192.0.2.7"));
      await ports[port](undefined, { "x-forwarded-for": "192.0.2.7" });
      assert.deepEqual([...new Set(ports.logged("connected"))], ["127.0.0.1"]);
    }
  });
}

Deno.test("ssh: a header has five seconds, and a client that waits for the host is greeted then", async () => {
  const clock = new ManualClock();
  await using ports = await openPorts(NEARBY, { clock });
  const [slow, silent] = [ports.raw("ssh"), ports.raw("ssh")];
  await new Promise((resolve) => slow.socket.write("PROXY TCP4 192", resolve));
  const split = ports.raw("ssh");
  for (const byte of text("192.0.2.7")) {
    await new Promise((resolve) => split.socket.write(Buffer.of(byte), resolve));
  }
  await until("the greeting", () => split.bytes.includes("SSH-2.0"));
  assert.deepEqual([slow.closed, silent.bytes.length], [false, 0]);
  clock.pass(HEADER_TIME);
  await until("the deadline", () => slow.closed && silent.bytes.includes("SSH-2.0"));
  assert.match(ports.host.events.at(-1).reason, /never finished/);
});

soakTest("web: a header that has begun has five seconds", async () => {
  await using ports = await openPorts(NEARBY, { limits: { loginSeconds: 0 } });
  const [slow, silent] = [ports.raw("web"), ports.raw("web")];
  slow.socket.write("PROXY TCP4 192");
  await until("the deadline", () => slow.closed);
  assert.equal(silent.closed, false);
});
