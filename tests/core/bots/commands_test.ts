import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { tally } from "../../../core/engine/bots/tournament.ts";
import { scratchFolder, ttycade, ttycadeJson } from "../../support/cli.ts";
import { fails, succeeds } from "../cli/support.ts";
import { botServer } from "./support.ts";

const DUELS = ["--size", "7x7", "--rounds", "1"];

Deno.test("simulate plays duels against a URL, counts its misses and prints no password", async () => {
  await using server = botServer(() => ({ move: "no" }));
  const against = `http://ada:hunter2@${server.host}`;
  const report = await ttycadeJson([
    "simulate",
    "arena",
    "--bot",
    "wanderer",
    "--against",
    against,
    "--games",
    "2",
    ...DUELS,
  ]);
  const asked = server.requests.filter(({ path }) => path === "/move");
  assert.deepEqual([report.against, report.misses, report.opponentMisses], [server.url, 0, asked.length]);
  assert.deepEqual(
    new Set(asked.map(({ body }) => `${body.you.id} of ${body.board.snakes.length}`)),
    new Set(["snake-1 of 2", "snake-2 of 2"]),
  );
});

Deno.test("a tournament's result does not depend on the number of jobs, and the runs that it keeps verify", async () => {
  const home = scratchFolder();
  const words = ["tournament", "arena", "random", "wanderer", "--games", "6", ...DUELS];
  const one = await ttycadeJson([...words, "--jobs", "1"]);
  assert.deepEqual(await ttycadeJson([...words, "--jobs", "2", "--keep", "kept"], { home }), one);
  assert.deepEqual([one.standings[0].bot, one.standings[0].games], ["wanderer", 6]);
  const kept = readdirSync(`${home}/kept`).sort().map((name) => `${home}/kept/${name}`);
  const firstSeats = kept.map((path) => JSON.parse(readFileSync(path, "utf8").split("\n")[0]).seats[0].bot);
  assert.equal(firstSeats.join(), "random,wanderer,random,wanderer,random,wanderer");
  assert.equal((await ttycade(["verify", kept[5]])).code, 0);
});

Deno.test("with one seat, bots are compared seed by seed: a win first, then the score", () => {
  const result = (won, score) => ({ finished: true, won: [won], scores: [score], misses: [] });
  const results = [
    result(true, 1),
    result(false, 5),
    result(false, 2),
    result(false, 9),
    result(false, 5),
    result(false, 1),
  ];
  const { pairings, standings } = tally(
    builtinGame("snake").manifest,
    { bots: ["a", "b"], games: 3, options: {} },
    results,
  );
  assert.deepEqual(pairings, [{ bots: ["a", "b"], wins: [2, 0], draws: 1, unfinished: 0 }]);
  assert.deepEqual(standings.map(({ bot, losses, meanScore }) => [bot, losses, meanScore]), [
    ["a", 0, 8 / 3],
    ["b", 2, 5],
  ]);
});

Deno.test("a tournament writes a mean time as a time", async () => {
  const table = await succeeds("tournament mines solver random --level beginner --games 1 --jobs 1");
  assert.match(table, /Mean time\n.* \d+:\d\d\.\d\d\n/);
});

Deno.test("bot new never overwrites a file", async () => {
  const home = scratchFolder();
  Deno.writeTextFileSync(`${home}/mine.ts`, "my work");
  const { code, stderr } = await ttycade(["bot", "new", "snake", "mine.ts"], { home });
  assert.deepEqual([code, stderr], [1, "ttycade: mine.ts is already there: choose another name.\n"]);
  assert.equal(readFileSync(`${home}/mine.ts`, "utf8"), "my work");
});

Deno.test("where seats belong to one mode, bots meet in that mode and are compared in the others", async () => {
  const limits = "--games 1 --max-ticks 50";
  assert.match(await succeeds(`tournament blocks stacker novice --jobs 1 ${limits}`), /compared in pairs/);
  assert.match(await succeeds(`simulate blocks --bot stacker --against novice ${limits}`), /against novice/);
  await fails(2, "simulate blocks sprint --bot stacker --against novice", /no opponents with these options/);
});

Deno.test("simulate plays a level, so that an author can find its par", async () => {
  const { meanScore } = await ttycadeJson("simulate snake --level 1 --bot perfect --games 1".split(" "));
  // A maze is scored in milliseconds, and the open board by length.
  assert.ok(meanScore > 5000, String(meanScore));
});
