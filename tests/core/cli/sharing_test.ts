import assert from "node:assert/strict";
import { decodeChallenge } from "../../../core/arcade/sharing/code.ts";
import { startChallenge } from "../../../core/arcade/sharing/contest.ts";
import { shareRun } from "../../../core/arcade/sharing/share.ts";
import { complete } from "../../../core/base/work/work.ts";
import { openLocalPlayer } from "../../../core/cli/local_player.ts";
import { readRun } from "../../../core/store/run_reader.ts";
import { ROOT, scratchFolder } from "../../support/cli.ts";
import { launch } from "../../support/pty.ts";
import { fails, goldenHome, goldenRun, runLines, succeeds, writeRun } from "./support.ts";

Deno.test("the golden code of each golden run starts a game in which its moves give its score", async () => {
  const home = scratchFolder();
  const player = await openLocalPlayer({ data: home, settings: `${home}/settings.json`, login: "Zed" });
  const codes = JSON.parse(Deno.readTextFileSync(`${ROOT}tests/fixtures/golden/codes.json`));
  for (const { name } of Deno.readDirSync(`${ROOT}tests/fixtures/golden/runs`)) {
    const recording = readRun(goldenRun(name.replace(".jsonl", "")));
    const { code } = await shareRun(player, recording);
    const [now, golden] = await Promise.all(
      [code, codes[name]].map((each) => decodeChallenge(player.arcade.catalog, each)),
    );
    assert.deepEqual([now, now.seed], [golden, recording.header.seed], name);
    const match = await startChallenge(player, codes[name]);
    const { run } = match;
    run.log = undefined;
    // Names are part of a state and of a result, and they are not the same.
    for (const { t, move, seat, do: action } of recording.entries) {
      await complete(
        run.replay({
          t,
          move,
          seat,
          do: action === "hint" ? undefined : action,
          by: run.botOf(seat ?? run.inTurn[0] ?? 0) && "bot",
        }),
      );
    }
    const { result } = recording.entries.at(-1);
    if (result?.headline === "Ended early") await complete(run.end());
    if (result) {
      assert.deepEqual([run.status.score, run.status.outcome], [result.score, result.outcome], name);
    }
    await match.close();
  }
});

Deno.test("a challenge in line mode names the score to beat, and gives a verdict", async () => {
  const home = scratchFolder();
  const input = "d2-d4\nd5-d3\nb4-d4\ne4-c4\ng4-e4\nd7-d5\n";
  await succeeds("peg-solitaire english --plain", { home, input });
  const { code } = JSON.parse(await succeeds("share last --json", { home }));
  const played = await succeeds(["challenge", "--plain", ...code.toLowerCase().split("-")], { input });
  assert.match(played, /^To beat: Pegs left 26\.\n[^]*\nYou tied with the challenge\.\n$/);
});

Deno.test("a result names the choices that are not the usual ones", async () => {
  assert.match(await succeeds(["share", goldenRun("dice-column")]), /^Zombie Dice, rules column\n/);
});

Deno.test("--ghost races a file, or the best run, in a real terminal", async () => {
  const cases = [[goldenRun("snake"), scratchFolder()], ["best", goldenHome()]];
  await Promise.all(cases.map(async ([ghost, home]) => {
    await using session = launch(["snake", "--ghost", ghost], { home });
    await session.sees(/Ghost \d+ /);
  }));
});

Deno.test("--ghost refuses what it cannot race, and says why", async () => {
  const snake = goldenRun("snake");
  const [header, ...entries] = runLines(snake);
  const refusals = [
    [1, ["snake", "--ghost", "best"], /no finished run of Snake to race/],
    [2, ["snake", "--ghost", snake, "--plain"], /Line mode has no clock/],
    [2, ["polarity", "--ghost", snake], /That run is of snake, not of polarity/],
    [2, ["snake", "--ghost", snake, "--size", "5x7"], /leave out --size/],
    [2, ["snake", "--ghost", snake, "--seed", "other"], /leave out --seed/],
    [2, ["zombie-dice", "--ghost", goldenRun("dice-hint")], /not in real time/],
    [1, ["snake", "--ghost", writeRun([{ ...header, seed: "other" }, ...entries])], /does not replay/],
  ];
  await Promise.all(refusals.map((refusal) => fails(...refusal)));
});
