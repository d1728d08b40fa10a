import assert from "node:assert/strict";
import { startMatch } from "../../../core/arcade/matches.ts";
import { Launcher } from "../../../core/screens/launcher/launcher.ts";
import { openLevels } from "../../../core/screens/levels/levels_screen.ts";
import { shrink } from "../../../core/screens/previews/shrink.ts";
import { playLines } from "../../../core/screens/line_mode/local_game.ts";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";
import { Stage } from "../../support/stage.ts";
import { toyGame, toyListing } from "../../support/toy.ts";

const RULES = {
  start: ({ options }) => ({ ...options, total: 0, diary: [] }),
  status: ({ state }) => ({ score: state.diary.length, outcome: state.over ? "won" : undefined }),
  draw: ({ state, canvas }) => canvas.text(0, 0, `Playing ${state.step} ${state.shape}`),
  thumbnail: ({ state, canvas }) => canvas.text(0, 0, `<${state.step} ${state.shape}>`),
  describe: () => ({ text: "A toy." }),
};

function climb(count, callbacks = {}, manifest = {}) {
  return toyListing(toyGame({ ...RULES, ...callbacks }, {
    api: 2,
    score: { label: "Moves", better: "lower" },
    options: {
      shape: { type: "choice", description: "Its shape", choices: ["dot", "bar", "box"], pictures: true },
      step: { type: "number", description: "How hard", min: 0, max: 99, default: 0 },
    },
    levels: Array.from({ length: count }, (_, at) => ({
      id: `step-${at + 1}`,
      name: `Step ${at + 1}`,
      options: { step: String(at + 1) },
      par: 1,
      locked: at > 0,
    })),
    ...manifest,
  }));
}

const levels = (game, setup) =>
  Stage.open((session) => openLevels(session, game), { games: [game], ...setup });

async function win(stage, ...keys) {
  await stage.press(...keys, "e");
  await stage.wait(3000);
  await stage.press("q");
}

Deno.test("the grid of levels fits the smallest window", async () => {
  using stage = await levels(climb(3), { width: 39, height: 12 });
  assert.deepEqual(stage.lines, [
    " Toy: levels ────────────── 0 of 3 won",
    "┏ 1 Step 1 ━━━━━━━┓╭ 2 Step 2 ───────╮",
    "┃                 ┃│                 │",
    "┃                 ┃│                 │",
    "┃     <1 dot>     ┃│     <2 dot>     │",
    "┃                 ┃│                 │",
    "┃                 ┃│                 │",
    "┃                 ┃│                 │",
    "┗━━━━━━━━━━ par 1 ┛╰───────── locked ╯▼",
    "         Step 1. Moves: par 1.",
    "",
    "   Enter Play  ←↑↓→ Choose  Esc Back",
  ]);
});

Deno.test("a win ticks a level, at par stars it, and opens the next, on which the grid then opens", async () => {
  using stage = await Stage.open(Launcher.open, { games: [climb(4)] });
  await stage.press("down", "v", "right", "enter");
  assert.match(stage.text, /Win level 1 to open it/);
  await win(stage, "left", "enter", " ", " ");
  await win(stage, "enter");
  assert.match(stage.text, /2 of 4 won, 1 ★[^]*✓ 1 Step 1[^]*★ 2 Step 2[^]*┏ 3 Step 3/);
  assert.match(stage.text, / 3 · par 1 [^]* 1 · par 1 [^]* locked /);
  await stage.press("escape");
  assert.match(stage.text, /▸ Toy +2\/4/);
  await stage.click("v Levels");
  await stage.click("3 Step 3");
  assert.equal(stage.lines[0], "Playing 3 dot");
});

Deno.test("only the pictures in sight are made, each once, and keys do not wait for them", async () => {
  const made = [];
  const game = climb(40, { thumbnail: ({ state }) => void made.push(state.step) });
  using stage = await levels(game);
  await stage.press("right", "down", "\x1b[F", "\x1b[H");
  assert.deepEqual(made, [1, 2, 3, 4, 5, 6, 7, 8, 33, 34, 35, 36, 37, 38, 39, 40]);

  using waiting = await Stage.open((session) => {
    // The stage would wait for the game.
    session.after = () => {};
    return openLevels(session, { ...game, load: () => new Promise(() => {}) });
  });
  await waiting.press("right");
  assert.match(waiting.text, /┏ 2 Step 2/);
});

Deno.test("a picture that fails leaves its card empty, and a game without thumbnails shows its frame", async () => {
  const thumbnail = (call) => call.state.step === 1 ? assert.fail() : RULES.thumbnail(call);
  using faulty = await levels(climb(2, { thumbnail }));
  assert.deepEqual(faulty.text.match(/<\d/g), ["<2"]);
  using plain = await levels(climb(2, { thumbnail: undefined }));
  assert.match(plain.text, /Playing 1 dot.*Playing 2 dot/);
});

Deno.test("a frame is cut to what is drawn, and shrunk without losing a lone piece", () => {
  const frame = new CellBuffer(80, 24);
  const canvas = new CellCanvas(frame);
  canvas.box({ x: 10, y: 3, width: 36, height: 12 });
  canvas.text(28, 9, "●", { fg: "red" });
  assert.deepEqual(shrink(frame, { width: 16, height: 4 }, { ascii: false, colors: 0 }).lines(), [
    "  █▀▀▀▀▀▀▀▀▀▀█",
    "  █          █",
    "  █     ▀    █",
    "  █▄▄▄▄▄▄▄▄▄▄█",
  ]);
});

Deno.test("a board of characters loses its captions first, and then the dots of its empty places", () => {
  const frame = new CellBuffer(80, 24);
  const board = ["#......#", "#.@....#", "#....$.#", "#......#"];
  ["Coins 0, your best 12", ...board, "", "Press Space"].forEach((line, y) =>
    new CellCanvas(frame).text(20, 5 + y, line)
  );
  const look = { ascii: false, colors: 0 };
  assert.deepEqual(shrink(frame, { width: 8, height: 4 }, look).lines(), board);
  assert.deepEqual(shrink(frame, { width: 4, height: 2 }, look).lines(), ["█▄ █", "█ ▀█"]);
});

Deno.test("a choice with pictures is picked from the grid, each shown with the other options", async () => {
  using stage = await Stage.open(Launcher.open, { games: [climb(0)] });
  await stage.press("down", "o", "down", "7", "enter", "up", "right");
  assert.match(stage.text, /Toy: Shape[^]*┏ dot[^]*<7 dot>[^]*<7 bar>[^]*<7 box>/);
  await stage.press("left", "enter");
  await stage.click("Play");
  assert.equal(stage.lines[0], "Playing 7 box");
});

Deno.test("line mode names the level and its par, and help gives the rules", async () => {
  const game = climb(1, {}, {
    help: ["Roll, and then end."],
    score: { label: "Time", better: "lower", unit: "time" },
  });
  game.manifest.levels[0].par = 83_450;
  using stage = await levels(game);
  const match = await startMatch(
    stage.session.player,
    game,
    { level: "1", stepped: true },
    stage.session.size,
  );
  const [said, answers] = [[], ["help", "moves"]];
  await playLines(match, { say: (text) => text && said.push(text), ask: () => answers.shift() });
  await match.close();
  const level = "Level 1, Step 1. Time: par 1:23.45.";
  const choices = "Choose roll or end. You can also type undo, redo, moves, help or quit.";
  assert.deepEqual(said, [level, "A toy.", `Roll, and then end.\n${level}\n${choices}`, choices]);
});

Deno.test("the help screen ends with the credits", async () => {
  const credits = { author: "Bo", license: "MIT", homepage: "https://example.org/toy" };
  using stage = await Stage.open(Launcher.open, { games: [climb(0, {}, credits)] });
  await stage.press("down", "?");
  assert.match(stage.text, /By Bo\. Licence: MIT +│.*\n.*│ +https:\/\/example\.org\/toy/);
});

Deno.test("a card that has no room for the best and the par shows the best whole", async () => {
  const long = ["a", "b"].map((id) => ({ id, name: "Long", options: {}, par: 1_000_000 }));
  using stage = await levels(climb(1, {}, { levels: long }), { width: 39, height: 12 });
  await win(stage, "enter", " ", " ");
  assert.match(stage.text, /─ 3 ╯/);
});
