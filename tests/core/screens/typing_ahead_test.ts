// Keys that arrive in one read, or faster than a game answers, must do what they do one at a time.
import assert from "node:assert/strict";
import { GameFault } from "../../../core/base/errors.ts";
import { startGame } from "../../../core/screens/play/start.ts";
import { openReplay } from "../../../core/screens/replay/replay.ts";
import { Stage } from "../../support/stage.ts";
import { toyGame, toyListing } from "../../support/toy.ts";

/** A game that answers later, as one in a sandbox does. `beforeMove` may delay or fail a move. */
function lateGame(callbacks, beforeMove = () => {}) {
  const game = toyGame(callbacks);
  function createMachine() {
    const machine = game.createMachine();
    for (const name of ["input", "apply", "restore", "resetViewers", "draw"]) {
      const method = machine[name].bind(machine);
      machine[name] = async (...args) => {
        await (name === "apply" && beforeMove());
        return method(...args);
      };
    }
    return machine;
  }
  return { ...game, createMachine };
}

const play = (game) => Stage.open((session) => startGame(session, toyListing(game), { seed: "s" }));

const GAMES = {
  "answers at once": () => toyGame(),
  "answers later": () => lateGame(),
  "can take text": () => lateGame({ typing: () => false }),
};
const BURSTS = [" r", " p", " pp ", " p\x1b[B\r", " ry ", " ep", " er", " eu", " q ", "?\r "];

for (const [name, game] of Object.entries(GAMES)) {
  Deno.test(`in a game that ${name}, a command keeps its place among the keys of one read`, async () => {
    for (const burst of BURSTS) {
      using together = await play(game());
      using apart = await play(game());
      await together.press(burst);
      for (const key of burst.match(/.\[B|[^]/g)) {
        await apart.press(key);
        // The results ignore a key that comes at once.
        if (key === "e") await apart.press("escape");
      }
      const seen = ({ text, session }) => session.isEmpty ? session.farewell.join() : text;
      assert.equal(seen(together), seen(apart), JSON.stringify(burst));
    }
  });
}

Deno.test("a game that hangs in a move can still be left, and its fault is still told", async () => {
  const move = Promise.withResolvers();
  using stage = await play(lateGame({}, () => move.promise));
  stage.terminal.emit(
    [..." q"].map((text) => ({ type: "key", key: text.trim() || "space", text, phase: "press" })),
  );
  assert.ok(stage.terminal.isOpen);
  while (stage.clock.fire(stage.clock.time + 300) && stage.terminal.isOpen);
  assert.ok(!stage.terminal.isOpen);
  const error = new GameFault("apply took too long");
  move.reject(error);
  while (!stage.ending) await stage.wait(0);
  assert.deepEqual(stage.ending, { code: 1, error });
});

Deno.test("in a replay, Space straight after End plays from the start", async () => {
  const game = lateGame();
  using stage = await play(game);
  await stage.press(" ", " ", "e");
  await stage.wait(1000);
  const { session } = stage;
  session.player.arcade.catalog.loadFor = () => Promise.resolve(game);
  const [{ id }] = await session.player.runs.list();
  session.await(openReplay(session, id), (screen) => session.push(screen));
  await stage.wait(0);
  await stage.press(" ", "\x1b[H\x1b[F ");
  await stage.wait(100);
  assert.match(stage.text, /^Total 0[^]*Space Pause/);
});

Deno.test("a game that finishes loading after the player has left is unloaded", async () => {
  using stage = await play(toyGame());
  const { session } = stage;
  const [loading, unloaded] = [Promise.withResolvers(), Promise.withResolvers()];
  const listing = { ...toyListing(toyGame()), load: () => loading.promise };
  session.await(startGame(session, listing, {}), () => assert.fail("the session has ended"));
  session.end({ code: 0 });
  loading.resolve({ ...toyGame(), unload: unloaded.resolve });
  await unloaded.promise;
});

Deno.test("while something loads, the first 4,096 keys wait for it and the rest are dropped", async () => {
  using stage = await play(toyGame());
  const keys = [];
  stage.session.push({ draw() {}, handle: ({ key }) => keys.push(key) });
  const release = stage.session.holdInput();
  const press = (key) => ({ type: "key", key, text: key, phase: "press" });
  stage.terminal.emit([...Array(4096).fill(press("a")), press("b")]);
  assert.equal(keys.length, 0);
  release();
  stage.terminal.emit([press("c")]);
  assert.deepEqual([keys.length, ...keys.slice(-2)], [4097, "a", "c"]);
});
