import assert from "node:assert/strict";
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { resumeGame, startGame } from "../../../core/screens/play/start.ts";
import { FileRunStore } from "../../../core/store/files/file_store.ts";
import { scratchFolder } from "../../support/cli.ts";
import { duelGame } from "../../support/duel.ts";
import { Stage } from "../../support/stage.ts";
import { toyGame, toyListing } from "../../support/toy.ts";

const play = (game, request = {}, setup = {}) =>
  Stage.open((session) => startGame(session, toyListing(game), request), setup);
const TICKING = { typed: { period: "100" } };
const clockGame = () => toyGame({ draw: ({ canvas, now }) => canvas.text(0, 0, `Time ${now}`) });

Deno.test("a game is drawn above a line of its keys", async () => {
  using stage = await play(toyGame(), {}, { width: 60, height: 6 });
  assert.deepEqual(stage.lines, [
    "Total 0",
    "",
    "",
    "",
    "",
    "    Space Roll  e End  u Undo  ? Help  q Quit  Esc Menu",
  ]);
  await stage.resize(30, 6);
  assert.equal(stage.lines[5], " Space Roll  e End  Esc Menu");
});

Deno.test("Esc opens a menu of every command, in which nothing ticks or wakes", async () => {
  using stage = await play(clockGame(), TICKING, { width: 39, height: 12 });
  await stage.wait(250);
  await stage.press("escape");
  assert.deepEqual(stage.lines, [
    "Time╭────────── Paused ──────────╮",
    "    │                            │",
    "    │  ▸ Resume               p  │",
    "    │    Help                 ?  │",
    "    │    Undo                 u  │",
    "    │    Redo            Ctrl-R  │",
    "    │    Restart              r  │",
    "    │    Quit                 q  │",
    "    │                            │",
    "    ╰────────────────────────────╯",
    "",
    "   ↑↓ Choose  Enter Select  Esc Back",
  ]);
  assert.equal(stage.clock.timers.size, 0);
});

Deno.test("a real-time game counts down before it goes on", async () => {
  using stage = await play(clockGame(), TICKING);
  await stage.wait(250);
  await stage.press("p");
  await stage.wait(60_000);
  await stage.press("p");
  for (const count of [3, 2, 1]) {
    assert.match(stage.text, new RegExp(`^Time 250[^]*│   ${count}   │`));
    await stage.wait(401);
  }
  await stage.wait(60);
  assert.equal(stage.lines[0], "Time 300");
});

Deno.test("losing focus pauses a real-time game, and leaves a turn-based one alone", async () => {
  for (const [request, paused] of [[TICKING, true], [{}, false]]) {
    using stage = await play(toyGame(), request);
    await stage.emit({ type: "focus", focused: false });
    assert.equal(stage.text.includes("Paused"), paused);
  }
});

Deno.test("below the minimum size a game pauses, names the size, and is unharmed", async () => {
  using stage = await play(clockGame(), TICKING);
  await stage.wait(100);
  await stage.resize(19, 6);
  assert.match(stage.text.replace(/\s+/g, " "), /the window is 19x6, and this needs 20x6/);
  await stage.press("e");
  await stage.resize(1, 1);
  await stage.wait(5000);
  await stage.resize(80, 24);
  assert.match(stage.text, /^Time 100[^]*Paused/);
});

Deno.test("restart asks first in an unfinished run", async () => {
  using stage = await play(toyGame());
  await stage.press(" ", "r");
  assert.match(stage.text, /Restart\?/);
  await stage.press("n");
  assert.match(stage.lines[0], /Total [1-6]/);
  await stage.press("r", "y");
  assert.equal(stage.lines[0], "Total 0");
  assert.equal((await stage.session.player.runs.list()).length, 1);
});

Deno.test("a pause names the game, and a restart of the daily says that it would be practice", async () => {
  using stage = await play(toyGame(), { daily: true });
  await stage.press(" ", "escape");
  assert.match(stage.text, /Paused[^]*Toy, daily/);
  await stage.press("r");
  assert.match(stage.text, /Only this first try counts/);
  await stage.press("y", " ", "r");
  assert.match(stage.text, /Start a new game\?/);
});

Deno.test("the results give the score, the rank and a new best, and marked runs rank apart", async () => {
  using stage = await play(toyGame());
  await stage.press(" ", "e");
  assert.match(stage.text, /You win[^]*Total +[1-6][^]*Time +0:00[^]*Rank 1 of 1/);
  await stage.click("Play again");
  await stage.press("e");
  assert.match(stage.text, /│ +Rank 2 of 2/);
  await stage.press("u", "e");
  assert.match(stage.text, /Rank 1 of 1[^]*Ranked apart: undo/);
  const scores = (await stage.session.player.runs.list()).map((run) =>
    [run.result?.outcome, ...run.marks].join(" ")
  );
  assert.deepEqual(scores.sort(), ["won", "won", "won undo"], "undoing a result keeps its score");
  await stage.press("escape");
  assert.doesNotMatch(stage.text, /You win/);
  await stage.press("x");
  assert.match(stage.text, /You win/);
});

Deno.test("keys meant for a real-time game do not answer its results", async () => {
  using stage = await play(toyGame(), TICKING);
  await stage.wait(150);
  await stage.press("e", " ");
  assert.match(stage.text, /You win/);
  await stage.wait(800);
  await stage.press(" ");
  assert.doesNotMatch(stage.text, /You win/);
});

Deno.test("a key that is held or hammered as a game ends never answers a screen that appears by itself", async () => {
  const ends = { input: ({ input }) => input.type === "action" ? "end" : undefined };
  for (const [request, gap] of [[TICKING, 30], [{}, 30], [{}, 300]]) {
    using stage = await play(toyGame(ends), request);
    await stage.press(" ");
    await stage.wait(600);
    for (let time = 0; time < 3000; time += gap) {
      await stage.press(" ");
      assert.match(stage.text, /You win/);
      await stage.wait(gap);
    }
    await stage.press("enter");
    assert.doesNotMatch(stage.text, /You win/, "another key works at once");
  }
});

Deno.test("two keys that are hammered in turn do not answer it either", async () => {
  let presses = 0;
  const ends = { input: ({ input }) => input.type === "action" && ++presses === 3 ? "end" : undefined };
  using stage = await play(toyGame(ends), {});
  for (let round = 0; round < 8; round++) {
    for (const key of ["enter", " "]) {
      await stage.press(key);
      await stage.wait(200);
      if (presses >= 3) assert.match(stage.text, /You win/);
    }
  }
  await stage.wait(700);
  await stage.press("enter");
  assert.doesNotMatch(stage.text, /You win/, "a key that has gone quiet works again");
});

Deno.test("a curtain hides one person's secrets from the next, and a held key does not lift it", async () => {
  using stage = await play(duelGame(), { typed: { players: "Ada,Bob" } }, { width: 39, height: 12 });
  assert.match(stage.text, /^Seat undefined holds null[^]*Ada's turn/);
  await stage.press("enter");
  assert.match(stage.text, /^Seat 0 holds 700/);
  await stage.press(" ", " ", " ");
  assert.deepEqual(stage.lines, [
    "Seat undefined holds null on 39",
    "  ╭────────── Bob's turn ──────────╮",
    "  │                                │",
    "  │    Everyone else, look away.   │",
    "  │                                │",
    "  │  ▸ I am Bob                    │",
    "  │    Quit                     q  │",
    "  │                                │",
    "  ╰────────────────────────────────╯",
    "",
    "",
    "   ↑↓ Choose  Enter Select  Esc Menu",
  ]);
  await stage.press("enter");
  assert.deepEqual(stage.lines.slice(0, 2), ["Seat 1 holds 701 on 39", "public 0"]);
});

Deno.test("watching bots shows their names and speed, and any seat can be taken over", async () => {
  using stage = await play(duelGame(), { typed: { players: "roller,roller" } });
  await stage.press("+", "up");
  assert.match(stage.lines[23], /Watching roller, roller 2 {2}↑↓ Speed 4× {2}t Take over/);
  await stage.wait(250);
  assert.equal(stage.lines[1], "public 0, public 1");
  await stage.press("t", "2");
  await stage.wait(2000);
  assert.deepEqual(stage.lines.slice(0, 2), ["Seat 1 holds 701 on 80", "public 0"]);
  await stage.press("e");
  assert.match(stage.text, /Ada wins/);
  const [{ seats, marks }] = await stage.session.player.runs.list({ finished: true });
  assert.deepEqual([seats, marks], [[{ name: "roller", bot: "roller" }, { name: "Ada" }], [
    "takeover",
    "bot",
  ]]);
});

Deno.test("pasted text fires no action and no command", async () => {
  using stage = await play(toyGame());
  await stage.press("\x1b[200~ eq\r\x1b[201~");
  assert.deepEqual([stage.lines[0], stage.ending], ["Total 0", undefined]);
});

Deno.test("help shows the player's own keys", async () => {
  const home = scratchFolder();
  Deno.writeTextFileSync(`${home}/settings.json`, '{ "keys": { "toy": { "roll": ["x", "enter"] } } }');
  using stage = await play(toyGame(), {}, { home });
  await stage.press(" ", "?");
  assert.match(stage.text, /^Total 0[^]*Adds up dice[^]*Roll +x {2}Enter/);
});

Deno.test("where nothing can be saved, the game plays and says so once", async () => {
  const file = `${scratchFolder()}/file`;
  Deno.writeTextFileSync(file, "");
  using stage = await play(toyGame(), {}, { home: `${file}/home` });
  await stage.press(" ");
  assert.match(stage.text, /^Total [1-6][^]*sav/);
  await stage.wait(5000);
  await stage.press(" ", " ", "e");
  assert.match(stage.text, /You win/);
  await stage.press("escape");
  assert.doesNotMatch(stage.text, /sav/);
});

Deno.test("quitting leaves a summary, and a resumed run opens paused with its undo history", async () => {
  const home = scratchFolder();
  using first = await Stage.open((session) => startGame(session, builtinGame("peg-solitaire"), {}), { home });
  const start = first.lines.slice(0, -1);
  await first.press("up", "up", "enter", "down");
  await first.wait(2000);
  await first.press("q");
  assert.deepEqual(first.session.farewell, [
    "Peg Solitaire: unfinished. Pegs left 31, Time 0:02.",
    "Saved. To go on: ttycade resume",
  ]);

  const [{ id }] = await new FileRunStore(home).list();
  using second = await Stage.open((session) => resumeGame(session, id), { home });
  assert.match(second.text, /Paused/);
  await second.press("enter");
  assert.notDeepEqual(second.lines.slice(0, -1), start);
  await second.press("u");
  assert.deepEqual(second.lines.slice(0, -1), start);
});

Deno.test("a game with held actions asks for releases, and a pause lets go of its keys", async () => {
  const inputs = [];
  const game = toyGame({ input: ({ input }) => void inputs.push(input.type) }, {
    actions: { up: { label: "Up", held: true } },
  });
  using stage = await play(game);
  stage.terminal.reportsReleases = stage.terminal.wantsReleases;
  await stage.press("up");
  await stage.wait(5000);
  assert.deepEqual(inputs, ["action"]);
  await stage.press("escape", "q");
  assert.deepEqual([inputs, stage.terminal.wantsReleases], [["action", "release"], false]);
});

Deno.test("the winner's name is the headline, and a loss has no rank where only wins count", async () => {
  const status = ({ state }) => ({ score: 0, turn: 0, ...state.over && { outcome: "lost", winners: [1] } });
  const options = { players: { type: "seats", min: 2, max: 2, default: ["you", "roller"] } };
  using stage = await play(
    toyGame({ status }, { options, score: { label: "Time", better: "lower", winsOnly: true } }),
  );
  await stage.press("e");
  assert.match(stage.text, /roller wins/);
  assert.doesNotMatch(stage.text, /Rank/);
});

Deno.test("undoing and redoing a result adds no score, and leaving it undone leaves a run to go on with", async () => {
  using stage = await play(toyGame());
  await stage.press(" ", "e", "u", "\x12", "u", "\x12");
  assert.match(stage.text, /Rank 1 of 1/);
  await stage.wait(1000);
  await stage.press("u", "q");
  const runs = await stage.session.player.runs.list();
  assert.deepEqual(runs.map((run) => run.result?.outcome ?? "unfinished").sort(), ["unfinished", "won"]);
});

Deno.test("a second click in one read does not reach a screen that has closed", async () => {
  let starts = 0;
  const game = toyGame({ createUi: () => ({ number: ++starts }) });
  using stage = await play(game);
  await stage.press("e");
  const y = stage.lines.findIndex((line) => line.includes("Play again"));
  const click = { type: "pointer", phase: "down", button: "left", x: 60, y };
  await stage.emit(click, click);
  assert.equal(starts, 2);
});

Deno.test("leaving a game unloads it, and a restart does not", async () => {
  let unloads = 0;
  using stage = await play({ ...toyGame(), unload: () => unloads++ });
  await stage.press("r");
  assert.equal(unloads, 0);
  await stage.press("q");
  assert.equal(unloads, 1);
});

Deno.test("a terminal that stalls stops game time, until it takes frames again", async () => {
  using stage = await play(clockGame(), TICKING);
  const { promise, resolve } = Promise.withResolvers();
  stage.terminal.show = () => promise;
  await stage.wait(10_000);
  delete stage.terminal.show;
  resolve();
  await stage.wait(0);
  assert.equal(stage.lines[0], "Time 400");
  await stage.wait(100);
  assert.equal(stage.lines[0], "Time 500");
});
