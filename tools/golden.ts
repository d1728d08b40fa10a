// Records tests/fixtures/golden: runs, and a whole data folder, that every later version must open to the same
// results. They are recorded once. If a test of them fails, it is the product that must change.
import { cpSync, existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Catalog } from "../core/catalog/catalog.ts";
import { dailySeed } from "../core/engine/run/header.ts";
import type { Recording, RunHeader } from "../core/engine/run/log.ts";
import { finish, wait } from "../core/base/work/work.ts";
import { ask } from "../core/engine/game/machine.ts";
import { Tester, type TestSetup } from "../core/engine/match/tester.ts";
import { LastChoicesFile } from "../core/store/settings/last_choices.ts";
import { formatRun } from "../core/store/run_reader.ts";
import { FileRunStore } from "../core/store/files/file_store.ts";

const ROOT = fileURLToPath(new URL("../", import.meta.url));
const GOLDEN = `${ROOT}tests/fixtures/golden`;
const HOME = `${GOLDEN}/home`;
const MINUTE = 60_000;

async function start(id: string, setup: TestSetup = {}): Promise<Tester> {
  return new Tester(await (new Catalog(`${HOME}/plugins`)).find(id).load(), setup);
}

/** Takes turns until the game is over. Without a turn it only lets time pass. */
function playOn(tester: Tester, turn: (tester: Tester) => void = () => {}): Recording {
  while (!tester.run.over) turn(tester.wait(1000));
  return tester.recording;
}

/** A person who steers as the game's bot would for some seconds, and then lets go. */
async function steer(id: string, seconds: number, setup: TestSetup): Promise<Tester> {
  const person = await start(id, setup);
  const { recording } = (await start(id, { ...setup, bot: person.run.game.manifest.demo!.bot }))
    .wait(seconds * 1000);
  for (const { t, move } of recording.entries) finish(person.run.replay({ t, move }));
  return person;
}

function jumpWell({ run }: Tester): void {
  finish(run.move(finish(ask(run.machine, { kind: "hint", seat: 0 })).move!));
}

function jumpBlindly({ run }: Tester): void {
  finish(run.move(finish(wait(run.machine.moves(0)))[0].move));
}

function rollTwice(tester: Tester): void {
  tester.press("n").wait(2000).press("n").wait(2000).press("y").wait(20_000);
}

async function goldenRuns(): Promise<Record<string, Recording>> {
  const triangle = await start("peg-solitaire", { options: { layout: "triangle" } });
  playOn(triangle, jumpBlindly);
  triangle.press("u", "u", "ctrl+r", "i", "i");
  const dice = (options: TestSetup["options"]): Promise<Tester> => start("zombie-dice", { options });
  const small = { size: "6x6", food: "anywhere", pace: "original" };
  return {
    "snake": playOn(await steer("snake", 60, {})),
    "snake-filled": playOn(await start("snake", { bot: "perfect", options: { ...small, walls: "wrap" } })),
    "polarity": playOn(await steer("polarity", 60, {})),
    "polarity-steady": playOn(await steer("polarity", 30, { options: { size: "8x6", turns: "steady" } })),
    "peg-english": playOn(await start("peg-solitaire"), jumpWell),
    "peg-undo-and-hints": playOn(triangle, jumpWell),
    "peg-random": playOn(await start("peg-solitaire", { options: { layout: "random" } }), jumpBlindly),
    "dice-hint": playOn((await dice({})).press("n").wait(5000).press("i"), rollTwice),
    "dice-five-seats": playOn(await dice({ players: "Ada,optimal,Bo,nervous,greedy" }), rollTwice),
    "dice-column": playOn(await dice({ players: "Ada,steady", rules: "column" }), rollTwice),
  };
}

function ttycade(...args: string[]): void {
  const { success } = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", `${ROOT}mod.ts`, ...args],
    env: { TTYCADE_HOME: HOME },
    stdout: "inherit",
    stderr: "inherit",
  }).outputSync();
  if (!success) throw new Error(`ttycade ${args.join(" ")} failed`);
}

let stored = 0;

/** Stores a run an hour after the last. Its file gets the same time, which a test can then restore. */
function store({ header, entries }: Recording, changes: Partial<RunHeader> = {}): void {
  const date = new Date(Date.UTC(2026, 0, 1) + stored++ * 60 * MINUTE);
  const runs = new FileRunStore(HOME);
  const writer = runs.create({ ...header, date: date.toISOString(), ...changes }, console.error, entries);
  writer.close();
  Deno.utimeSync(runs.folder.runFile(writer.id), date, date);
}

async function storePluginRuns(): Promise<void> {
  const scratch = Deno.makeTempDirSync();
  const source = `${scratch}/counter`;
  const edit = (name: string, from: string, to: string): void =>
    Deno.writeTextFileSync(`${source}/${name}`, Deno.readTextFileSync(`${source}/${name}`).replace(from, to));
  cpSync(`${ROOT}tests/fixtures/plugins/counter`, source, { recursive: true });
  ttycade("plugin", "add", source);
  store(playOn(await start("counter"), (tester) => tester.press("space")));
  edit("counter.ts", "1 + random", "10 + random");
  edit("plugin.json", "1.0.0", "2.0.0");
  ttycade("plugin", "update");
  store(playOn(await start("counter"), (tester) => tester.press("space")));
  Deno.removeSync(scratch, { recursive: true });
}

async function storeHome(runs: Record<string, Recording>): Promise<void> {
  const daily = "2026-01-01";
  store((await steer("snake", 5, { seed: "left" })).recording);
  const triangle = await start("peg-solitaire", { options: { layout: "triangle" } });
  for (let jumps = 0; jumps < 3; jumps++) jumpWell(triangle.wait(1000));
  finish(triangle.press("u").run.seal());
  store(triangle.recording);
  await storePluginRuns();
  store(playOn(await steer("snake", 10, { seed: "a" })));
  store(playOn(await steer("snake", 30, { seed: "b" })), { player: "Bo" });
  store(playOn(await steer("snake", 20, { seed: "c" })));
  store(playOn(await steer("snake", 40, { seed: "d" })), { marks: ["seed"] });
  store(playOn(await steer("snake", 15, { seed: "e" })), { marks: ["takeover"] });
  store(playOn(await steer("snake", 10, { seed: dailySeed(daily) })), { daily });
  for (const name of ["snake-filled", "polarity-steady", "dice-hint", "peg-undo-and-hints"]) {
    store(runs[name]);
  }

  ttycade("config", "name", "Ada");
  ttycade("config", "theme", "light");
  ttycade("config", "keys.polarity.flip", "x tab");
  ttycade("config", "options.snake.pace", "fast");
  await new LastChoicesFile(`${HOME}/last-choices.json`).save({
    game: "polarity",
    options: { polarity: { speed: "8" } },
  });
  // Listing the runs leaves their index.
  ttycade("runs");
}

if (existsSync(GOLDEN)) {
  console.error("tests/fixtures/golden is already recorded, and is never recorded again.");
  Deno.exit(1);
}
const runs = await goldenRuns();
Deno.mkdirSync(`${GOLDEN}/runs`, { recursive: true });
for (const [name, recording] of Object.entries(runs)) {
  Deno.writeTextFileSync(`${GOLDEN}/runs/${name}.jsonl`, formatRun(recording));
}
await storeHome(runs);
// Checksums and hashes depend on every byte, so git must not change line ends.
Deno.writeTextFileSync(`${GOLDEN}/.gitattributes`, "* -text\n");
// The sandbox's threads would keep the process alive.
Deno.exit(0);
