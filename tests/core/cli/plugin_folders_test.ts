import assert from "node:assert/strict";
import { scratchFolder, ttycade, ttycadeJson } from "../../support/cli.ts";
import { tapGame, writeFiles, writePlugin } from "../catalog/plugin_fixture.ts";
import { fails, succeeds } from "./support.ts";

/** It ends at a score of 3. The bot `slow` wastes a tap. */
function race(points) {
  return tapGame(`move ? ${points} : 0`).replace("apply({ state })", "apply({ state, move })")
    .replace("score: state.score }", 'score: state.score, outcome: state.score >= 3 ? "won" : undefined }')
    .replace(
      "input:",
      "bots: { quick: () => true, slow: ({ memory }) => memory.tapped ?? !(memory.tapped = true) },\n$&",
    );
}

Deno.test("simulate, tournament, verify and export take a plugin's folder, and install nothing", async () => {
  const home = scratchFolder();
  const bots = { quick: "Quick", slow: "Slow" };
  writePlugin(`${home}/race`, { bots }, { "mod.ts": race(1) });
  assert.equal(
    (await ttycadeJson(["simulate", "race", "--bot", "slow", "--games", "2"], { home })).meanMoves,
    4,
  );
  const played = await succeeds("tournament ./race quick slow --games 1 --jobs 1 --keep kept", { home });
  assert.match(played, /ttycade replay FILE \.\/race/);
  const run = `kept/${[...Deno.readDirSync(`${home}/kept`)][0].name}`;
  await fails(1, `verify ${run}`, /\(tap\) is not installed/, { home });
  await succeeds(`verify ${run} race`, { home });
  await succeeds(`export race ${run} -o run.cast`, { home });

  writeFiles(`${home}/race`, { "mod.ts": race(2) });
  const { code, stderr } = await ttycade(["verify", run, "race"], { home });
  assert.equal(code, 1);
  assert.match(stderr, /recorded with other files[^]*does not verify/);
  await fails(2, `verify ${run} ${writePlugin(`${home}/other`, { id: "other" })}`, /holds "other"/, { home });
  await fails(2, `verify ${run} nowhere`, /no folder "nowhere"/, { home });
  await fails(2, "simulate ./kept --bot quick", /has no plugin.json/, { home });
  assert.deepEqual(await ttycadeJson(["plugin", "list"], { home }), []);
});
