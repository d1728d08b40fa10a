// What is shipped, run from an empty folder. TTYCADE_EXECUTABLE names an executable to try beside the bundle.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { resolve } from "node:path";
import omggif from "omggif";
import { goldenHome, goldenRun, succeeds } from "../core/cli/support.ts";
import { ROOT, scratchFolder, ttycade, ttycadeJson } from "../support/cli.ts";
import { launch } from "../support/pty.ts";
import { playsNonBlocking } from "./sane_terminal.ts";

const EXECUTABLE = Deno.env.get("TTYCADE_EXECUTABLE");

async function runTask(args, options) {
  const { code, stdout, stderr } = await ttycade(["task", ...args], {
    ...options,
    program: [Deno.execPath()],
  });
  assert.equal(code, 0, stdout + stderr);
}

let bundling;

async function bundle() {
  const out = scratchFolder();
  await runTask(["bundle", "--out", out], { cwd: ROOT });
  return [Deno.execPath(), "run", "-A", `${out}/ttycade.js`];
}

/** A test of each build. It gets the options that run it with an empty home, folder and package cache. */
function buildTest(name, body) {
  const place = (program) => ({
    program,
    home: scratchFolder(),
    cwd: scratchFolder(),
    env: { DENO_DIR: scratchFolder() },
  });
  Deno.test(`the bundle ${name}`, async () => await body(place(await (bundling ??= bundle()))));
  Deno.test(`the executable ${name}`, { ignore: !EXECUTABLE }, () => body(place([resolve(EXECUTABLE)])));
}

buildTest("plays both snakes from the launcher to their results", async (place) => {
  await using term = launch([], place);
  for (const [name, sign] of [["Snake", "Length 1"], ["Ikaruga Snake", "Flip"]]) {
    await term.sees(`▸ ${name}`);
    term.send("enter");
    await term.sees(new RegExp(`${sign}[^]*Esc Menu`));
    term.send("up");
    await term.sees(/GAME OVER[^]*Rank 1 of 1/);
    // The results ignore keys for a moment. Up does no harm however often it is sent.
    await term.until("the results to listen", () => !term.text.includes("▸ Play again") || term.send("up"));
    term.send("q");
    await term.sees("Settings");
    term.send("down");
  }
  term.send("q");
  assert.equal(await term.ended(), 0);
  const scores = await ttycadeJson(["scores"], place);
  assert.deepEqual(scores.map(({ game }) => game), ["polarity", "snake"]);
  // The source agrees with what the build recorded.
  for (const { path } of scores) await succeeds(["verify", path]);
});

buildTest("plays on a terminal that was left in non-blocking mode", playsNonBlocking);

buildTest("gives hints from its embedded tables", async (place) => {
  await using term = launch(["peg-solitaire"], place);
  await term.sees("32 pegs left");
  term.send("i");
  await term.sees(/Winnable: jump \w\d-d4/);
  const hint = async (options) =>
    await succeeds("zombie-dice --plain --seed 1", { ...options, input: "hint\n" });
  assert.equal(/.*%.*/.exec(await hint(place))[0], /.*%.*/.exec(await hint())[0]);
});

buildTest("writes, installs and plays a plugin", async (place) => {
  await succeeds("plugin new lights --template turns", place);
  await succeeds("plugin add lights", place);
  await using term = launch(["lights", "--seed", "1"], place);
  await term.sees("Moves 0");
  term.send(" ");
  await term.sees("Moves 1");
  term.send("q");
  assert.equal(await term.ended(), 0);
  assert.equal((await ttycadeJson(["verify", "last"], place)).moves, 1);
});

buildTest("opens the golden data, and exports a GIF", async (place) => {
  const home = goldenHome();
  assert.equal(
    await succeeds("scores", { ...place, home }),
    await succeeds("scores", { home: goldenHome() }),
  );
  for (const name of ["snake", "polarity", "peg-random", "dice-five-seats"]) {
    await succeeds(["verify", goldenRun(name)], place);
  }
  await succeeds(["export", goldenRun("snake-filled"), "-o", "out.gif"], place);
  assert.ok(new omggif.GifReader(Deno.readFileSync(`${place.cwd}/out.gif`)).numFrames() > 20);
});

buildTest("saves and reads settings", async (place) => {
  await succeeds("config theme light", place);
  assert.equal(await succeeds("config theme", place), "light\n");
  const { code, stderr } = await ttycade(["config", "theme", "drak"], place);
  assert.equal(code, 2);
  assert.match(stderr, /did you mean dark\?\n$/);
});

Deno.test("what deno task install leaves still plays once the checkout is deleted", async () => {
  const [checkout, root] = [scratchFolder(), scratchFolder()];
  for (
    const name of [
      "mod.ts",
      "bundle.ts",
      "deno.json",
      "deno-2.4-or-later.lock",
      "LICENSE",
      "core",
      "plugins",
      "tools",
    ]
  ) {
    cpSync(`${ROOT}${name}`, `${checkout}/${name}`, { recursive: true });
  }
  // A missing runtime makes the compile fail without any download.
  await runTask(["install", "--root", root], { cwd: checkout, env: { DENORT_BIN: `${checkout}/none` } });
  Deno.removeSync(checkout, { recursive: true });
  await using term = launch(["snake", "--size", "6x6"], { program: [`${root}/bin/ttycade`] });
  await term.sees("Length 1");
  term.send("up");
  await term.sees(/GAME OVER[^]*Rank 1 of 1/);
});

buildTest("words each mistake in a flag as the source does", async (place) => {
  for (const flags of ["--json", "--sede 1", "-x", "--seed", "--seed 1 --seed 2", "--daily=maybe"]) {
    const args = ["snake", ...flags.split(" ")];
    const [built, source] = await Promise.all([ttycade(args, place), ttycade(args)]);
    assert.deepEqual([built.code, built.stderr], [2, source.stderr]);
  }
});

buildTest("judges every reference position, which needs its compressed table", async (place) => {
  const path = `${ROOT}tests/fixtures/peg-positions.json`;
  const expected = JSON.parse(Deno.readTextFileSync(path)).map(({ winnable }) =>
    winnable ? "winnable" : "lost"
  );
  const judged = await ttycadeJson(["analyze", "peg-solitaire", path], place);
  assert.deepEqual(judged.map(({ verdict }) => verdict), expected);
});
