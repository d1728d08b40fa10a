import assert from "node:assert/strict";
import { manifestJsonSchema } from "../../../core/catalog/manifest/schema.ts";
import { readPluginFolder } from "../../../core/catalog/packages/folder.ts";
import { createPlugin, TEMPLATES } from "../../../core/authoring/scaffold.ts";
import { assertConforms, assertTestsPass, typeCheck } from "./author_checks.ts";
import { failure, folderTest, writeFiles } from "../catalog/plugin_fixture.ts";
import { SOAK } from "../../support/soak.ts";

for (const template of TEMPLATES) {
  folderTest(
    `a new ${template} plugin passes ${SOAK ? "plugin check" : "its tests"} and deno check`,
    async (dir) => {
      await createPlugin(`${dir}/space-rocks`, template);
      const { manifest, files } = await readPluginFolder(`${dir}/space-rocks`);
      assert.deepEqual([manifest.id, manifest.name], ["space-rocks", "Space Rocks"]);
      assert.deepEqual([...files.keys()].slice(0, 3), ["mod.ts", "mod_test.ts", "plugin.json"]);
      assert.match(new TextDecoder().decode(files.get("mod.ts")), /"Space Rocks"/);
      const { code, stderr } = await typeCheck(`${dir}/space-rocks`);
      assert.equal(code, 0, stderr);
      await (SOAK ? assertConforms : assertTestsPass)(`${dir}/space-rocks`);
    },
  );
}

folderTest(
  "an editor gets the schema, and types that know the SDK and what the sandbox lacks",
  async (dir) => {
    await createPlugin(dir, "turns");
    const { $schema } = JSON.parse(Deno.readTextFileSync(`${dir}/plugin.json`));
    assert.deepEqual(JSON.parse(Deno.readTextFileSync(`${dir}/${$schema}`)), await manifestJsonSchema());
    writeFiles(dir, {
      "mod.ts": 'import { mix } from "ttycade/sdk";\nconsole.log(mix("red", "teal", 1), fetch);',
    });
    const { stderr } = await typeCheck(dir);
    assert.match(stderr, /'"teal"' is not assignable[^]*Cannot find name 'fetch'[^]*Found 2 errors/);
  },
);

folderTest("any folder name gives a valid id and a title", async (dir) => {
  for (
    const [folder, id, name] of [
      ["SpaceRocks_2", "space-rocks-2", "Space Rocks 2"],
      ["crème brûlée", "creme-brulee", "Crème Brûlée"],
      ["五目", "my-game", "五目"],
      ['a"$&\x1b`b', "a-b", "A B"],
      ["---", "my-game", "My Game"],
      ["list", "my-list", "List"],
      ["stats", "my-stats", "Stats"],
      ["snake", "my-snake", "Snake"],
      ["abc-".repeat(20), "abc-".repeat(8).slice(0, -1), "Abc ".repeat(8).trim()],
    ]
  ) {
    assert.deepEqual(await createPlugin(`${dir}/${folder}/.`, "realtime", ["stats"]), { id, name });
    assert.equal((await readPluginFolder(`${dir}/${folder}`)).manifest.id, id);
  }
});

folderTest("a folder that has files is refused and left alone, but a new repository will do", async (dir) => {
  writeFiles(dir, { "used/mod.ts": "mine", "repo/.git/HEAD": "" });
  await assert.rejects(createPlugin(`${dir}/used`, "turns"), failure(/used has files in it already/));
  await assert.rejects(createPlugin(`${dir}/used/mod.ts`, "turns"), failure(/mod.ts is a file/));
  await assert.rejects(createPlugin(`${dir}/used/mod.ts/a`, "turns"), failure(/Cannot write to/));
  assert.deepEqual([...Deno.readDirSync(`${dir}/used`)].map(({ name }) => name), ["mod.ts"]);
  assert.equal(Deno.readTextFileSync(`${dir}/used/mod.ts`), "mine");
  assert.equal((await createPlugin(`${dir}/repo`, "turns")).id, "repo");
});
