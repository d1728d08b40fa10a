import assert from "node:assert/strict";
import { arrange, clearLines, play, rowsOf, wellOf } from "./support.ts";

/** A game under way, with an O that has just come to rest on the floor. */
function resting() {
  return arrange(play().press("left"), { piece: ["O", 4, 1] }).press("down");
}

/** The points, apart from those for dropping, of a T that is lowered one row, is given some keys and is dropped. */
function spin(picture, [x, y, turn], keys, fields = {}) {
  const game = arrange(play(), { rows: rowsOf(...picture), piece: ["T", x, y + 1, turn], ...fields });
  game.press("down", ...keys);
  return wellOf(arrange(game, { points: 0 }).press("space")).points;
}

const SLOT = ["##........", "#...######", "##.#######"];

Deno.test("pieces come in bags of seven, and nobody sees more than five ahead", () => {
  const game = play();
  let dealt = "";
  for (let count = 0; count < 70; count++) {
    dealt += wellOf(game).piece.kind;
    arrange(game, { rows: [] }).press("space");
    const { state } = game.run.machine.think(0, { kind: "view", seat: 0 }).answer;
    assert.equal(state.wells[0].queue.length, 5);
  }
  const bags = dealt.match(/.{7}/g);
  for (const bag of bags) assert.equal([...bag].sort().join(""), "IJLOSTZ");
  assert.ok(new Set(bags).size > 7);
});

Deno.test("the game waits for a first move, and then a piece falls a row a second", () => {
  const game = play().wait(5000);
  assert.equal(wellOf(game).piece.y, 19);
  assert.equal(wellOf(game.press("left").wait(2999)).piece.y, 17);
  assert.equal(wellOf(game.wait(1)).piece.y, 16);
});

Deno.test("each level of a marathon falls at the usual speed", () => {
  for (let level = 1; level <= 15; level++) {
    const game = arrange(play(), { lines: 10 * level - 1 }).press("down");
    assert.equal(wellOf(game).fallAt, Math.round(1000 * (0.8 - 0.007 * (level - 1)) ** (level - 1)));
  }
});

Deno.test("a soft drop scores 1 a row and never locks; a hard drop scores 2 and locks at once", () => {
  const soft = play().hold("down").wait(19 * 33 + 400);
  assert.deepEqual([wellOf(soft).points, wellOf(soft).pieces], [19, 0]);
  const hard = play().press("space");
  assert.deepEqual([wellOf(hard).points, wellOf(hard).pieces], [38, 1]);
});

Deno.test("hold swaps once for each piece, and brings the other back as it first appeared", () => {
  const game = play();
  const { piece: first, queue } = wellOf(game);
  game.press("up", "left", "c", "c");
  assert.deepEqual([wellOf(game).held, wellOf(game).piece.kind], [first.kind, queue[0]]);
  game.press("space", "c");
  assert.deepEqual([wellOf(game).held, wellOf(game).piece], [queue[1], first]);
});

Deno.test("a piece locks 500 ms after it lands", () => {
  const game = resting().wait(499);
  assert.equal(wellOf(game).pieces, 0);
  assert.equal(wellOf(game.wait(1)).pieces, 1);
});

Deno.test("15 moves or turns put the lock off, and the 16th does not", () => {
  const game = resting();
  for (let count = 0; count < 15; count++) game.wait(499).press(["left", "up", "right", "z"][count % 4]);
  assert.equal(wellOf(game.wait(400).press("left").wait(99)).pieces, 0);
  assert.equal(wellOf(game.wait(1)).pieces, 1);
});

Deno.test("pushing against a wall does not put the lock off", () => {
  const game = resting().press("left", "left", "left", "left").hold("left");
  assert.equal(wellOf(game.wait(500)).pieces, 1);
});

Deno.test("a new lowest row gives all 15 back", () => {
  const game = arrange(play().press("left"), { rows: rowsOf("#####....."), piece: ["O", 3, 2] }).press(
    "down",
  );
  for (let count = 0; count < 14; count++) game.press(count % 2 ? "right" : "left");
  game.press("right", "right").wait(1000);
  assert.deepEqual([wellOf(game).piece.y, wellOf(game).resets, wellOf(game).pieces], [0, 0, 0]);
  assert.equal(wellOf(game.wait(499).press("right").wait(499)).pieces, 0);
});

Deno.test("turning on the floor cannot keep a piece alive for ever, nor does it lock one early", () => {
  for (const kind of "IJLSTZ") {
    const game = arrange(play().press("left"), { piece: [kind, 4, 1] }).press("down");
    let turns = 0;
    for (; wellOf(game).pieces === 0 && turns < 40; turns++) game.press("up").wait(450);
    assert.ok(turns >= 15 && turns < 22, `${kind} locked after ${turns}`);
  }
});

Deno.test("clears score 100, 300, 500 and 800, times the level", () => {
  const points = (lines, before) => wellOf(clearLines(arrange(play(), { lines: before }), lines)).points - 16;
  assert.deepEqual([1, 2, 3, 4].map((lines) => points(lines, 0)), [100, 300, 500, 800]);
  assert.equal(points(4, 29), 2400);
});

Deno.test("a T that is turned into three corners is a T-spin", () => {
  assert.equal(spin(SLOT, [2, 1, 1], ["up"]), 1200);
  assert.equal(spin(["##........", "#...#####.", "##.#######"], [2, 1, 1], ["up"]), 800);
  assert.equal(spin(["##........", "#...#####.", "##.######."], [2, 1, 1], ["up"]), 400);
  assert.equal(spin(["#.........", "#...######", "##.#######"], [2, 1, 1], ["up"]), 300, "two corners");
});

Deno.test("the last kick makes a T-spin triple, and a full T-spin of what would be a mini", () => {
  const triple = ["##........", "#.........", "#.########", "#..#######", "#.########"];
  assert.equal(spin(triple, [4, 3, 0], ["left", "left", "up"]), 1600);
  assert.equal(
    spin(triple.with(4, "#..#######").with(3, "#..######."), [4, 3, 0], ["left", "left", "up"]),
    800,
  );
});

Deno.test("with a corner beside its point free it is a mini, and walls count as corners", () => {
  assert.equal(spin([".#########"], [1, 1, 0], ["up"]), 200);
  assert.equal(spin([".########."], [1, 1, 0], ["up"]), 100);
});

Deno.test("a T that slides or falls after its turn is no T-spin, and nor is another piece", () => {
  const rows = rowsOf("#.#.......", "..........", "#.#.......");
  const turned = () => arrange(play(), { rows, piece: ["T", 1, 1, 1] }).press("z");
  assert.equal(wellOf(turned()).spin, "full");
  assert.equal(wellOf(arrange(turned(), { rows: [] }).press("right")).spin, "none");
  assert.equal(wellOf(arrange(play(), { spin: "full", piece: ["T", 4, 9] }).press("space")).points, 18);
  const other = arrange(play(), { rows: [rows[0], ...rows], piece: ["I", 1, 1, 3] }).press("up");
  assert.deepEqual([wellOf(other).piece.turn, wellOf(other).spin], [0, "none"]);
});

Deno.test("back to back lasts through pieces that clear nothing, and ends with a plain clear", () => {
  const game = play();
  const earned = (lines) => {
    arrange(game, { rows: [], piece: ["O"] }).press("space");
    return wellOf(clearLines(arrange(game, { points: 0, lines: 0 }), lines)).points - 16;
  };
  assert.deepEqual([4, 4, 4, 1, 4].map(earned), [800, 1200, 1200, 100, 800]);
  assert.equal(spin(SLOT, [2, 1, 1], ["up"], { backToBack: true }), 1800);
  assert.equal(spin([".#########"], [1, 1, 0], ["up"], { backToBack: true }), 300);
  assert.equal(spin([".########."], [1, 1, 0], ["up"], { backToBack: true }), 100, "no line, no bonus");
});

Deno.test("each clear in a row adds 50 more, until a piece clears nothing", () => {
  const game = play();
  const earned = (lines) => wellOf(clearLines(arrange(game, { points: 0 }), lines)).points - 16;
  assert.deepEqual([1, 1, 2, 0, 1].map(earned), [100, 150, 400, 0, 100]);
});

Deno.test("emptying the well earns a bonus", () => {
  const game = arrange(play(), { rows: rowsOf("########..", "########.."), piece: ["O", 8, 1] }).press(
    "space",
  );
  assert.equal(wellOf(game).points, 2 + 300 + 1200);
});

Deno.test("the game is lost when a piece has no room to appear, or locks wholly above the well", () => {
  const tower = (row, height) => rowsOf(...Array(height).fill(row));
  const outcome = (rows, piece) => arrange(play(), { rows, piece }).press("space").status.outcome;
  assert.equal(outcome(tower("....##....", 19), ["O", 4, 20]), "lost");
  assert.equal(outcome(tower("....##....", 18), ["O", 4, 20]), undefined);
  assert.equal(outcome(tower("##........", 20), ["O", 0, 21]), "lost");
  assert.equal(outcome(tower("##........", 19), ["O", 0, 21]), undefined);
});

Deno.test("a marathon ends at 150 lines, a sprint at 40 with its time, and an ultra at two minutes", () => {
  assert.equal(clearLines(arrange(play(), { lines: 148 }), 1).status.outcome, undefined);
  assert.equal(clearLines(arrange(play(), { lines: 149 }), 1).status.outcome, "won");
  const sprint = arrange(play({ options: { mode: "sprint" } }).wait(9000).press("left").wait(1234), {
    lines: 38,
  });
  const { outcome, score } = clearLines(sprint, 4).status;
  assert.deepEqual([outcome, score, sprint.run.header.ranking.better], ["won", 1234, "lower"]);
  const ultra = play({ options: { mode: "ultra" } }).press("left").wait(100_000);
  arrange(ultra, { rows: [] }).wait(19_999);
  assert.deepEqual([ultra.status.outcome, ultra.wait(1).status.outcome], [undefined, "won"]);
});

Deno.test("what is no move is refused", () => {
  for (const move of ["up", 1, {}, ["drop"]]) assert.match(play().move(move), /A move is one of/);
});

Deno.test("no tap is lost, however soon it follows a drop or a clear", () => {
  const game = clearLines(play(), 4).press("left", "left", "up", "space", "right", "z", "c", "space");
  assert.deepEqual(
    game.recording.entries.slice(-8).map(({ move }) => move).join(" "),
    "left left cw drop right ccw hold drop",
  );
});
