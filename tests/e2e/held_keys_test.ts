import assert from "node:assert/strict";
import { writePlugin } from "../core/catalog/plugin_fixture.ts";
import { succeeds } from "../core/cli/support.ts";
import { scratchFolder, ttycadeJson } from "../support/cli.ts";
import { launch } from "../support/pty.ts";

// It shows each press and release, and for how many tenths of a second the key was last held.
const THRUSTER = `export default {
  start: () => ({ moves: [], held: 0, due: 100 }),
  apply({ state, move }) { state.moves.push(move); if (move === "down") state.held = 0; },
  due: ({ state }) => state.due,
  tick({ state }) { state.due += 100; if (state.moves.at(-1) === "down") state.held++; },
  status: () => ({ score: 0 }),
  input: ({ input }) => ({ action: "down", release: "up" })[input.type],
  draw({ state, canvas }) { canvas.text(0, 0, "Keys [" + state.moves + "] held " + state.held); },
};`;

const KITTY = {
  switchOn: "\x1b[>31u",
  switchOff: "\x1b[<u",
  answer: "\x1b[?31u",
  press: "\x1b[120u",
  repeat: "\x1b[120;1:2u",
  release: "\x1b[120;1:3u",
};

async function launchThruster() {
  const home = scratchFolder();
  const actions = { thrust: { label: "Thrust", keys: ["x"], held: true } };
  await succeeds(["plugin", "add", writePlugin(`${home}/tap`, { actions }, { "mod.ts": THRUSTER })], {
    home,
  });
  return launch(["tap"], { home });
}

Deno.test("with the kitty protocol a key is held until its release, and the protocol ends with the game", async () => {
  await using term = await launchThruster();
  await term.sees("Keys []");
  assert.ok(term.output.includes(KITTY.switchOn));
  term.send(KITTY.answer, KITTY.press, KITTY.repeat);
  await term.sees(/Keys \[down\] held \d\d/);
  term.send(KITTY.release);
  await term.sees("Keys [down,up]");
  term.send("\x1b[113u");
  await term.sees("ttycade resume");
  assert.equal(await term.ended(), 0);
  assert.equal(term.output.split(KITTY.switchOff).length, term.output.split(KITTY.switchOn).length);
  await succeeds("verify last", { home: term.home });
});

Deno.test("without the kitty protocol a key lets go by itself, and quick taps each count", async () => {
  await using term = await launchThruster();
  await term.sees("Keys []");
  term.send("x");
  await term.sees("Keys [down,up]");
  term.send("xx");
  await term.sees("Keys [down,up,down,up,down,up]");
});

Deno.test("a held key lets go whatever happened to Shift and Ctrl meanwhile", async () => {
  await using term = await launchThruster();
  await term.sees("Keys []");
  term.send(KITTY.answer, KITTY.press, "\x1b[57442;5u", "\x1b[120:88;6:3u");
  await term.sees("Keys [down,up]");
});

Deno.test("a key that is held while a game ends leaves the results on the screen", async () => {
  const home = scratchFolder();
  await using term = launch(["polarity", "--size", "8x6", "--reduced-motion"], { home });
  await term.sees("Menu");
  const repeat = setInterval(() => term.send("d"), 30);
  try {
    await term.sees("Play again");
    await new Promise((resolve) => setTimeout(resolve, 1000));
  } finally {
    clearInterval(repeat);
  }
  assert.match(term.text, /▸ Play again/);
  assert.equal((await ttycadeJson(["runs"], { home })).length, 1);
});
