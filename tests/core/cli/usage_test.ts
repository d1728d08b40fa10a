import assert from "node:assert/strict";
import { ACTIONS } from "../../../core/cli/actions.ts";
import { COMMAND_TABLE, LAUNCHER } from "../../../core/cli/command_table.ts";
import { ttycade, ttycadeJson } from "../../support/cli.ts";
import { fails, succeeds } from "./support.ts";

Deno.test("every command has its code", () => {
  assert.deepEqual(Object.keys(ACTIONS).sort(), [LAUNCHER, ...COMMAND_TABLE].map(({ name }) => name).sort());
});

Deno.test("the version is one line", async () => {
  for (const flag of ["--version", "-v"]) assert.match(await succeeds(flag), /^ttycade \d+\.\d+\.\d+\n$/);
});

Deno.test("help lists every command, and each has its own with every flag, within 80 columns", async () => {
  const overview = await succeeds("--help");
  assert.equal(await succeeds("help"), overview);
  assert.doesNotMatch(overview, /.{81}/);
  for (const { name, flags = {} } of COMMAND_TABLE) {
    assert.ok(overview.includes(`\n  ${name} `), name);
    const help = await succeeds(`${name} --help`);
    assert.ok(help.startsWith(`Usage: ttycade ${name}`), help);
    assert.doesNotMatch(help, /.{81}/);
    for (const flag of Object.keys(flags)) assert.match(help, new RegExp(`--(\\[no-\\])?${flag} `));
  }
});

Deno.test("a game's help has its options with their ranges, its bots and its keys", async () => {
  const help = await succeeds("polarity -h");
  assert.equal(await succeeds("help polarity"), help);
  assert.match(
    help.replace(/\s+/g, " "),
    /--speed N .*from 0\.1 to 100\. Default: 5\..*Bots: chainer.* random Makes.*Keys:.*Flip/,
  );
});

Deno.test("an ambiguous prefix lists only its matches", async () => {
  for (
    const [command, matches] of [
      ["p", "could be polarity or peg-solitaire:"],
      ["res", "did you mean resume or restore?"],
      ["re", "did you mean resume, restore or replay?"],
      ["peg f", "did you mean french or fireplace?"],
      ["peg --layout D", "did you mean diamond or double-arrow?"],
      ["zombie-dice --bot g", "did you mean gambler or greedy?"],
      ["snake --theme h", "did you mean high-contrast?"],
      ["simulate snake --ga 1", "did you mean --games?"],
    ]
  ) await fails(2, command, new RegExp(RegExp.escape(matches)));
});

Deno.test("a mistyped word exits 2 with the nearest match", async () => {
  for (
    const [command, match] of [
      ["snak3", "snake"],
      ["socres", "scores"],
      ["snek", "snake"],
      ["minesweeper", "mines"],
      ["settings", "config"],
      ["play polarty", "polarity"],
      ["runs snaek", "snake"],
      ["plugin chekc x", "check"],
      ["snake --wals wrap", "--walls"],
      ["list --jsno", "--json"],
      ["snake --pace fsat", "fast"],
      ["snake --bot prefect", "perfect"],
      ["snake --theme ligth", "light"],
      ["peg-solitaire englsh", "english"],
      ["plugin new x --template turn", "turns"],
      ["completions bsah", "bash"],
    ]
  ) await fails(2, command, new RegExp(`did you mean ${match}\\?`));
});

Deno.test("a value out of range exits 2 with the range", async () => {
  for (
    const [command, range] of [
      ["snake --size 2x2", /4x4 to 200x100/],
      ["snake --size 201x10", /4x4 to 200x100/],
      ["snake --pace 7", /slow, normal, fast or original/],
      ["polarity --speed 999", /0\.1 to 100/],
      ["polarity --speed NaN", /0\.1 to 100/],
      ["peg-solitaire random --pegs 31", /2 to 30/],
      ["zombie-dice --players a,b,c,d,e,f,g,h,i", /1 to 8/],
      ["simulate snake --bot perfect --games 0", /1 to 10,?000,?000/],
      ["simulate snake --bot perfect --max-ticks 1.5", /1 to 100,?000,?000/],
      [`snake --seed ${"x".repeat(101)}`, /1 to 100 printable/],
    ]
  ) await fails(2, command, range);
});

Deno.test("other wrong usage exits 2 and says what to do", async () => {
  for (
    const [command, advice] of [
      ["p", /polarity or peg-solitaire/],
      ["qqqqqqqq", /ttycade list/],
      ["play", /needs GAME/],
      ["verify", /^ttycade: verify needs RUN.*"last"/],
      ["join K7QM", /ssh -t .*HOST join/],
      ["liars-dice --players 3", /not counted: give names or bots, as in you,/],
      ["plugin", /needs a command: use new, /],
      ["list snake", /does not take "snake"/],
      ["snake --pace", /--pace needs a value/],
      ["snake --pace slow --pace fast", /given twice/],
      ["peg-solitaire french --layout german", /given twice/],
      ["peg-solitaire --pegs 5", /only with --layout random/],
      ["snake --plain", /no line mode/],
      ["snake --daily --seed 1", /leave out --seed/],
      ["snake --daily --pace fast", /leave out --pace/],
      ["simulate snake", /needs --bot NAME: use perfect or random/],
      ["simulate snake --bot perfect --against random", /leave out --against/],
      ["analyze snake -", /use peg-solitaire, zombie-dice.* or \S+\./],
      ["replay nothing", /ttycade runs/],
      ["resume qqqqqqqq", /no game or run/],
    ]
  ) await fails(2, command, advice);
});

Deno.test("a failure exits 1 and names the cause", async () => {
  for (
    const [command, cause] of [
      ["resume", /no unfinished run: start one/],
      ["resume snake", /no unfinished run of snake/],
      ["verify last", /no runs yet/],
      ["replay gone.jsonl", /gone\.jsonl .*does not exist/],
      ["verify .", /is a folder/],
      ["analyze peg-solitaire gone.txt", /gone\.txt.*does not exist/],
      ["peg-solitaire --board gone.txt", /gone\.txt.*does not exist/],
      ["plugin add gone", /no folder or file "gone"/],
      ["plugin dev gone", /has no plugin\.json/],
      ["plugin pack gone", /gone/],
    ]
  ) await fails(1, command, cause);
});

Deno.test("control codes in a wrong word are not echoed", async () => {
  const word = "x\x1b]0;title\x07\x9b2J\nmore";
  for (const words of [[word], ["snake", "--pace", word], ["snake", `--${word}`], ["config", word]]) {
    await fails(2, words, /title/);
  }
});

Deno.test("the password of a database is not echoed, wherever its URL was typed", async () => {
  await fails(2, "postgres://me:s3@cret@db/arcade", /"postgres:\/\/\.\.\.db\/arcade"/);
  await fails(2, "runs postgresql://db/arcade?password=s3cret", /"postgresql:\/\/\.\.\."/);
});

Deno.test("a game answers to a prefix of its id or name, in any case, with flags on either side", async () => {
  const simulate = (words) => ttycadeJson([...words.split(" "), "--games", "1"]);
  const expected = await simulate("simulate polarity --bot chainer --size 8x6 --turns steady");
  for (
    const words of [
      "SIMULATE Pol --bot CHAINER --size 8X6 --turns Steady",
      "simulate --bot chainer --size=8x6 --turns steady ikaruga",
      "--turns steady --bot chainer simulate --size 8x6 polarity",
    ]
  ) assert.deepEqual(await simulate(words), expected);
  for (const words of ["--plain PEG Triangle", "play --layout triangle peg --plain"]) {
    assert.match(await succeeds(words), /^Triangle board/);
  }
});

Deno.test("a game is offered only the flags that it has a use for", async () => {
  const offered = async (...command) =>
    (await succeeds(command)).match(/--(builtin:)?(plain|ghost|level)\b(?= {2}| \S+ {2}|\n)/g);
  assert.deepEqual(await offered("polarity", "--help"), ["--ghost"]);
  assert.deepEqual(await offered("zombie-dice", "--help"), ["--level", "--plain"]);
  assert.deepEqual(await offered("completions", "bash", "--line=ttycade polarity --"), ["--ghost"]);
});

Deno.test("a number in place of the seats is a name, with a warning", async () => {
  const { code, stderr } = await ttycade(["zombie-dice", "--players", "2", "--plain"]);
  assert.equal(code, 0);
  assert.match(stderr, /You play alone\. Seats are listed, not counted/);
});
