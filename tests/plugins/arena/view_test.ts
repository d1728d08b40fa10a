import assert from "node:assert/strict";
import { arrange, cells, play } from "./support.ts";

const SMALLEST = { width: 39, height: 11 };
const ASCII = { ascii: true, colors: 0 };
const text = (tester) => tester.screen().join("\n");

Deno.test("in ASCII without colour, snakes differ by skin and number, beside their health and length", () => {
  const snakes = [["3,1 2,1 1,1 1,2", "right", { health: 40 }], ["4,4 4,5 5,5", "up", { wins: 2 }]];
  const table = { food: cells("5,2"), hazards: cells("0,6 1,6 2,6 3,6 4,6 5,6 6,6") };
  assert.deepEqual(
    arrange(snakes, { table, options: { size: "7x7" }, size: SMALLEST, look: ASCII }).screen(),
    [
      "",
      "+--------------+ Round 1    first to 3",
      "|              |",
      "|  ####1>      | #1# Ada           ...",
      "|  ##      ()  |  40 ====-----   len 4",
      "|              |",
      "|        2^    | :2: Bob           **.",
      "|        ::::  | 100 =========   len 3",
      "|..............|",
      "+--------------+",
      "",
    ],
  );
});

Deno.test("the countdown shows each viewer which snake is theirs, and others by name", () => {
  const tester = play({ options: { players: "Ada,Bob" }, look: ASCII });
  for (const seat of [0, 1]) {
    const { y } = tester.as(seat).find("YOU");
    const pointer = tester.screen()[y].includes("^ YOU") ? -1 : 1;
    assert.match(tester.screen()[y + pointer], new RegExp(`${seat + 1}[>^v]|<${seat + 1}`));
  }
  assert.doesNotMatch(text(tester.as("spectator")), /YOU/);
  assert.equal(text(tester).match(/Ada|Bob/g).length, 4);
  assert.deepEqual([0, 1000, 1000].map((wait) => tester.wait(wait).screen()[11].match(/ (\d) /)[1]), [
    "3",
    "2",
    "1",
  ]);
});

Deno.test("only its owner sees a head turn before the step", () => {
  const tester = arrange([["5,5 4,5 3,5", "right"], ["2,8 1,8 0,8", "right"]]).as(0).press("up");
  assert.match(text(tester), /1▲/);
  for (const other of [1, "spectator"]) assert.match(text(tester.as(other)), /1►/);
});

Deno.test("each cause of death is marked and named", () => {
  const bob = ["7,5 8,5 9,5 10,5", "left"];
  const cases = [
    [["10,1 9,1 8,1", "right"], "hit the wall"],
    [["5,5 4,5 3,5", "right"], "lost head-on to Bob"],
    [["5,5 4,5 3,5 2,5", "right"], "met head-on with Bob"],
    [["8,4 8,3 8,2", "down"], "ran into Bob"],
    [["1,1 1,2 2,2 2,1 3,1", "right"], "bit itself"],
    [["5,1 4,1 3,1", "right", { health: 1 }], "starved"],
    [["5,2 4,2 3,2", "right", { health: 9 }], "died in the hazard"],
  ];
  for (const [ada, words] of cases) {
    const snakes = [ada, bob, ["2,8 1,8 0,8", "right"], ["2,9 1,9 0,9", "right"]];
    const tester = arrange(snakes, { table: { hazards: cells("6,2") } }).wait(150);
    tester.find(`Ada ${words}`);
    const panel = tester.find("Round").x;
    assert.ok(tester.screen().some((line) => line.slice(0, panel).includes("✕")), words);
  }
});

Deno.test("the last crash stays in sight, and then the scoreboard ranks the snakes", () => {
  for (const size of [SMALLEST, undefined]) {
    const tester = arrange([["10,1 9,1 8,1", "right"], ["5,5 4,5 3,5", "right"]], { size }).wait(150);
    tester.find(size ? "Bob wins" : "Round to Bob");
    assert.doesNotMatch(text(tester), /Wins/);
    assert.match(
      text(tester.wait(1500)),
      /Bob +★·· +0 +survived[^]*Ada +··· +0 +hit the wall[^]*Next round in 3/,
    );
  }
});

Deno.test("eight snakes on 19×19 fit the smallest window, and so does their scoreboard", () => {
  const players = `Ada,${Array(7).fill("random")}`;
  const tester = play({ options: { players, size: "19x19" }, size: SMALLEST }).wait(3000);
  assert.equal(text(tester).match(/[1-8] +(Ada|rand\S*) +(99|100) +[34]/g).length, 8);
  assert.match(tester.screen()[10], /^▀{21}/);
  while (tester.state.table.phase === "playing") tester.wait(150);
  assert.equal(text(tester.wait(1500)).match(/[1-8] +(Ada|random \d|random) +[★·]{3}/g).length, 8);
});

Deno.test("the board grows by whole steps with the window", () => {
  const widthAt = (width, height) => {
    const tester = play({ options: { players: "Ada,Bob" }, size: { width, height }, look: ASCII });
    return text(tester).match(/\+(-+)\+/)[1].length / 19;
  };
  assert.deepEqual([widthAt(80, 23), widthAt(140, 44), widthAt(250, 69)], [2, 4, 6]);
});
