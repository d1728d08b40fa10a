import assert from "node:assert/strict";
import { dailySeed } from "../../../core/engine/run/header.ts";
import { createRandom } from "../../../core/sdk/random.ts";
import { flipped, holesOf, isWon, jumpsFrom, jumpsOf, pegsOf } from "../../../plugins/peg-solitaire/board.ts";
import { input } from "../../../plugins/peg-solitaire/controls.ts";
import { layoutBoard } from "../../../plugins/peg-solitaire/puzzles/layouts.ts";
import { BOARDS } from "../../../tools/peg_campaign/boards.ts";
import { createChooser } from "../../../tools/peg_campaign/choose.ts";
import { fewestMoves } from "../../../tools/peg_campaign/fewest_moves.ts";
import { blindWinChance } from "../../../tools/peg_campaign/odds.ts";
import { PLAN } from "../../../tools/peg_campaign/plan.ts";
import { succeeds } from "../../core/cli/support.ts";
import { scratchFolder, ttycadeJson } from "../../support/cli.ts";
import { soakTest } from "../../support/soak.ts";
import { assertSolves, game, judge, play } from "./support.ts";

const { levels } = game.manifest;
const PUZZLES = JSON.parse(
  Deno.readTextFileSync(new URL("../../../plugins/peg-solitaire/campaign.json", import.meta.url)),
);
const SMALLEST = { width: 39, height: 11 };
const PLAIN = { ascii: true, colors: 0, reducedMotion: false };

const open = (puzzle, setup) => play({ options: { layout: "campaign", puzzle }, ...setup });
const jumpOf = (name) => name.split("-").flatMap((hole) => [hole[1] - 1, hole.charCodeAt(0) - 97]);
const solutionOf = (id) => PUZZLES[id].solution.split(" ").map(jumpOf);

/** The fewest moves, by trying every line and with none of the generator's pruning. */
function leastMoves(board, mover, known = new Map()) {
  const key = `${board.rows} ${mover}`;
  if (!known.has(key)) {
    const lengths = jumpsOf(board).map((jump) =>
      Number(String(jump.slice(0, 2)) !== mover) +
      leastMoves({ ...board, rows: flipped(board, jump) }, String(jump.slice(2)), known)
    );
    known.set(key, isWon(board) ? 0 : Math.min(...lengths));
  }
  return known.get(key);
}

function assertRising(ids) {
  const chances = ids.map((id) => blindWinChance(PUZZLES[id].board));
  chances.slice(1).forEach((chance, at) => assert.ok(chance < chances[at], `${ids[at + 1]}: ${1 / chance}`));
}

Deno.test("every level is won in exactly its par by its stored solution", () => {
  assert.ok(levels.length >= 40);
  assert.deepEqual(levels.map(({ id }) => id), game.manifest.options.puzzle.choices);
  for (const { id, name, options, par } of levels) {
    const tester = play({ options });
    assertSolves(tester.state, solutionOf(id));
    for (const jump of solutionOf(id)) assert.equal(tester.move(jump), undefined);
    assert.deepEqual([tester.status.outcome, tester.status.score], ["won", par], id);
    assert.deepEqual([PUZZLES[id].name, PUZZLES[id].par], [name, par]);
  }
});

Deno.test("the English level is the standard game, with par 18", () => {
  assert.deepEqual([PUZZLES.english.board, PUZZLES.english.par], [layoutBoard("english"), 18]);
});

Deno.test("the small puzzles' pars are the least, by a plain search and by the generator's", () => {
  const small = Object.values(PUZZLES).filter(({ board }) => pegsOf(board).length <= 9);
  assert.ok(small.length >= 10);
  for (const { name, board, par, proved } of small) {
    assert.deepEqual([leastMoves(board), fewestMoves(board, 400).moves, proved], [par, par, true], name);
  }
});

Deno.test("a search that had to drop positions claims no proof", () => {
  assert.equal(fewestMoves(PUZZLES.medal.board, 80).proved, false);
});

Deno.test("the levels rise from five pegs: by the odds against blind play, and then by pegs", () => {
  assertRising(levels.slice(0, 19).map(({ id }) => id));
  const pegs = levels.map(({ id }) => pegsOf(PUZZLES[id].board).length);
  const later = pegs.slice(PLAN.findLastIndex(({ odds }) => odds));
  assert.deepEqual([pegs[0], later], [5, later.toSorted((a, b) => a - b)]);
});

soakTest("the generator gives the stored starts, with rising odds and the proofs that it claims", () => {
  const choose = createChooser();
  assert.deepEqual(PLAN.map(choose), Object.values(PUZZLES).map(({ board }) => board));
  const measured = levels.slice(0, PLAN.findLastIndex(({ odds }) => odds) + 1).map(({ id }) => id);
  assertRising(measured);
  for (const id of measured) {
    const { moves, proved } = fewestMoves(PUZZLES[id].board, 10_000);
    assert.deepEqual([moves, proved], [PUZZLES[id].par, true], id);
  }
});

Deno.test("a chain of jumps by one peg is one move, and undo takes it back jump by jump", () => {
  const tester = open("english");
  const scores = ["d2-d4", "f3-d3", "e1-e3", "e4-e2", "c1-e1", "e1-e3"].map((name) => {
    assert.equal(tester.move(jumpOf(name)), undefined);
    return tester.status.score;
  });
  assert.deepEqual(scores, [1, 2, 3, 4, 5, 5]);
  assert.deepEqual([tester.press("u").status.score, tester.press("u").status.score], [5, 4]);
});

Deno.test("only the campaign is ranked by moves, and it takes no drawn board", () => {
  assert.equal(open("tack").run.header.ranking.label, "Moves");
  assert.deepEqual(play().run.header.ranking, {
    table: "layout english",
    label: "Pegs left",
    better: "lower",
  });
  const options = { layout: "campaign", puzzle: "tack", board: "oo." };
  assert.match(game.createMachine().start({ options, seed: "", revision: 2 }).refused, /in the campaign/);
});

Deno.test("the solver plays to par, and the hint also knows positions off that line", () => {
  assert.equal(open("english", { bot: "solver" }).playOut(100).status.score, 18);
  const tester = open("english");
  const [first] = PUZZLES.english.solution.split(" ");
  assert.equal(tester.press("i").notice, `Winnable: jump ${first}.`);
  tester.move(tester.moves().find(({ name }) => name !== first).move);
  assert.match(tester.wait(1000).press("i").notice, /^Winnable/);
});

Deno.test("the smallest screen shows moves, par and the best, and each row names its ends", () => {
  const tester = open("snowflake");
  tester.move(jumpOf("c4-c2"));
  const request = { ...SMALLEST, look: PLAIN, time: 9999, spectating: true, best: 11 };
  assert.deepEqual(tester.draw(request).cells.lines(), [
    "                      Snowflake",
    "                      1 move",
    "    a1 o . . o d1     Par 8 Best 11",
    "   a2 . o o o . e2",
    "  a3 . . . o . . f3   18 pegs left",
    " a4 o o . O o o o g4  Target d4",
    "  b5 . . o o . . g5",
    "   c6 . o . o . g6",
    "    d7 o . . o g7",
    "",
    "",
  ]);
});

Deno.test("a win is told against par", () => {
  const ending = (par) => {
    const tester = open("tack");
    for (const jump of solutionOf("tack")) tester.move(jump);
    const request = { width: 80, height: 23, look: PLAIN, time: 9999, level: { name: "Tack", par } };
    return /Solved.*/.exec(tester.draw(request).cells.lines().join("\n"))[0];
  };
  assert.deepEqual([4, 3, 6].map(ending), ["Solved in par!", "Solved, 1 over par", "Solved, 2 under par!"]);
});

Deno.test("every level has a thumbnail that shows all its pegs, and no two are alike even at 12×5", () => {
  const tiny = new Set();
  for (const { id } of levels) {
    const tester = open(id);
    const thumbnail = (width, height, look) => tester.draw({ width, height, look, time: 0, thumbnail: true });
    const dots = thumbnail(17, 9, PLAIN).cells.lines().join("");
    assert.equal(dots.match(/o/g).length, pegsOf(tester.state).length);
    tiny.add(thumbnail(12, 5, { ...PLAIN, ascii: false }).cells.lines().join("\n"));
  }
  assert.equal(tiny.size, levels.length);
});

Deno.test("a large card with no room for marbles is still filled by the board", () => {
  const look = { colors: 256, ascii: false };
  const { cells } = open(levels[43].id).draw({ width: 48, height: 17, look, time: 0, thumbnail: true });
  const rowOf = (at) => Math.floor(at * cells.height / cells.words.length);
  assert.equal(rowOf(cells.words.findLastIndex(Boolean)) - rowOf(cells.words.findIndex(Boolean)), 13);
});

Deno.test("on every board the keys reach each hole, and each landing from it", () => {
  const reach = (state, start, selected) => {
    const reached = new Map([[String(start), start]]);
    for (const cursor of reached.values()) {
      for (const action of ["up", "down", "left", "right"]) {
        const ui = { cursor, selected };
        input({ state, ui, input: { type: "action", action } });
        reached.set(String(ui.cursor), ui.cursor);
      }
    }
    return reached.size;
  };
  const random = createRandom("landings");
  for (const board of Object.values(BOARDS)) {
    for (const hole of holesOf(board)) assert.equal(reach(board, hole), holesOf(board).length);
    for (let tries = 0; board.lattice === "triangular" && tries < 100; tries++) {
      const rows = board.rows.map((row) => row.replace(/\S/g, () => random.chance(0.6) ? "o" : "."));
      const state = { ...board, rows };
      for (const peg of pegsOf(state)) {
        assert.equal(reach(state, peg, peg), 1 + jumpsFrom(state, peg).length, `${peg} in ${rows}`);
      }
    }
  }
});

Deno.test("each day of a month has a puzzle of its own, which can be won", () => {
  const seen = new Set();
  for (let day = 1; day <= 31; day++) {
    const seed = dailySeed(`2030-01-${String(day).padStart(2, "0")}`);
    const { state } = play({ options: game.manifest.daily.options, seed });
    assertSolves(state, judge(state).solution);
    seen.add(String(state.rows));
  }
  assert.equal(seen.size, 31);
});

Deno.test("a level and the daily game are played from the command line", async () => {
  const home = scratchFolder();
  const input = `${PUZZLES.crab.solution.replaceAll(" ", "\n")}\n`;
  const output = await succeeds("peg --level crab --plain", { home, input });
  assert.match(output, /^Crab board[^]*^0 moves made; par is 3\.$[^]*Solved\. Moves 3,/m);
  assert.equal((await ttycadeJson(["verify", "last"], { home })).result.score, 3);
  for (const command of ["peg --daily --plain", "peg random --daily --plain"]) {
    assert.match(await succeeds(command, { home }), /^Random board[^]*14 pegs left/m);
  }
});
