import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { FROM_SOURCE, scratchFolder, ttycade, ttycadeJson } from "../../support/cli.ts";
import { launch, shellCommand } from "../../support/pty.ts";
import { assertPrintable, fails, goldenHome, runLines, scratchFile, STORED, succeeds } from "./support.ts";

const DICE = "zombie-dice --plain --seed 1";
const TRIANGLE = "peg-solitaire triangle --plain";

function diceRolled(output) {
  return output.match(/\w+ die: \w+/g) ?? [];
}

Deno.test("Zombie Dice reads as each die, the tally and a question, in plain text to its result", async () => {
  const home = scratchFolder();
  const output = await succeeds(DICE, { home, input: "n\ny\n".repeat(100), env: { FORCE_COLOR: "1" } });
  assert.deepEqual(output.split("\n").slice(0, 8), [
    "Round 1: ada's turn. Scores: ada 0, gambler 0.",
    "ada rolls:",
    "  green die: brain",
    "  red die: runner",
    "  red die: shotgun",
    "This turn: 1 brain, 1 shotgun.",
    "Runners: 1 red. In the cup: 5 green, 4 yellow, 1 red.",
    "Stop here? (y/n) n",
  ]);
  assertPrintable(output);
  const [, id] = /\nZombie Dice: \w+ wins\. Turns .*\n.*ttycade replay (\w+)\n$/.exec(output);
  assert.equal((await ttycadeJson(["verify", id], { home })).finished, true);
});

Deno.test("case, spaces, CRLF and a missing last line break do not change an answer", async () => {
  const expected = diceRolled(await succeeds(DICE, { input: "n\ny\nn\n" }));
  assert.deepEqual(diceRolled(await succeeds(DICE, { input: "\ufeff  N \r\n\tY e S\r\nROLL" })), expected);
  assert.match(await succeeds(TRIANGLE, { input: " A3 - a1\n" }), /a3 jumps over a2 to a1/);
});

Deno.test("a wrong answer lists the choices, changes nothing, and is echoed without control codes", async () => {
  const output = await succeeds(DICE, { input: "maybe\n\n\x1b[2J\x07\n" });
  assert.match(
    output,
    /\n"maybe" is not a choice\. Choose y or n\..*\nStop here\? \(y\/n\) \nChoose y or n\./,
  );
  assert.equal(diceRolled(output).length, 3);
  assertPrintable(output);
});

Deno.test("the end of input, or quit, saves the run; one with no move leaves no file", async () => {
  const home = scratchFolder();
  await succeeds(TRIANGLE, { home, input: "hint\n" });
  assert.deepEqual(await ttycadeJson(["runs"], { home }), []);
  for (const input of ["a3-a1\n", "a3-a1\nQuit\nc3-a3\n"]) {
    assert.match(await succeeds(TRIANGLE, { home, input }), /Pegs left 13,[^]*ttycade resume\n$/);
  }
  assert.deepEqual((await ttycadeJson(["runs"], { home })).map(({ moves }) => moves), [1, 1]);
});

Deno.test("leaving and resuming at every question gives the dice of an unbroken game", async () => {
  const answers = ["n\n", "y\n", "n\n", "n\n", "y\n"];
  const home = scratchFolder();
  let output = await succeeds(DICE, { home });
  for (const input of answers) {
    output += await succeeds("resume --plain", { home });
    output += await succeeds("resume zombie --plain", { home, input });
  }
  assert.deepEqual(diceRolled(output), diceRolled(await succeeds(DICE, { input: answers.join("") })));
  assert.equal((await ttycadeJson(["runs"], { home })).length, 1);
});

Deno.test("undo and redo reach across a resume", async () => {
  const home = scratchFolder();
  const pegsLeft = async (command, input) =>
    (await succeeds(command, { home, input })).match(/\d+(?= pegs left)|Nothing to \w+/g);
  assert.deepEqual(await pegsLeft(TRIANGLE, "a3-a1\nc3-a3\n"), ["14", "13", "12"]);
  assert.deepEqual(await pegsLeft("resume --plain", "undo\nu\nundo\n"), [
    "12",
    "13",
    "14",
    "Nothing to undo",
  ]);
  assert.deepEqual(await pegsLeft("resume --plain", "redo\nredo\nredo\n"), [
    "14",
    "13",
    "12",
    "Nothing to redo",
  ]);
  assert.deepEqual((await ttycadeJson(["runs"], { home }))[0].marks, ["undo"]);
});

Deno.test("resume passes over finished runs, and refuses one by name", async () => {
  const home = goldenHome();
  assert.match(await succeeds("resume --plain", { home }), /^12 pegs left/m);
  await fails(1, `resume ${STORED.last}`, /is finished: .*ttycade replay/, { home });
  await fails(2, "resume snake --plain", /Snake has no line mode/, { home });
});

Deno.test("a drawn board is stored with its run, which then needs no file", async () => {
  const [home, board] = [scratchFolder(), scratchFile("board.txt", "oo.o.\n")];
  await succeeds(["peg", "--plain", "--board", board, "--target", "0,4"], { home, input: "a1-c1\n" });
  Deno.removeSync(board);
  assert.match(
    await succeeds("resume --plain", { home, input: "c1-e1\n" }),
    /Peg Solitaire: Solved.*Rank 1 of 1/,
  );
});

Deno.test("on a dumb terminal, line mode plays with no escape code, and Ctrl-D leaves", async () => {
  // While it loads source, Deno itself clears its progress line on standard error.
  const script = `exec ${shellCommand(FROM_SOURCE)} ${DICE} 2>/dev/null`;
  await using term = launch(["-c", script], { program: ["sh"], env: { TERM: "dumb" } });
  await term.sees("Stop here?");
  term.send("n", "enter");
  await term.sees(/\(y\/n\) n\nada rolls:[^]*Stop here\?/);
  term.send("\x04");
  await term.sees("ttycade resume");
  assert.equal(await term.ended(), 0);
  assertPrintable(term.output.replaceAll("\r", ""));
});

Deno.test("the daily game has the UTC date's seed and standard options, wherever and whoever you are", async () => {
  for (const TZ of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    const home = scratchFolder();
    await succeeds("config options.zombie-dice.rules column", { home });
    const today = () => new Date().toISOString().slice(0, 10);
    const before = today();
    await succeeds("zombie-dice --daily --plain", { home, env: { TZ }, input: "y\n".repeat(200) });
    const [{ daily, marks, path }] = await ttycadeJson(["runs"], { home });
    assert.ok([before, today()].includes(daily));
    const [{ seed, options }] = runLines(path);
    assert.deepEqual([seed, options.rules, marks], [`daily-${daily}`, "official", []]);
    assert.ok((await succeeds("scores", { home })).startsWith(`Zombie Dice (daily ${daily})\n`));
  }
});

Deno.test("a rewind that finds nothing after a loss leaves the run finished", async () => {
  const home = scratchFolder();
  Deno.writeTextFileSync(`${home}/board`, "oo..o\n");
  const { stdout } = await ttycade(["peg", "--plain", "--board", "board"], {
    home,
    input: "a1-c1\nrewind\n\n",
  });
  assert.match(stdout, /No earlier position is known to be winnable[^]*Rank 1 of 1/);
  assert.deepEqual((await ttycadeJson(["runs"], { home })).map((run) => run.outcome), ["lost"]);
});

Deno.test("a line may chain jumps and list moves, as published solutions do", async () => {
  const jumps = async (line) => {
    const home = scratchFolder();
    const output = await succeeds("peg-solitaire english --plain", { home, input: `${line}\n` });
    const [run] = await ttycadeJson(["runs"], { home });
    return [run?.moves ?? 0, /".*" is not a choice[^.]*/.exec(output)?.[0]];
  };
  const opening = "d2-d4, f3-d3, e1-e3, e4-e2";
  assert.deepEqual(await jumps(`${opening}, c1-e1-e3.`), [6, undefined]);
  assert.deepEqual(await jumps(`${opening.replaceAll(",", "")}\nC1 → E1 → E3`), [6, undefined]);
  assert.deepEqual(await jumps(`${opening}\nc1 e1 e3`), [6, undefined]);
  assert.deepEqual(await jumps("d2-d4-d6, f3-d3"), [
    1,
    '"d4-d6" is not a choice, so the rest of the line is left out',
  ]);
  assert.deepEqual(await jumps("a1-a3-a5"), [0, '"a1-a3-a5" is not a choice']);
});

Deno.test("a whole solution on one line wins, also when it is numbered or in brackets", async () => {
  const board = fileURLToPath(new URL("../../fixtures/peg-boards/english-digits.txt", import.meta.url));
  const [{ solution }] = await ttycadeJson(["analyze", "peg", board]);
  const hole = (row, column) => "abcdefg"[column] + (row + 1);
  const jumps = solution.map(([a, b, c, d]) => `${hole(a, b)}-${hole(c, d)}`);
  const input = jumps.map((jump, at) => at < 20 ? `${at + 1}. ${jump}` : `(${jump})`).join(", ");
  assert.match(await succeeds("peg --plain", { input }), /Pegs left 1,/);
});
