// What releases have stored and published for plugins of api 2. If one of these fails, fix the product.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { openLocalPlayer } from "../../../core/cli/local_player.ts";
import { ROOT, scratchFolder, ttycadeJson } from "../../support/cli.ts";
import { fails, succeeds } from "./support.ts";

const GOLDEN = `${ROOT}tests/fixtures/golden`;
const PACKAGE = "b3da121218216423e266095f56bda8e60dd28423a36e3c5151b875fb83a2995a";
const DELETED = "1maq9d26tc3";

function progressHome() {
  const home = scratchFolder();
  cpSync(`${GOLDEN}/progress/home`, home, { recursive: true });
  return home;
}

Deno.test("the golden settings and last choices of a later release are taken up", async () => {
  const home = progressHome();
  const player = await openLocalPlayer({ data: home, settings: `${home}/settings.json` });
  const { repeatDelay, repeatInterval, indexes } = player.settings;
  assert.deepEqual(
    [player.settingsProblem, repeatDelay, repeatInterval, indexes],
    [undefined, 120, 0, ["https://example.org/games.git"]],
  );
  assert.deepEqual(await player.lastChoices.load(), {
    game: "climb",
    options: { climb: { height: "7" } },
    defaults: { climb: { mode: "race" } },
  });
  assert.deepEqual(await player.runs.dailyDays(), ["2026-12-25"]);
});

Deno.test("golden runs keep their ranks, open levels and hand on saved data, also once restored", async () => {
  const home = progressHome();
  const scores = await succeeds("scores", { home });
  const lines = [...scores.matchAll(/^Climb \((.*)\)\n.*\n +(\S+) +Ada +(\d+)/gm)];
  assert.deepEqual(lines.map((line) => line.slice(1).join(" | ")), [
    "level Hill | 1 | 1",
    "level Peak | - | 1",
    "mode walk | 1 | 1",
    "daily 2026-12-25 | - | 0",
    "daily 2026-12-25; marked runs | 1 | 2",
  ]);
  await fails(1, "climb --level sky --plain", /locked: win level 2/, { home });
  assert.match(await succeeds("climb --level peak --plain", { home }), /games before 3/);
  await succeeds(["restore", DELETED], { home });
  assert.match(await succeeds("climb --plain", { home }), /games before 4/);
  assert.deepEqual((await ttycadeJson(["verify", DELETED], { home })).result.saved, { games: 4 });
});

Deno.test("the golden package, with its imports, installs under its hash and verifies its run", async () => {
  const home = scratchFolder();
  await succeeds(["plugin", "add", `${GOLDEN}/progress/climb.tgz`], { home });
  assert.equal((await ttycadeJson(["plugin", "list"], { home }))[0].hash, PACKAGE);
  await succeeds(["verify", `${GOLDEN}/progress/home/runs/1maq9cyf5m4.jsonl`], { home });
});

Deno.test("the golden index lists its games, and its folder gives them by name", async () => {
  const home = scratchFolder();
  const index = Deno.realPathSync(`${GOLDEN}/publishing`);
  await succeeds(["config", "indexes", index], { home });
  const found = await ttycadeJson(["plugin", "search"], { home });
  assert.deepEqual(found.map(({ id, author, source }) => [id, author, source]), [
    ["tock", "Ada", index],
    ["tap", null, index],
    ["far", null, "https://example.org/far.git#main"],
  ]);
  assert.match(await succeeds("plugin add tock", { home }), /^Installed Tock/);
  const games = await ttycadeJson(["plugin", "info", index], { home });
  assert.deepEqual(games.map(({ id, installed }) => [id, installed]), [["tap", false], ["tock", true]]);
});
