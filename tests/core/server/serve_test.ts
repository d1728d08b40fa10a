// What `ttycade serve` adds to a host: its flags and its log.
import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { serveFlags } from "../../../core/cli/serve/flags.ts";
import { LogLines } from "../../../core/cli/serve/log_lines.ts";
import { ttycade } from "../../support/cli.ts";
import { startHost, until } from "../../support/host.ts";
import { soakTest } from "../../support/soak.ts";
import { homeWithPlugin } from "../cli/support.ts";
import { rawConnection, request, startSite, visit } from "./web/site.ts";

Deno.test("each flag sets its own limit, and --advertise takes a name or an address", () => {
  const names = ["players", "per-address", "idle", "login", "tables", "spectators", "turn"];
  const flags = Object.fromEntries(names.map((name, index) => [`max-${name}`, String(index)]));
  assert.deepEqual(serveFlags({ flags }).limits, {
    players: 0,
    perAddress: 1,
    idleSeconds: 2,
    loginSeconds: 3,
    tables: 4,
    spectators: 5,
    turnSeconds: 6,
  });
  for (const [advertise, hostname] of [["arcade.test:443", "arcade.test"], ["[::1]:443", "::1"]]) {
    assert.deepEqual(serveFlags({ flags: { advertise } }).advertise, { hostname, port: 443 });
  }
  assert.throws(() => serveFlags({ flags: { advertise: "arcade.test:8080" } }), /a port of its own/);
  assert.throws(() => serveFlags({ flags: { lease: "0" } }), /from 1 to 600/);
});

Deno.test("--max-stored, --http-address and --max-players reach the host", async () => {
  await using site = await startSite([
    "--max-stored",
    "3",
    "--http-address",
    "arcade.test:443",
    "--max-players",
    "2",
  ]);
  const { cookie } = await request(site, "POST /cookie");
  using opener = await visit(site, ["open", "liars-dice", "--plain"], { cookie });
  await opener.sees("https://arcade.test/join/");

  const db = new DatabaseSync(`${site.home}/arcade.sqlite`);
  db.exec(`PRAGMA busy_timeout = 30000; UPDATE accounts SET stored_bytes = ${3 << 20}`);
  db.close();
  using hoarder = await visit(site, ["open", "liars-dice"], { cookie });
  await hoarder.sees("limit of 3 MiB");
  await hoarder.sees('"exit"');

  using player = await visit(site, ["peg-solitaire"]);
  await player.sees("pegs left");
  using late = await visit(site, ["peg-solitaire"]);
  await late.sees("the limit is 2 players");
  player.type("?");
  await player.sees("Restart");
});

soakTest("a host follows the plugins that are added and removed while it runs", async () => {
  await using site = await startSite(["--max-per-address", "0"]);
  async function listed() {
    using socket = await visit(site, ["list", "--json"]);
    await socket.sees('"exit"');
    return /"counter".*?"version": "(.*?)"/s.exec(socket.bytes.toString())?.[1];
  }
  assert.equal(await listed(), undefined);
  await homeWithPlugin({ version: "1.0.0" }, site.home);
  await until("the plugin", async () => await listed() === "1.0.0");
  using player = await visit(site, ["counter"]);
  await player.sees("Total 0");
  await ttycade(["plugin", "remove", "counter"], site);
  await until("its removal", async () => await listed() === undefined);
});

soakTest("--max-idle and --max-login reach the host", async () => {
  await using host = await startHost(["--max-idle", "1", "--max-login", "3"]);
  using silent = rawConnection({ ports: { http: host.ports.ssh } });
  const site = { ports: host.ports, origin: `http://127.0.0.1:${host.ports.http}` };
  const began = Date.now();
  using idle = await visit(site, ["peg-solitaire"]);
  await idle.sees("You were idle for 1 second");
  await until("the cut", () => silent.closed);
  assert.ok(Date.now() - began < 50_000, "It took about as long as the default.");
});

Deno.test("a log that nobody reads keeps a megabyte, and goes on once it is read", async () => {
  const reader = Promise.withResolvers();
  const events = [];
  const lines = new LogLines(true, async (bytes) => {
    await reader.promise;
    events.push(JSON.parse(new TextDecoder().decode(bytes)).event);
  });
  lines.begin();
  for (let count = 0; count < 100; count++) lines.log("early", { text: "x".repeat(1 << 16) });
  reader.resolve();
  await lines.written;
  lines.log("late", {});
  await lines.written;
  assert.deepEqual(events, [...Array(16).fill("early"), "late"]);
});

soakTest("a host whose log nobody reads goes on, and stops when it is told to", async () => {
  await using site = await startSite(["--max-per-address", "0"]);
  site.unread = true;
  const { cookie } = await request(site, "POST /cookie");
  const VISITS = 600;
  for (let count = 0; count < VISITS; count++) {
    using socket = await visit(site, ["\u200b".repeat(40)], { cookie });
    await socket.sees('"exit"');
  }
  using player = await visit(site, ["peg-solitaire"]);
  await player.sees("pegs left");
  let code;
  site.stop("SIGTERM").then((it) => code = it);
  await until("the host to stop", () => code !== undefined);
  assert.equal(code, 0);
  assert.ok(site.events.length < 2 * VISITS, "The pipe never filled.");
});
