import assert from "node:assert/strict";
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { finish } from "../../../core/base/work/work.ts";
import { replayRun } from "../../../core/engine/run/replay.ts";
import { PlayScreen } from "../../../core/screens/play/play.ts";
import { splitCommand } from "../../../core/server/split_command.ts";
import { parseRun } from "../../../core/store/run_reader.ts";
import { assertSane } from "../../e2e/sane_terminal.ts";
import { scratchFolder } from "../../support/cli.ts";
import { scratchFile } from "../cli/support.ts";
import { openHost } from "./arcade.ts";

const TRIANGLE = "peg-solitaire triangle --plain";

async function refused(host, person, command, code, pattern) {
  const { stderr, ...rest } = await host.run(person, command);
  assert.deepEqual(rest, { code, stdout: "" }, `${command}: ${stderr}`);
  assert.match(stderr, /^ttycade: \P{Cc}+\n$/u);
  assert.match(stderr, pattern);
}

Deno.test("a command is split as a shell would, and nothing in it is expanded", () => {
  assert.deepEqual(splitCommand(` name  'Ada L' "a \\"b\\"" c\\ d '' $HOME;* `), [
    "name",
    "Ada L",
    'a "b"',
    "c d",
    "",
    "$HOME;*",
  ]);
  assert.throws(() => splitCommand("name O'Neil"), /quote ' is not closed/);
  assert.throws(() => splitCommand("x".repeat(2049)), /too long: the limit is 2048/);
});

Deno.test("a remote player can name no command, file or URL of the host", async () => {
  await using host = await openHost();
  const file = scratchFile("board.ts", "oo.o.\n");
  const local = "plugin config doctor serve admin verify simulate analyze tournament bot completions sh";
  for (const word of local.split(" ").flatMap((word) => [word, `builtin:${word}`])) {
    await refused(host, "ada", `${word} list`, 2, /There is no game or command/);
  }
  await refused(host, "ada", `peg --plain --board ${file}`, 2, /Files cannot be read here/);
  for (const address of [file, "http://127.0.0.1:1/"]) {
    await refused(host, "ada", `zombie-dice --plain --bot ${address}`, 2, /file|URL/);
    await refused(host, "ada", `zombie-dice --plain --players you,${address}`, 2, /file|URL/);
    await refused(host, "ada", `resume --bot ${address}`, 2, /no flag --bot/);
    await refused(host, "ada", `replay ${address}`, 2, /There is no run/);
    await refused(host, "ada", `export ${address}`, 2, /There is no run/);
  }
  await refused(host, "ada", `export last -o ${file}.jsonl`, 2, /no flag -o/);
  assert.doesNotMatch((await host.run("ada", "help peg")).stdout, /--board/);
});

Deno.test("a damaged plugin shows a player none of the host's paths", async () => {
  const home = scratchFolder();
  Deno.mkdirSync(`${home}/plugins/installed`, { recursive: true });
  Deno.writeTextFileSync(`${home}/plugins/installed/broken.json`, "{");
  await using host = await openHost({ home });
  assert.equal((await host.run("ada", "list")).stderr, "");
  await refused(
    host,
    "ada",
    "broken",
    1,
    /^ttycade: The game broken cannot be played here: tell the operator/,
  );
});

Deno.test("hints are the commands that a remote player would type", async () => {
  await using host = await openHost();
  const played = await host.run("ada", TRIANGLE, "a3-a1\n");
  assert.match(played.stdout, /To go on: ssh -t -p 2222 arcade.test resume\n/);
  assert.match((await host.run(undefined, TRIANGLE, "a3-a1\n")).stdout, /A guest cannot come back/);
  await refused(
    host,
    "ada",
    "qqq",
    2,
    /run "ssh -p 2222 arcade.test list" or "ssh -p 2222 arcade.test help"/,
  );
  await refused(host, "ada", "snake", 1, /There is no terminal: use ssh -t/);
  for (const command of ["help", "help resume", "help snake", "help replay"]) {
    assert.doesNotMatch((await host.run("ada", command)).stdout, /ttycade(?! developers)[ "\n]/);
  }
  assert.equal((await host.json("ada", "runs"))[0].path, null);
});

Deno.test("seeds have 128 bits, and the daily one is the host's secret, yet verifies", async () => {
  const home = scratchFolder();
  let daily;
  {
    await using host = await openHost({ home });
    for (const command of ["peg --plain --daily", "peg --plain"]) {
      const [, jump] = /^Jumps: (\w\d-\w\d)/m.exec((await host.run("ada", command)).stdout);
      await host.run("ada", command, `${jump}\n`);
    }
    const [plain, today] = await host.json("ada", "runs");
    assert.match(
      parseRun((await host.run("ada", `export ${plain.id}`)).stdout, "").header.seed,
      /^[\da-f]{32}$/,
    );
    await refused(host, "bob", "peg --plain --daily --bot solver", 2, /would give today's daily game away/);
    await refused(host, "ada", `export ${today.id}`, 1, /daily game, and stays secret/);

    const { lines } = await host.store.db.first("SELECT lines FROM run_parts WHERE run = ?", today.id);
    const run = parseRun(lines, "");
    daily = [today.daily, run.header.seed];
    assert.match(run.header.seed, new RegExp(`^daily-${today.daily}-[\\da-f]{32}$`));
    const game = await builtinGame("peg-solitaire").load();
    assert.equal(finish(replayRun(game, run)).moves, 1);
    const misdated = { ...run, header: { ...run.header, daily: "2001-01-01" } };
    assert.throws(() => finish(replayRun(game, misdated)), /its seed is not that day's/);
  }
  await using again = await openHost({ home });
  await using other = await openHost();
  assert.equal(again.arcade.seeds.daily(daily[0]), daily[1]);
  assert.notEqual(other.arcade.seeds.daily(daily[0]), daily[1]);
  assert.notEqual(again.arcade.seeds.daily("2001-01-01").slice(-32), daily[1].slice(-32));
});

Deno.test("a name is changed, and a code links another key, once", async () => {
  await using host = await openHost();
  assert.equal((await host.run("ada", "name 'Ada\x1b[31m L'")).stdout, "You are now Ada[31m L.\n");
  await refused(host, "bob", "name 'ada[31m l'", 2, /too like|taken/);
  const { code } = await host.json("ada", "link");
  await refused(host, undefined, `link ${code}`, 1, /guest/);
  assert.deepEqual(await host.json("laptop", `link ${code}`), { name: "Ada[31m L" });
  assert.deepEqual(await host.json("laptop", "name"), { name: "Ada[31m L", guest: false });
  await refused(host, "bob", `link ${code}`, 1, /wrong, used or too old/);
});

Deno.test("the settings make a link code and take one", async () => {
  await using host = await openHost();
  const [first, second] = ["ada", "phone"].map((person) => host.open(person, ""));
  for (const terminal of [first, second]) {
    await terminal.sees("Settings");
    terminal.send("\x1b[F", "enter");
    await terminal.sees("Make a link code");
  }
  first.send("down", "enter");
  await first.sees("Your link code");
  second.send("down", "down", "enter", /\w{4}-\w{4}-\w{2}/.exec(first.text)[0], "enter");
  assert.equal(await second.exit, 0);
  await second.sees("Connect again to play as ada.");
});

for (const [kind, flag, shown] of [["a screen", "", "13 pegs"], ["line mode", "--plain", "13 pegs left"]]) {
  Deno.test(`a new connection takes a run from a dead one in ${kind}`, async () => {
    await using host = await openHost();
    await host.run("ada", TRIANGLE, "a3-a1\n");
    await host.run("ada", "zombie-dice --plain", "\n");
    await host.run("ada", "resume peg --plain", "c3-a3\nundo\n");
    const dead = host.open("ada", `resume ${flag}`);
    await dead.sees(shown);
    dead.stall();
    await refused(host, "eve", `resume ${(await host.json("ada", "runs"))[0].id}`, 2, /no game or run/);
    assert.match((await host.run("ada", "resume --plain", "c3-a3\n")).stdout, /13 pegs left[^]*12 pegs left/);
    dead.unstall();
    assert.equal(await dead.exit, 1);
    await dead.sees("resumed in another window");
  });
}

Deno.test("a crash ends one session, and its details go to the log alone", async () => {
  await using host = await openHost();
  const [unlucky, other] = ["ada", "bob"].map((person) => host.open(person, "peg"));
  await Promise.all([unlucky.sees("32 pegs"), other.sees("32 pegs")]);
  const { wakeTime } = PlayScreen.prototype;
  PlayScreen.prototype.wakeTime = function () {
    if (this.session.player.settings.name === "ada") throw new Error("/secret/path");
    return wakeTime.call(this);
  };
  try {
    unlucky.send("w");
    assert.equal(await unlucky.exit, 1);
  } finally {
    PlayScreen.prototype.wakeTime = wakeTime;
  }
  await unlucky.sees("It crashed");
  assertSane(unlucky);
  assert.doesNotMatch(unlucky.output, /secret/);
  assert.match(host.events.find(({ event }) => event === "crash").error, /secret/);
  other.send("ww s");
  await other.sees("31 pegs");
});

Deno.test("taking over an unfinished run marks it, as the copy shows what is coming", async () => {
  await using host = await openHost();
  await host.run("ada", "peg --plain", "d2-d4\n");
  const marks = async () => (await host.json("ada", "runs")).at(-1).marks;
  const terminal = host.open("ada", "replay last");
  await terminal.sees("Take over");
  assert.deepEqual(await marks(), []);
  terminal.type("t");
  await terminal.seesNo("Take over");
  terminal.type("\x03");
  await terminal.exit;
  assert.deepEqual(await marks(), ["seed"]);
});

Deno.test("a name with a space needs no second pair of quotes", async () => {
  await using host = await openHost();
  assert.equal((await host.json("ada", "name Ada L")).name, "Ada L");
  assert.equal((await host.json("ada", "name")).name, "Ada L");
});
