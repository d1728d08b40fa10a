import assert from "node:assert/strict";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";
import { draw } from "../../../plugins/peg-solitaire/view/draw.ts";
import { LAYOUTS, play } from "./support.ts";

const SMALLEST = { width: 39, height: 11 };

function requestsFrame(tester, time) {
  const look = { ascii: false, colors: 256, reducedMotion: false };
  return tester.draw({ ...SMALLEST, look, time, now: 0, keys: {}, spectating: false }).frameDelay !==
    undefined;
}

Deno.test("a 9×9 board fits the smallest canvas, with its labels and count", () => {
  assert.deepEqual(play({ options: { layout: "diamond" }, size: SMALLEST }).screen(), [
    "1          ●          Diamond",
    "2        ● ● ●",
    "3      ● ● · ● ●      40 pegs left",
    "4    ● ● ● ● ● ● ●    Target e7",
    "5  ● ● ● ●[●]● ● ● ●  4 jumps open",
    "6    ● ● ● ● ● ● ●    Cursor e5",
    "7      ● ● ◆ ● ●",
    "8        ● ● ●        Enter selects a",
    "9          ●          peg",
    "   a b c d e f g h i",
    "",
  ]);
});

Deno.test("each row of the triangle is labelled with its first and last hole", () => {
  const lines = play({ options: { layout: "triangle" }, size: SMALLEST }).screen();
  assert.deepEqual(lines.slice(3, 8).map((line) => line.slice(0, 19).trimEnd()), [
    "     a1 ◇",
    "    a2 ● ● b2",
    "   a3 ●[●]● c3",
    "  a4 ● ● ● ● d4",
    " a5 ● ● ● ● ● e5",
  ]);
});

Deno.test("the selection and its landings have shapes of their own, in ASCII too", () => {
  const tester = play({ options: { layout: "cross" }, size: SMALLEST, look: { ascii: true, colors: 0 } });
  assert.deepEqual(tester.press("up", "enter").screen(), [
    "                   Cross",
    "1      . * .",
    "2      . o .       6 pegs left",
    "3  . * o[@]o * .   Target d4",
    "4  . . . O . . .   4 jumps open",
    "5  . . . o . . .   Cursor d3",
    "6      . . .",
    "7      . . .       Press a direction;",
    "   a b c d e f g   Enter cancels",
    "",
    "",
  ]);
});

Deno.test("a hint is drawn as an arrow toward its landing", () => {
  const tester = play({ options: { board: "oo.", target: "0,2" }, size: SMALLEST, look: { colors: 0 } });
  assert.match(tester.press("i").screen().join("\n"), /▄██▄ ┏▄→→▄┓ ╭┄┄╮/);
});

Deno.test("a jump is animated unless motion is reduced, and then asks for no frames", () => {
  for (const reducedMotion of [false, true]) {
    const tester = play({ look: { reducedMotion } }).press("up", "up", "enter", "down");
    const frames = [0, 100, 1000, 1000].map((pause) => String(tester.wait(pause).cells().words));
    assert.equal(new Set(frames).size, reducedMotion ? 1 : 3);
    assert.equal(requestsFrame(tester, 5000), false);
  }
});

Deno.test("the end of the game is announced", () => {
  const ending = (target) =>
    play({ options: { board: ".oo.", target } }).press("enter", "right").wait(2000).screen().join("\n");
  assert.match(ending("0,3"), /1 peg left[^]*Solved!/);
  assert.match(ending("0,0"), /No jumps left/);
});

Deno.test("a spectator sees no cursor and no prompt", () => {
  assert.doesNotMatch(play({ bot: "solver", size: SMALLEST }).screen().join("\n"), /\[|Cursor|Enter/);
});

Deno.test("every hole of every board can be pointed at, at every size and look", () => {
  const full = { board: `${"ooooooooo\n".repeat(8)}oooooooo.` };
  for (const options of [...LAYOUTS.slice(0, 6).map((layout) => ({ layout })), full]) {
    for (const [width, height] of [[39, 11], [48, 13], [80, 23], [39, 40], [120, 11]]) {
      for (const look of [{ colors: 256 }, { colors: 0, ascii: true }]) {
        const tester = play({ options, size: { width, height }, look });
        const screen = tester.screen().join("\n");
        assert.match(screen, /\d+ pegs left/);
        if (look.ascii) assert.match(screen, /^[ -~\n]+$/);
        const canvas = new CellCanvas(new CellBuffer(width, height));
        const { state } = tester;
        draw({ state, ui: { cursor: state.target }, canvas, look, time: 0, keys: {} });
        const holes = new Set();
        for (let at = 0; at < width * height; at++) {
          holes.add(canvas.targetAt({ x: at % width, y: Math.floor(at / width) }));
        }
        holes.delete(undefined);
        assert.equal(holes.size, tester.state.rows.join("").replaceAll(" ", "").length);
      }
    }
  }
});

Deno.test("a frame does not depend on what was drawn before it", () => {
  const scenes = [
    () => play({ options: { layout: "english" } }),
    () => play({ options: { layout: "english" } }).press("up", "up", "space"),
    () => play({ options: { layout: "english" } }).press("up", "up", "space", "down").wait(1000),
    () => play({ options: { layout: "english" }, look: { colors: 256 } }),
    () => play({ options: { layout: "english" }, size: { width: 120, height: 40 } }),
    () => play({ options: { layout: "french" } }),
    () => play({ options: { layout: "cross" } }),
  ].map((open) => open());
  const drawn = (scene) => scene.cells().words.join();
  const first = scenes.map(drawn);
  assert.equal(new Set(first).size, scenes.length);
  for (const before of scenes) {
    scenes.forEach((scene, at) => {
      drawn(before);
      assert.ok(drawn(scene) === first[at], `scene ${at} changed`);
    });
  }
});

Deno.test("a window that is too narrow for marbles and the panel has marbles above a strip", () => {
  const game = play({ size: { width: 47, height: 22 }, level: "english", best: 25 });
  assert.match(game.screen()[10], /▀/);
  assert.deepEqual(game.screen().slice(-2).map((line) => line.trim()), [
    "English  0 moves  Par 18  Best 25",
    "Enter selects a peg",
  ]);
  game.click({ x: game.find(" d ").x + 1, y: game.find("2").y }).press("down");
  assert.equal(game.status.score, 1);
});
