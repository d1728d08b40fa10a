// Plugins that were written for the released SDK keep compiling and running, unedited.
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { runAuthorTests } from "../../../core/authoring/check/author_tests.ts";
import { readPluginFolder } from "../../../core/catalog/packages/folder.ts";
import { ROOT, scratchFolder, ttycade, ttycadeJson } from "../../support/cli.ts";
import { scratchFile, succeeds } from "../cli/support.ts";

const RELEASED = `${ROOT}tests/fixtures/released_sdk`;
const PLUGINS = readdirSync(`${RELEASED}/plugins`);

Deno.test("the released plugins and declarations type-check against today's SDK", async () => {
  // A new plugin's folder has today's SDK and an author's compiler options.
  const cwd = scratchFolder();
  await succeeds("plugin new .", { cwd });
  cpSync(RELEASED, `${cwd}/released`, { recursive: true });
  const files = [
    "assignable.ts",
    ...PLUGINS.flatMap((id) => [`plugins/${id}/mod.ts`, `plugins/${id}/mod_test.ts`]),
  ];
  const args = ["check", "--quiet", "--no-remote", "--no-npm", ...files.map((file) => `released/${file}`)];
  const { code, stderr } = await ttycade(args, { program: [Deno.execPath()], cwd, env: { NO_COLOR: "1" } });
  assert.equal(code, 0, stderr);
});

for (const id of PLUGINS) {
  Deno.test(`the released plugin ${id} passes its own tests in today's sandbox`, async () => {
    const folder = `${RELEASED}/plugins/${id}`;
    const results = await Array.fromAsync(runAuthorTests(await readPluginFolder(folder)));
    assert.deepEqual(results.filter(({ passed }) => !passed), []);
    assert.equal(results.length, Deno.readTextFileSync(`${folder}/mod_test.ts`).match(/^test\(/gm).length);
  });
}

Deno.test("a released plugin simulates, analyzes and plays in lines as it did", async () => {
  const home = scratchFolder();
  await succeeds(["plugin", "add", `${RELEASED}/plugins/everything`], { home });
  const simulate = "simulate everything --bot greedy --against stubborn --games 8".split(" ");
  const { wins, meanScore } = await ttycadeJson(simulate, { home });
  assert.deepEqual({ wins, meanScore }, { wins: 8, meanScore: 0.25 });
  const point = scratchFile("point.json", '{ "x": 3, "y": 2 }');
  assert.deepEqual(await ttycadeJson(["analyze", "everything", point, "--steps", "4"], { home }), [{
    reachable: false,
  }]);
  const lines = await succeeds("everything --plain --seed 1 --steps 2", { home, input: "d\n" });
  assert.match(
    lines,
    /ada walks down\.\nPoints 2:0\ngreedy walks right\.[^]*0 steps were left\.\nEverything: Over/,
  );
});
