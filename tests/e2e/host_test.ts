// `ttycade serve` as its own process, with the real OpenSSH client.
import assert from "node:assert/strict";
import { assertPrintable, fails, scratchFile, succeeds } from "../core/cli/support.ts";
import { scratchFolder } from "../support/cli.ts";
import { lacksSsh, newPerson, startHost, until } from "../support/host.ts";
import { launch } from "../support/pty.ts";
import { SOAK, soakTest } from "../support/soak.ts";
import { assertSane } from "./sane_terminal.ts";

const ignore = lacksSsh();

Deno.test("a player is cut off, resumes and exports; another sees only the score", { ignore }, async () => {
  await using host = await startHost();
  const [ada, bob] = [newPerson("ada"), newPerson("bob", "ecdsa")];
  {
    await using cut = host.open(ada, "peg-solitaire");
    await cut.sees("32 pegs");
    cut.send("ww s");
    await cut.sees("31 pegs");
  }
  await using back = host.open(ada, "resume");
  await back.sees("31 pegs");
  await back.until("the menu to close", () => !/Resume|Paused/i.test(back.text) || void back.send("enter"));
  back.send("q");
  assert.equal(await back.ended(), 0);
  assertSane(back);
  assert.match(back.text, new RegExp(`To go on: ssh -t -p ${host.ports.ssh} 127.0.0.1 resume`));

  const [{ id, moves }] = await host.json(ada, "runs");
  assert.equal(moves, 1);
  for (const [command, code] of [["resume", 2], ["replay", 1], ["export", 1]]) {
    const { stderr, ...rest } = await host.run(bob, `${command} ${id}`);
    assert.deepEqual(rest, { code, stdout: "" });
    assert.match(stderr, /^ttycade: (There is no game or run|Run \w+ is another player's)/);
  }

  const exported = await host.run(ada, `export ${id}`);
  assert.match(await succeeds(["verify", scratchFile("run.jsonl", exported.stdout)]), /^Verified. Moves 1,/);

  await using lines = host.open(ada, "peg random --pegs 2 --plain");
  await lines.sees("2 pegs left");
  lines.send("moves", "enter");
  await lines.sees("Choose ");
  lines.send(/Choose (\w+-\w+)/.exec(lines.text)[1], "enter");
  await lines.until("the end", () => lines.exit || /1 peg left/.test(lines.text));
  lines.send("enter");
  assert.equal(await lines.ended(), 0);
  assert.deepEqual((await host.json(bob, "scores")).map(({ player }) => player), ["ada"]);
  assert.deepEqual(await host.json(bob, "runs"), []);

  // A guest is asked nothing, and a name is only ever text.
  assert.deepEqual(await host.json({ name: "ada" }, "name"), { name: "Guest", guest: true });
  await host.run(bob, "name 'b\u202eo\x1b[2J\"b'", { sshOptions: ["-C"] });
  await until("the log", () => host.events.some(({ player }) => player === 'bo[2J"b'));
  assertPrintable(host.stdout);
  assert.equal(host.stderr, "");
});

Deno.test("SIGTERM tells the players, restores their terminals, saves and exits", { ignore }, async () => {
  await using host = await startHost();
  const ada = newPerson("ada");
  await using rich = host.open(ada, "peg", { env: { COLORTERM: "truecolor" } });
  await using poor = host.open({ name: "bob" }, "", { columns: 50, env: { NO_COLOR: "1", LANG: "C" } });
  await Promise.all([rich.sees("32 pegs"), poor.sees("Quit")]);
  rich.send("ww s");
  await rich.sees("31 pegs");
  poor.resize(120, 40);
  await poor.until("the footer to move", () => poor.lines[39].includes("Quit"));
  assert.match(rich.output, /[34]8;2;/);
  assert.doesNotMatch(poor.output, /[34]8;[25];|\P{ASCII}/u);

  assert.equal(await host.stop("SIGTERM"), 0);
  for (const terminal of [rich, poor]) {
    assert.equal(await terminal.ended(), 143);
    assertSane(terminal);
    assert.match(terminal.text, /The arcade is shutting down/);
  }

  // The same host key, or ssh would refuse. Now only Ada may come in, and only once at a time.
  const flags = ["--allow", `${ada.key}.pub`, "--max-per-address", "1", "--http", "off"];
  await using again = await startHost(flags, { home: host.home });
  assert.equal(again.ports.http, null);
  await using back = again.open(ada, "resume --plain");
  await back.sees("31 pegs left");
  const crowded = await again.run(ada, "list");
  assert.equal(crowded.code, 255);
  assert.match(crowded.stderr, /Too many connections from your address/);
  back.send("quit", "enter");
  assert.equal(await back.ended(), 0);
  for (const stranger of [newPerson("ada"), { name: "ada" }]) {
    await until(
      "a refusal",
      async () => /Permission denied/.test((await again.run(stranger, "list")).stderr),
    );
  }
  assert.equal(await again.stop("SIGINT"), 0);
});

Deno.test("serve names what is wrong with its flags", async () => {
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  await fails(1, `serve --http off --ssh ${taken.addr.port}`, /Port \d+ is in use: name another with --ssh/);
  await fails(2, "serve --ssh 70000", /--ssh cannot be "70000": .* or off/);
  if (!SOAK) return;
  await fails(1, `serve --ssh 0 --http ${taken.addr.port}`, /Port \d+ is in use: name another with --http/);
  await fails(2, "serve --ssh off --http off", /nobody could come in/);
  await fails(2, "serve --advertise nowhere", /use HOST:PORT/);
  await fails(1, `serve --allow ${scratchFolder()}/none`, /Cannot read .*none/);
  await fails(1, `serve --allow ${scratchFile("keys", "hello\n")}`, /line 1 is not a public key/);
});

soakTest(
  "serve prints the two ways to connect, and an RSA key gets in",
  { ignore },
  async () => {
    await using term = launch(["serve", "--ssh", "0", "--http", "0", "--name", "The Club"]);
    await term.sees(/The Club is open[^]*ssh -p \d+ 127.0.0.1\n.*http:\/\/127.0.0.1:\d+\n[^]*Ctrl-C/);
    term.send("\x03");
    assert.equal(await term.ended(), 0);
    await using host = await startHost();
    assert.deepEqual(await host.json(newPerson("ada", "rsa"), "name"), { name: "ada", guest: false });
  },
);
