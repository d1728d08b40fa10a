import assert from "node:assert/strict";
import { standingsAfter } from "../../../core/arcade/standings.ts";
import { scores } from "../../../core/cli/commands/runs/scores.ts";
import { playerWith, playOnce, verdictGame } from "./support.ts";

Deno.test("a loss that outscores a win is no new best, since the win stays the best", async () => {
  const player = await playerWith(verdictGame());
  const greetings = [];
  for (const [outcome, score] of [["lost", 5], ["lost", 6], ["won", 100], ["lost", 120], ["won", 101]]) {
    const { standings } = await standingsAfter(player, await playOnce(player, { score, outcome }), [0]);
    greetings.push(standings[0].newBest);
  }
  assert.deepEqual(greetings, [false, true, true, false, true]);
});

Deno.test("on a leaderboard that is cut short, one person has the run's rank, and several have none", async () => {
  const players = { type: "seats", description: "Who plays", min: 2, max: 2, default: ["you", "random"] };
  const seats = [{ score: 5, place: 1 }, { score: 1, place: 2 }];
  for (const [typed, expected] of [["Ada,random", [1, 1]], ["Ada,Bo", [undefined, null]]]) {
    const player = await playerWith(verdictGame({ options: { players } }));
    const { runs } = player;
    const whole = runs.leaderboards.bind(runs);
    runs.leaderboards = async (query) => (await whole(query)).map((board) => ({ ...board, count: 9000 }));
    const match = await playOnce(player, { score: 5, outcome: "won", seats }, { typed: { players: typed } });
    const { standings } = await standingsAfter(player, match, [0]);
    let printed;
    await scores({
      player,
      args: [],
      flags: { json: true },
      io: { warn() {}, printJson: (json) => printed = json },
    });
    assert.deepEqual([standings[0].rank?.rank, printed[0].seats[0].rank], expected);
  }
});
