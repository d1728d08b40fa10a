import assert from "node:assert/strict";
import * as fc from "fast-check";
import { addDays } from "../../../core/base/time/days.ts";
import { endRun, rematch, takeOver } from "../../../core/arcade/matches.ts";
import { streakOf, today } from "../../../core/arcade/progress/daily.ts";
import { scoreCounts } from "../../../core/arcade/leaderboards.ts";
import { levelProgress, nextLevel } from "../../../core/arcade/progress/levels.ts";
import { standingsAfter } from "../../../core/arcade/standings.ts";
import { finish } from "../../../core/base/work/work.ts";
import { formatScore } from "../../../core/engine/game/score.ts";
import { replayRun } from "../../../core/engine/run/replay.ts";
import { stateOf } from "../../support/toy.ts";
import { playerWith, playOnce, verdictGame } from "./support.ts";

const won = (score, saved) => ({ score, outcome: "won", saved });
const lost = (score) => ({ score, outcome: "lost" });

const LEVELS = [
  { id: "one", name: "The Gate", options: { period: "1" }, par: 5 },
  { id: "two", name: "The Hall", options: { period: "2" }, locked: true },
  { id: "three", name: "The Tower", options: { period: "3" }, locked: true },
];

async function replayed(player, match, change = (recording) => recording) {
  const recording = await player.runs.read(match.log.savedId);
  return finish(replayRun(match.run.game, change(recording)));
}

Deno.test("a streak ends today or yesterday, and days from a wrong clock do no harm", () => {
  const days = ["2028-02-28", "2028-02-29", "2028-03-01", "2028-02-26", "2031-01-01"];
  const streaks = ["2028-02-27", "2028-02-29", "2028-03-01", "2028-03-02", "2028-03-03"].map((date) =>
    streakOf(days, date)
  );
  assert.deepEqual(streaks, [1, 2, 3, 3, 0]);
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 40 }), fc.nat(4000), (played, offset) => {
      const date = addDays("2026-01-01", offset);
      const days = played.flatMap((was, ago) => was ? [addDays(date, -ago)] : []);
      assert.equal(streakOf(days, date), [...played.slice(played[0] ? 0 : 1), false].indexOf(false));
    }),
    { seed: 1 },
  );
});

Deno.test("the first attempt at a daily counts, even unfinished or deleted, and later ones are practice", async () => {
  const player = await playerWith(verdictGame({ daily: { options: { period: "7" } } }));
  const daily = async () => {
    const { streak, games: [{ attempt, done, attempts }] } = await today(player);
    return [streak, attempt?.id, done, attempts];
  };
  await playOnce(player, won(9), { daily: true, bot: "random" });
  assert.deepEqual(await daily(), [0, undefined, false, 0]);

  const first = await playOnce(player, "wait", {
    daily: true,
    typed: { period: "7" },
    preferred: { period: "1" },
  });
  const id = first.log.savedId;
  assert.deepEqual([first.run.header.ttycade, first.run.header.options], [1, { period: 7 }]);
  assert.deepEqual(await daily(), [0, id, false, 1]);
  await player.runs.remove(id);
  const second = await playOnce(player, lost(1), { daily: true });
  assert.deepEqual([second.run.header.ttycade, second.run.header.marks], [2, ["practice"]]);
  assert.deepEqual(await daily(), [1, undefined, true, 2]);
  assert.equal((await replayed(player, second)).result.score, 1);
  assert.deepEqual((await rematch(player, first)).run.header.marks, ["practice"]);

  for (const [request, flag] of [[{ typed: { period: "8" } }, "period"], [{ seed: "a" }, "seed"]]) {
    await assert.rejects(
      playOnce(player, won(1), { daily: true, ...request }),
      new RegExp(`leave out --${flag}`),
    );
  }
});

Deno.test("levels open in turn, and keep their best and their par", async () => {
  const game = verdictGame({ levels: LEVELS });
  const player = await playerWith(game);
  const progress = async () =>
    (await levelProgress(player, game)).map(({ open, best, atPar }) =>
      [open, best?.result.score, atPar].join()
    );
  await assert.rejects(
    playOnce(player, won(1), { level: "3" }),
    /The Tower is locked: win level 1, The Gate, first/,
  );
  await assert.rejects(playOnce(player, won(1), { level: "4" }), /no level "4": use a number from 1 to 3/);
  await assert.rejects(
    playOnce(player, won(1), { level: "1", typed: { period: "9" } }),
    /leave out --period/,
  );
  await playOnce(player, lost(9), { level: "one" });
  await playOnce(player, won(9), { level: "one", bot: "random" });
  assert.deepEqual(await progress(), ["true,,false", "false,,false", "false,,false"]);
  await playOnce(player, won(4), { level: "the gate" });
  assert.deepEqual(await progress(), ["true,4,false", "true,,false", "false,,false"]);
  const match = await playOnce(player, won(5), { level: "1" });
  assert.deepEqual([match.best, match.run.level], [4, { name: "The Gate", par: 5 }]);
  assert.equal((await progress())[0], "true,5,true");
  assert.deepEqual(["one", "three"].map((id) => nextLevel(game.manifest, id)?.id), ["two", undefined]);

  const [bests, asked] = [player.runs.bests.bind(player.runs), []];
  player.runs.bests = (id) => (asked.push(id), bests(id));
  await playOnce(player, won(1), { level: "2" });
  assert.equal(asked.length, 1);

  const claim = ({ header, entries }) => ({ header: { ...header, level: "three" }, entries });
  await assert.rejects(replayed(player, match, claim), /not those of its level/);
});

Deno.test("saved data goes from one game to the next, and each run holds what it was given", async () => {
  const player = await playerWith(verdictGame({ savedData: true }));
  const given = async (move, request) => stateOf((await playOnce(player, move, request)).run).given;
  assert.equal(await given(won(1, { gold: 1 })), null);
  const second = await playOnce(player, won(1, { gold: 2 }));
  for (const request of [{ seed: "a" }, { daily: true }, { bot: "random" }]) {
    assert.equal(await given(won(1, "ignored"), request), null);
  }
  assert.equal(await given(won(1, "ignored"), { seed: "a", exact: { options: { period: 0 }, saved: 7 } }), 7);
  assert.deepEqual(await given(lost(1)), { gold: 2 });
  assert.deepEqual(stateOf((await rematch(player, second)).run).given, { gold: 2 });
  assert.deepEqual(stateOf(await replayed(player, second)).given, { gold: 1 });
  await assert.rejects(playOnce(player, won(1, "x".repeat(5000))), /at most 4096 characters/);
});

Deno.test("a game that does not ask for saved data stays in format 1", async () => {
  const player = await playerWith(verdictGame());
  const { header, entries } = await player.runs.read((await playOnce(player, won(1, "x"))).log.savedId);
  assert.deepEqual([header.ttycade, "saved" in entries.at(-1).result], [1, false]);
});

Deno.test("the score that counts follows the options", async () => {
  const sprint = { when: { period: 5 }, label: "Time", better: "lower", unit: "time", winsOnly: true };
  const player = await playerWith(
    verdictGame({ score: { label: "Points", better: "higher", modes: [sprint] } }),
  );
  const bests = [];
  for (const [period, move] of [[5, lost(1)], [5, won(61_239)], [5, won(70_000)], [5, won(1)], [0, won(3)]]) {
    bests.push((await playOnce(player, move, { typed: { period: String(period) } })).best);
  }
  assert.deepEqual(bests, [undefined, undefined, 61_239, 61_239, undefined]);
  const boards = await player.runs.leaderboards();
  assert.deepEqual(
    boards.map(({ label, runs }) => [label, runs.map((run) => formatScore(run.ranking, run.result.score))]),
    [
      ["Points", ["3"]],
      ["Time", ["0:00.00", "1:01.23", "1:10.00", "0:00.00"]],
    ],
  );
});

Deno.test("a new best beats an earlier one, and is no loss of a race, no tie and no take-over", async () => {
  const isNew = async (player, match) => (await standingsAfter(player, match, [0])).standings[0].newBest;
  async function greetings(score, moves) {
    const player = await playerWith(verdictGame({ score }));
    const answers = [];
    for (const move of moves) answers.push(await isNew(player, await playOnce(player, move)));
    return answers;
  }
  const [higher, lower] = ["higher", "lower"].map((better) => ({ label: "Score", better }));
  assert.deepEqual(await greetings(higher, [-5, 0, 4, 4].map(lost)), [false, false, true, false]);
  assert.deepEqual(await greetings(lower, [lost(9), lost(8), won(3), won(2)]), [false, false, true, true]);

  const player = await playerWith(verdictGame());
  await playOnce(player, won(1));
  const taken = await takeOver(player, (await playOnce(player, "wait", { bot: "random" })).run, []);
  taken.act(taken.move(won(99), 0));
  assert.equal(await isNew(player, taken), false);
  await taken.close();
});

Deno.test("an unfinished run can be ended for its score, and no other score verifies", async () => {
  const player = await playerWith(verdictGame());
  const match = await playOnce(player, "wait");
  const id = match.log.savedId;
  await endRun(player, id);
  assert.deepEqual((await player.runs.list())[0].result, {
    outcome: "lost",
    score: 2,
    headline: "Ended early",
  });
  assert.equal((await replayed(player, match)).over, true);
  await assert.rejects(endRun(player, id), /has ended already/);
  for (const forged of [{ score: 3 }, { outcome: "won" }]) {
    const forge = (recording) => (Object.assign(recording.entries.at(-1).result, forged), recording);
    await assert.rejects(replayed(player, match, forge), /result does not follow/);
  }
});

Deno.test("a run says whether its loss has a score, even where two modes share a label", async () => {
  const lossCounts = async (api, score, period) => {
    const game = verdictGame({ api, score });
    const player = await playerWith(game);
    const { header } = (await playOnce(player, lost(3), { typed: { period } })).run;
    return [scoreCounts({ get: () => game }, (await player.runs.list())[0], "lost"), header.ttycade];
  };
  const total = { label: "Total", better: "higher" };
  const modes = (winsOnly) => ({
    ...total,
    winsOnly,
    modes: [{ ...total, when: { period: 5 }, winsOnly: !winsOnly }],
  });
  assert.deepEqual(await lossCounts(2, modes(false), "0"), [true, 1]);
  assert.deepEqual(await lossCounts(2, modes(false), "5"), [false, 2]);
  assert.deepEqual(await lossCounts(2, modes(true), "5"), [true, 2]);
  assert.deepEqual(await lossCounts(1, { ...total, winsOnly: true }, "0"), [false, 1]);
});
