import assert from "node:assert/strict";
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { seatOutcomes } from "../../../core/engine/run/seat_results.ts";
import { startGame } from "../../../core/screens/play/start.ts";
import { openScores } from "../../../core/screens/scores/scores.ts";
import { tableText } from "../../../core/screens/seat_wording.ts";
import { FileRunStore } from "../../../core/store/files/file_store.ts";
import { scratchFolder, ttycadeJson } from "../../support/cli.ts";
import { Stage } from "../../support/stage.ts";
import { succeeds } from "../cli/support.ts";
import { header, moves, unexpected } from "../store/support.ts";

const SEATS = [{ name: "Ada" }, { name: "Bob" }, { name: "steady", bot: "steady" }];

/** A run of format 1 that Bob won, and two of format 2: Ada won one, and the bot the other. */
async function homeWithRuns() {
  const home = scratchFolder();
  const ranking = { table: "players person,person,steady", label: "Turns", better: "lower" };
  const common = { game: "zombie-dice", player: "Ada & Bob", ranking, options: { players: SEATS } };
  const seats = (...pairs) => pairs.map(([score, place]) => ({ score, place }));
  for (
    const result of [
      { outcome: "won", score: 7, winners: [1] },
      { outcome: "won", score: 5, winners: [0], seats: seats([5, 1], [4, 3], [4, 2]) },
      { outcome: "lost", score: 6, winners: [2], seats: seats([6, 2], [8, 2], [6, 1]) },
    ]
  ) {
    const changes = { ...common, ...result.seats && { ttycade: 2, seats: SEATS } };
    await new FileRunStore(home).create(header(changes), unexpected, [...moves(1), { t: 900, result }])
      .close();
  }
  return home;
}

Deno.test("headings say in words who sat where", () => {
  for (
    const [kinds, words] of Object.entries({
      "person": "alone",
      "person,person": "2 people",
      "person,steady": "against steady",
      "steady,person": "against steady from seat 2",
      "person,odds,person,shark": "2 people against odds and shark from seats 1 and 3",
      "odds,shark": "odds against shark",
    })
  ) {
    const seats = kinds.split(",").map((kind) => ({ name: kind, bot: kind === "person" ? undefined : kind }));
    assert.equal(
      tableText(undefined, `dice 5, players ${kinds}, wild yes`, seats),
      `dice 5, ${words}, wild yes`,
    );
  }
  assert.equal(tableText(undefined, "size 8x5"), "size 8x5");
});

Deno.test("a game that names no winners sets its people against its bots, and a tie of all is a draw", () => {
  const outcomes = (result) =>
    seatOutcomes(SEATS, { score: 1, ...result }).map(({ outcome }) => outcome).join();
  assert.equal(outcomes({ outcome: "lost" }), "lost,lost,won");
  assert.equal(
    outcomes({ outcome: "won", winners: [0, 1, 2], seats: Array(3).fill({ score: 1, place: 1 }) }),
    "draw,draw,draw",
  );
});

Deno.test("runs shows a lone person's own score, not the winning bot's", async () => {
  const home = scratchFolder();
  const result = { outcome: "lost", score: 9, seats: [{ score: 9, place: 1 }, { score: 4, place: 2 }] };
  const changes = { ttycade: 2, seats: [SEATS[2], SEATS[0]] };
  await new FileRunStore(home).create(header(changes), unexpected, [...moves(1), { t: 900, result }]).close();
  assert.match(await succeeds("runs", { home }), /lost +4 /);
});

Deno.test("runs and scores give each person a line and a record, in both formats", async () => {
  const home = await homeWithRuns();
  const lines = (await succeeds("scores", { home })).replace(/ +0:00| +2030.*/g, "").replace(/ +/g, " ");
  assert.deepEqual(lines.trim().split(/\n ?/), [
    "Zombie Dice (2 people against steady)",
    "# Player Turns Time Result Date Run",
    ...["1 Ada 5 won", "2 Bob 7 won", "- Bob 4 lost", "- Ada 6 lost", "- Ada 7 lost", "- Bob 8 lost"],
    "",
    "Zombie Dice (head to head)",
    "Player Against Won Lost Drawn",
    ...["Ada Bob 1 1 1", "Ada steady 1 1 0", "Bob Ada 1 1 1", "Bob steady 1 2 0"],
  ]);
  assert.match(await succeeds("runs", { home }), /Ada & Bob +lost[^]*Ada won[^]*Bob won/);
  const [best] = await ttycadeJson(["scores"], { home });
  assert.deepEqual([best.rank, best.player, best.outcome, best.table], [
    1,
    "Ada & Bob",
    "won",
    "players person,person,steady",
  ]);
  assert.deepEqual(best.seats[1], {
    name: "Bob",
    bot: null,
    outcome: "lost",
    score: 4,
    place: 3,
    rank: 3,
    record: [
      { opponent: "Ada", bot: null, wins: 1, losses: 1, draws: 1 },
      { opponent: "steady", bot: "steady", wins: 1, losses: 2, draws: 0 },
    ],
  });
});

Deno.test("the scores screen has a line for each person, and a page of records", async () => {
  using stage = await Stage.open(openScores, { home: await homeWithRuns() });
  assert.match(stage.text, /2 people against steady[^]*1 +Ada +5 +won[^]*- +Bob +4 +lost/);
  await stage.press("down");
  assert.match(stage.text, /head to head[^]*Bob +steady +1 +2 +0/);
});

Deno.test("the results, on the screen and in line mode, give places, ranks and records", async () => {
  // Ada claims two sixes and Bob calls, which with this seed he wins.
  const request = { seed: "a", typed: { players: "Ada,Bob", dice: "1" } };
  using stage = await Stage.open((session) => startGame(session, builtinGame("liars-dice"), request));
  for (const key of ["enter", "up", "left", "enter", "enter", "c"]) {
    await stage.wait(2000);
    await stage.press(key);
  }
  await stage.wait(8000);
  assert.match(stage.text, /Bob wins[^]*1st Bob \(Dice left 1\) {2}2nd Ada \(Dice left 0\)/);
  assert.match(
    stage.text,
    /Ada +Rank 2 of 2[^]*0-1 against Bob[^]*Bob +Rank 1 of 2[^]*1-0 against Ada/,
  );
  const output = await succeeds("liars-dice --plain --players Ada,Bob --dice 1 --seed a", {
    home: stage.home,
    input: "\n2x6\n\n\ncall\n",
  });
  assert.match(output, /Bob wins\. 1st Bob, Dice left 1\. 2nd Ada, Dice left 0\. Time/);
  assert.match(output, /^Ada: Rank [34] of 4\. Against Bob: won 0, lost 2\.$/m);
});

Deno.test("an opponent on a ladder goes by its name, and not its id", async () => {
  const home = scratchFolder();
  const output = await succeeds("zombie-dice --plain --level 1 --seed 3", {
    home,
    input: "n\ny\n".repeat(40),
  });
  assert.match(output, /Against Tiny Nibbles: won 1/);
  assert.match(await succeeds("scores", { home }), /Tiny Nibbles +1 +0 +0/);
  using stage = await Stage.open((session) => startGame(session, builtinGame("zombie-dice"), { level: "1" }));
  // Whoever never stops never scores.
  while (!stage.text.includes("Play again")) {
    await stage.press(" ");
    await stage.wait(1000);
  }
  assert.match(stage.text, /1st +Tiny Nibbles[^]*0-1 against Tiny Nibbles/);
  assert.doesNotMatch(stage.text, /tiny-nibbles/);
});

Deno.test("a mode is called by what is unusual in it, which the usual opponents are not", async () => {
  const home = scratchFolder();
  for (const choice of ["", " --players you,steady"]) {
    await succeeds(`zombie-dice --plain${choice}`, { home, input: "n\n".repeat(500) });
  }
  using stage = await Stage.open(openScores, { home });
  assert.match(stage.text, /Standard +1/);
  assert.match(stage.text, /Against steady +1/);
});

Deno.test("line mode tells the streak after the daily that counts, and not after practice", async () => {
  const setup = { home: scratchFolder(), input: "n\n".repeat(500) };
  assert.match(await succeeds("zombie-dice --plain --daily", setup), /^Daily: 1-day streak\.$/m);
  assert.doesNotMatch(await succeeds("zombie-dice --plain --daily", setup), /streak/);
});
