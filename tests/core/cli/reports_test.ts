// The field names of --json are a public interface: they may be added to, and never changed.
import assert from "node:assert/strict";
import { scratchFolder, ttycade, ttycadeJson } from "../../support/cli.ts";
import { launch } from "../../support/pty.ts";
import { fails, goldenHome, scratchFile, STORED, succeeds } from "./support.ts";

const SMALL_SNAKE = "simulate snake --bot perfect --size 6x6 --games 3";

function fieldsOf(object) {
  return Object.keys(object).join(" ");
}

Deno.test("list names the built-in games, then the installed ones", async () => {
  const home = goldenHome();
  assert.match(
    await succeeds("list", { home }),
    /^snake +Snake +Eat.*\npolarity +Ikaruga Snake .*\npeg-solitaire .*\nzombie-dice .*\narena .*\nliars-dice .*\nblocks .*\nmines .*\ncounter +Counter .*\n$/,
  );
  const games = await ttycadeJson(["list"], { home });
  assert.deepEqual(games.map(({ builtin }) => builtin), [...Array(8).fill(true), false]);
  assert.equal(fieldsOf(games[0]), "id name description version builtin bots options levels");
  assert.deepEqual([games[0].bots, games[0].options], [["perfect"], [
    "size",
    "pace",
    "walls",
    "maze",
    "food",
  ]]);
  const [plugin] = await ttycadeJson(["plugin", "list"], { home });
  assert.equal(fieldsOf(plugin), "id name version source hash");
});

Deno.test("with nothing stored, the reports say so, and give empty lists", async () => {
  for (
    const [command, text] of [["runs", /^No runs/], ["scores", /^No scores/], ["plugin list", /^No plugins/]]
  ) {
    assert.match(await succeeds(command), text);
    assert.equal(await succeeds(`${command} --json`), "[]\n");
  }
});

Deno.test("runs and scores give the same fields for a run, and scores adds its rank", async () => {
  const home = goldenHome();
  const best = {
    id: STORED.bestSnake,
    game: "snake",
    date: "2026-01-01T05:00:00.000Z",
    player: "Bo",
    table: "size 38x20, pace normal, walls solid, food inner",
    label: "Length",
    unit: null,
    revision: 1,
    level: null,
    daily: null,
    marks: [],
    finished: true,
    outcome: "lost",
    score: 14,
    stats: { Area: "1%", Steps: 258 },
    time: 30440,
    moves: 39,
    seats: [],
    path: `${home}/runs/${STORED.bestSnake}.jsonl`,
  };
  const runs = await ttycadeJson(["runs", "SNA"], { home });
  assert.deepEqual(runs.find(({ id }) => id === best.id), best);
  assert.deepEqual(runs.map(({ game }) => game), Array(8).fill("snake"));
  const { finished, outcome, score, stats } = runs.at(-1);
  assert.deepEqual([finished, outcome, score, stats], [false, null, null, {}]);
  assert.deepEqual((await ttycadeJson(["scores", "snake"], { home }))[0], { ...best, rank: 1 });
});

Deno.test("runs and scores are tables, with dates in local time", async () => {
  const options = { home: goldenHome(), env: { TZ: "Asia/Tokyo" } };
  assert.deepEqual((await succeeds("runs peg", options)).split("\n"), [
    "Run          Game           Began             Player  Result      Score  Time  Marks",
    "1map0ks832m  peg-solitaire  2026-01-01 22:00  Ada     won             1  0:13  undo,hint",
    "1map0kpxqfe  peg-solitaire  2026-01-01 10:00  Ada     unfinished         0:02  undo",
    "",
  ]);
  assert.deepEqual((await succeeds("scores snake", options)).split("\n").slice(0, 4), [
    "Snake (size 38x20, pace normal, walls solid, food inner)",
    "  #  Player  Length  Time  Area  Steps  Date        Run",
    "  1  Bo          14  0:30    1%    258  2026-01-01  1map0ks049n",
    "  2  Ada          9  0:20    1%    167  2026-01-01  1map0ks1qg2",
  ]);
});

Deno.test("a score table shows its best ten, and --json all", async () => {
  const home = goldenHome();
  for (let copy = 0; copy < 11; copy++) {
    Deno.copyFileSync(`${home}/runs/${STORED.last}.jsonl`, `${home}/runs/copy-${copy}.jsonl`);
  }
  assert.match(await succeeds("scores peg", { home }), /\n +10 +Ada .*\n +and 2 more\n$/);
  assert.equal((await ttycadeJson(["scores", "peg"], { home })).length, 12);
});

Deno.test("damaged files are each reported and left in place, and the rest still open", async () => {
  const home = goldenHome();
  const scores = await succeeds("scores", { home });
  const good = Deno.readTextFileSync(`${home}/runs/${STORED.last}.jsonl`);
  const damaged = {
    empty: "",
    garbled: good.replace("\n", "\nnonsense\n"),
    newer: good.replace('"ttycade":1', '"ttycade":99'),
    noise: "\x00\x1b[2J\x07",
  };
  for (const [id, text] of Object.entries(damaged)) Deno.writeTextFileSync(`${home}/runs/${id}.jsonl`, text);
  // The second time, the index knows of them.
  for (let time = 0; time < 2; time++) {
    const { code, stdout, stderr } = await ttycade(["scores"], { home });
    assert.deepEqual([code, stdout], [0, scores]);
    assert.match(
      stderr,
      /^.*empty.jsonl is empty.*\n.*garbled.*line 2.*\n.*newer.*format 99.*\n.*noise.*line 1.*\n$/,
    );
  }
  assert.equal((await ttycade(["verify", "last"], { home })).code, 0);
  const { code, stdout } = await ttycade(["resume", "newer", "--plain"], { home });
  assert.deepEqual([code, stdout], [1, ""]);
  const doctor = await ttycade(["doctor"], { home });
  assert.deepEqual([doctor.code, doctor.stdout.match(/^Problem: /gm).length], [1, 4]);
  for (const [id, text] of Object.entries(damaged)) {
    assert.equal(Deno.readTextFileSync(`${home}/runs/${id}.jsonl`), text);
  }
});

Deno.test("simulate reports its figures, and stores nothing", async () => {
  const home = scratchFolder();
  const report = await ttycadeJson(SMALL_SNAKE.split(" "), { home });
  assert.equal(
    fieldsOf(report),
    "game bot against seed games wins winRate margin unfinished meanScore meanTicks meanMoves misses opponentMisses",
  );
  assert.deepEqual([report.games, report.wins, report.meanScore, report.against], [3, 3, 36, null]);
  assert.match(
    await succeeds(SMALL_SNAKE, { home }),
    /Wins +3\n +Win rate +100\.00% \+\/- .*\n +Mean length +36\n/,
  );
  assert.match(await succeeds(`${SMALL_SNAKE} --max-ticks 5`, { home }), /Wins +0\n.*\n +Unfinished +3\n/);
  assert.deepEqual([...Deno.readDirSync(home)], []);
});

Deno.test("simulate depends on its seed, and not on the player's settings", async () => {
  for (const command of [SMALL_SNAKE, "simulate zombie-dice --bot gambler --against steady --games 50"]) {
    const home = scratchFolder();
    await succeeds("config options.snake.walls wrap", { home });
    await succeeds("config options.zombie-dice.rules column", { home });
    const figures = (seed, options) => succeeds(`${command} --json --seed ${seed}`, options);
    const first = await figures("a");
    assert.equal(await figures("a", { home }), first);
    assert.notEqual((await figures("b")).replace('"b"', '"a"'), first);
  }
});

Deno.test("analyze reads a board from standard input or a file, with a BOM and CRLF or without", async () => {
  const command = ["analyze", "peg", "--target", "0,2"];
  const answer = [{ verdict: "winnable", solution: [[0, 0, 0, 2]] }];
  assert.deepEqual(await ttycadeJson([...command, "-"], { input: "oo.\n" }), answer);
  assert.deepEqual(await ttycadeJson([...command, scratchFile("board.txt", "\ufeffoo.\r\n")]), answer);
  assert.match(await succeeds([...command, "-"], { input: "oo." }), /^Verdict: winnable[^]*\na1-c1\n$/);
  assert.equal((await ttycadeJson([...command, "-"], { input: "o.o" }))[0].verdict, "lost");
});

Deno.test("analyze gives the odds of each dice position", async () => {
  const position = {
    seat: 2,
    score: 12,
    opponent: 0,
    brains: 1,
    shotguns: "YY",
    runners: "",
    cup: "GGGGGGYYRR",
  };
  const [answer] = await ttycadeJson(["analyze", "zombie-dice", "-"], { input: JSON.stringify([position]) });
  assert.equal(fieldsOf(answer), "best winIfRoll winIfStop");
  assert.deepEqual([answer.best, answer.winIfStop], ["stop", 1]);
});

Deno.test("analyze names the line or item that is wrong, and its limit", async () => {
  await fails(1, "analyze peg -", /Standard input: Line 2 has "\?"/, { input: "ooo\noo?\n" });
  await fails(1, "analyze zombie -", /Standard input: Item 1/i, { input: "[{}]" });
  await fails(1, "analyze peg -", /limit of 1 MiB/, { input: "o".repeat(2 << 20) });
  assert.deepEqual(await ttycadeJson(["analyze", "arena", "-"], { input: `[${" ".repeat(2 << 20)}]` }), []);
});

Deno.test("doctor describes the terminal and the stored files", async () => {
  const home = goldenHome();
  const report = await ttycadeJson(["doctor"], { home });
  assert.equal(fieldsOf(report), "version deno target terminal data settings runs plugins problems");
  assert.equal(fieldsOf(report.terminal), "usable term columns rows colors ascii theme");
  const { terminal, data, runs, plugins, problems } = report;
  assert.deepEqual([terminal.usable, data, runs, plugins, problems], [false, home, 14, 1, []]);
  await using term = launch(["doctor"], { columns: 100, rows: 30, env: { COLORTERM: "truecolor" } });
  await term.sees(/Terminal +100x30, TERM=xterm-256color\nColours +truecolor[^]*No problems found/);
  assert.equal(await term.ended(), 0);
});

Deno.test("doctor exits 1 where runs cannot be saved", async () => {
  const home = `${scratchFile("file", "")}/home`;
  const { code, stdout } = await ttycade(["doctor"], { home, cwd: scratchFolder() });
  assert.equal(code, 1);
  assert.match(stdout, /\nProblem: Runs cannot be saved in .*TTYCADE_HOME/);
});

Deno.test("simulate's mean score is the tried bot's own, whichever seat it has", async () => {
  // A game of these rules ends at once, so the first seat often has one turn more than the second.
  // The first seat's mean, which is the opponent's in every other game, is 5.025.
  const command = "simulate zombie-dice --rules column --games 200 --bot steady --against greedy";
  assert.equal((await ttycadeJson(command.split(" "))).meanScore, 4.725);
});
