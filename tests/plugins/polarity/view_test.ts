import assert from "node:assert/strict";
import { BOLD, CELL_WORDS, INVERSE } from "../../../core/sdk/cells.ts";
import { Palette } from "../../../core/terminal/output/palette.ts";
import { Renderer } from "../../../core/terminal/output/renderer.ts";
import { themeFor } from "../../../core/terminal/output/themes.ts";
import { alter, play, playing, positionOf, STEP } from "./support.ts";

const SMALL = { width: 39, height: 11 };
const COIL = [
  "..L.......D....",
  ".>>>v..........",
  "....v..........",
  ".v<<<..........",
  ".>>>>>>@LLL....",
  "...............",
  "............D..",
  "...............",
];
// The small canvas centres the board of `COIL`: its top line starts in this column.
const LEFT = 3;

function coil(setup = {}) {
  return playing(COIL, { size: SMALL, ...setup });
}

function cellAt(tester, x, y) {
  const { words, width } = tester.cells();
  const [glyph, , fg] = words.subarray((y * width + x) * CELL_WORDS);
  return { fg, bold: (glyph & BOLD) !== 0, inverse: (glyph & INVERSE) !== 0 };
}

function frameDelay(tester, time, look = {}) {
  return tester.draw({ ...tester.size, look: { colors: 256, ...look }, time })
    .frameDelay;
}

Deno.test("a new game shows the snake, its first item and how to start", () => {
  const screen = play().screen();
  assert.equal(screen[0], "  · · ·                  Steer or press Space to start                Score 0");
  assert.equal(screen[1], ` ╭${"─".repeat(75)}╮`);
  assert.equal(screen[12], ` │${" ".repeat(17)}◉ ▸${" ".repeat(39)}●${" ".repeat(15)}│`);
  assert.equal(screen[22], ` ╰${"─".repeat(75)}╯`);
  assert.match(play({ size: SMALL }).screen()[0], /Steer to start/);
  assert.doesNotMatch(play({ bot: "chainer" }).screen()[0], /start/);
});

Deno.test("the body is joined, light is round, dark is square, and what can be eaten is solid", () => {
  assert.deepEqual(coil().screen(), [
    "   · · ·   0 chain                 0",
    "   ╭───────────────────────────────╮",
    "   │     ●               □         │",
    "   │   ╺━━━━━┓                     │",
    "   │         ┃                     │",
    "   │   ┏━━━━━┛                     │",
    "   │   ┗━━━━━━━━━━━◉ ● ● ●         │",
    "   │                               │",
    "   │                         □     │",
    "   │                               │",
    "   ╰───────────────────────────────╯",
  ]);
});

Deno.test("a flip changes the head's shape, the solid items and the body's colour", () => {
  const tester = coil();
  const before = cellAt(tester, 10, 6).fg;
  const screen = tester.press("space").screen();
  assert.equal(screen[2], "   │     ○               ■         │");
  assert.equal(screen[6], "   │   ┗━━━━━━━━━━━▣ ○ ○ ○         │");
  assert.notEqual(cellAt(tester, 10, 6).fg, before);
});

Deno.test("the body has three shades: the front half, the third quarter and the last", () => {
  const tester = playing([">>>>>>>>>>>>>>>@.", "................."], { size: SMALL });
  const { x, y } = tester.find("╺");
  const inks = Array.from({ length: 15 }, (_, index) => cellAt(tester, x + 2 * index, y).fg);
  assert.equal(inks.map((ink) => [...new Set(inks)].indexOf(ink)).join(""), "000011112222222");
});

Deno.test("with few colours the last quarter is thin, and ASCII has shapes of its own", () => {
  assert.equal(coil({ look: { colors: 0 } }).screen()[3], "   │   ╶─────╮                     │");
  assert.deepEqual(coil({ look: { colors: 0, ascii: true } }).screen().slice(1, 7), [
    "   ╭###############################╮",
    "   #     ()              =         #",
    "   #   .......                     #",
    "   #         ┃                     #",
    "   #   ┏━━━━━┛                     #",
    "   #   ┗━━━━━━━━━━━@ ()()()        #",
  ]);
});

Deno.test("the slots fill, pulse on completion, and empty when the tail next moves", () => {
  const tester = coil();
  const slots = (time) => tester.wait(time).screen()[0].slice(LEFT, LEFT + 5);
  assert.deepEqual([STEP, STEP, STEP].map(slots), ["● · ·", "● ● ·", "● ● ●"]);
  assert.deepEqual([125, 125, 125, 4 * STEP - 375].map(slots), ["○ ○ ○", "● ● ●", "○ ○ ○", "· · ·"]);
});

Deno.test("the chain lies over a bar of twice its count, bright and uppercase from nine", () => {
  for (
    const [chain, label, bar] of [[1, "1 chain", 2], [8, "8 chain", 16], [9, "9 CHAIN", 18], [
      99,
      "99 CHAIN",
      58,
    ]]
  ) {
    const tester = alter(play().press("space"), ({ tally }) => tally.chain = chain);
    const { x } = tester.find(label);
    const columns = Array.from({ length: 80 }, (_, column) => cellAt(tester, column, 0));
    assert.equal(columns.filter(({ inverse }) => inverse).length, bar);
    assert.deepEqual([columns[x].inverse, columns[x].bold], [true, chain >= 9]);
  }
});

Deno.test("the longest chain and score fit the smallest window", () => {
  const tester = alter(coil(), ({ tally }) => Object.assign(tally, { chain: 3333, score: 85_000_000 }));
  assert.equal(tester.screen()[0], "   · · ·   3333 CHAIN     85,000,000");
});

Deno.test("points show briefly beside a meal, where the floor is bare", () => {
  const tester = coil().wait(STEP);
  assert.equal(tester.find("+10").y, 5);
  assert.equal(tester.wait(2 * STEP).find("+110").y, 5);
  assert.doesNotMatch(
    tester.press("up", "up").wait(2 * STEP).press("left").wait(3 * STEP).screen().join(),
    /\+/,
  );
  const crowded = playing([".....", "..D..", ">@L..", "....."], { size: SMALL }).wait(STEP);
  assert.equal(crowded.find("+10").y, crowded.find("◉").y + 1);
});

Deno.test("a lost chain is announced", () => {
  const tester = alter(
    coil(),
    ({ tally }) => Object.assign(tally, { chain: 4, triple: { polarity: "dark", count: 2 } }),
  );
  assert.match(tester.wait(STEP).screen()[0], /● · · {3}chain lost/);
});

Deno.test("the bottom-right corner shows the endgame's colour", () => {
  assert.match(coil({ state: { endgame: "dark" } }).screen()[10], /─ endgame ■$/);
  assert.match(coil({ state: { endgame: "light" } }).screen()[10], /─ endgame ●$/);
});

Deno.test("the cell that was hit is marked", () => {
  assert.equal(coil().press("space").wait(STEP).screen()[6], "   │   ┗━━━━━━━━━━━▣ ✖ ○ ○         │");
  assert.equal(coil().press("down").wait(3 * STEP).screen()[10], "   ╰───────────────✖───────────────╯");
});

Deno.test("a waiting steady turn shows at once", () => {
  const tester = coil({ options: { turns: "steady" } });
  const head = tester.find("◉");
  assert.deepEqual(tester.press("up").find("▴"), { x: head.x, y: head.y - 1 });
});

Deno.test("a board larger than the window scrolls with the head, under a fixed top line", () => {
  const tester = play({ size: SMALL, options: { size: "200x100" } }).press("space");
  const head = tester.find("◉");
  assert.deepEqual(tester.wait(30 * STEP).find("◉"), head);
  assert.match(tester.screen()[0], /0 chain/);
});

Deno.test("frames are asked for only while an effect shows, and never with reduced motion", () => {
  assert.equal(frameDelay(play(), 0), undefined);
  const chained = coil().wait(3 * STEP);
  assert.equal(frameDelay(chained, 3 * STEP), 125);
  assert.equal(frameDelay(chained, 3 * STEP, { reducedMotion: true }), undefined);
  assert.doesNotMatch(coil({ look: { reducedMotion: true } }).wait(3 * STEP).screen().join(), /\+/);
  const crashedWhilePulsing = alter(chained, (state) => Object.assign(state, positionOf([">@"]))).wait(STEP);
  assert.deepEqual([crashedWhilePulsing.state.pulsing, frameDelay(crashedWhilePulsing, 10_000)], [
    true,
    undefined,
  ]);
});

Deno.test("around length 100 in 256 colours, a step takes at most 141 bytes and a flip 3,000", () => {
  const totals = { bytes: 0, steps: 0, flips: 0 };
  for (const seed of ["a", "b", "c"]) {
    const tester = play({ seed, bot: "chainer", look: { colors: 256 } });
    while (tester.state.length < 90) tester.wait(5 * STEP);
    const renderer = new Renderer(new Palette(themeFor("dark"), 256));
    renderer.render(tester.cells());
    for (let before = tester.state, after; before.length < 110; before = after) {
      after = tester.wait(STEP / 8).state;
      const { length } = renderer.render(tester.cells());
      if (after.polarity !== before.polarity) {
        assert.ok(length <= 3000, `${length} bytes for a flip`);
        totals.flips++;
      } else {
        totals.bytes += length;
        totals.steps += Number(after.head !== before.head);
      }
    }
  }
  assert.ok(totals.flips > 0 && totals.bytes / totals.steps <= 141, JSON.stringify(totals));
});
