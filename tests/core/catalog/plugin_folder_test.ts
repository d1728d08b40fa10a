import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { MAX_CODE_BYTES, MAX_FILES, MAX_PACKAGE_BYTES } from "../../../core/catalog/packages/contents.ts";
import { readPluginFolder } from "../../../core/catalog/packages/folder.ts";
import { failure, folderTest, writeFiles, writePlugin } from "./plugin_fixture.ts";

folderTest(
  "a package has the modules, tests, listed assets, README and licence, and nothing else",
  async (dir) => {
    const kept = ["LICENSE", "README.md", "data/words.txt", "lib/a.js", "mod_test.ts"];
    const left = [".env", ".git/x.js", "lib/.cache/b.ts", "node_modules/c/c.js", "notes.txt", "deno.json"];
    writePlugin(
      dir,
      { assets: ["data/words.txt"] },
      Object.fromEntries([...kept, ...left].map((path) => [path, path])),
    );
    const { files, manifest } = await readPluginFolder(dir);
    assert.deepEqual([...files.keys()], [...kept, "mod.ts", "plugin.json"].sort());
    assert.equal(new TextDecoder().decode(files.get("data/words.txt")), "data/words.txt");
    assert.equal(manifest.id, "tap");
  },
);

folderTest("the hash is the documented one, so it depends on paths and contents alone", async (dir) => {
  const { files, hash } = await readPluginFolder(writePlugin(`${dir}/a`));
  const expected = createHash("sha256");
  for (const path of ["mod.ts", "plugin.json"]) {
    expected.update(`${path}\0${files.get(path).length}\0`).update(files.get(path));
  }
  assert.equal(hash, expected.digest("hex"));
  assert.equal((await readPluginFolder(writePlugin(`${dir}/b`, {}, { "notes.txt": "x" }))).hash, hash);
  assert.notEqual((await readPluginFolder(writePlugin(`${dir}/c`, {}, { "empty.ts": "" }))).hash, hash);
});

folderTest("what is missing from a folder is named", async (dir) => {
  await assert.rejects(readPluginFolder(`${dir}/none`), failure(/Cannot read .*none \(it does not exist/));
  await assert.rejects(readPluginFolder(dir), failure(/has no plugin.json: .*ttycade plugin new/));
  writePlugin(dir, { entry: "Mod.ts" });
  await assert.rejects(readPluginFolder(`${dir}/mod.ts`), failure(/is not a folder/));
  await assert.rejects(readPluginFolder(dir), failure(/"entry" names "Mod.ts".*did you mean "mod.ts"\?/));
  writePlugin(dir, { assets: ["levels.dat"] });
  await assert.rejects(readPluginFolder(dir), failure(/"assets" names "levels.dat".*add the file/));
  writeFiles(dir, { "plugin.json": new Uint8Array([0xff, 0xfe, 0x7b, 0]) });
  await assert.rejects(readPluginFolder(dir), failure(/not UTF-8/));
});

folderTest("links are followed within the plugin, and refused where they leave it", async (dir) => {
  writeFiles(dir, { "secret.ts": "secret", "game-2/x.ts": "secret" });
  const game = writePlugin(`${dir}/game`, {}, { "lib/a.ts": "a", ".env": "secret" });
  Deno.symlinkSync("lib", `${game}/also`);
  Deno.symlinkSync("game", `${dir}/shortcut`);
  assert.ok((await readPluginFolder(`${dir}/shortcut`)).files.has("also/a.ts"));
  for (
    const [target, pattern] of [
      ["../secret.ts", /"link.ts" is a link that leaves the plugin/],
      [`${dir}/game-2`, /leaves the plugin/],
      [".env", /leaves the plugin/],
      [".", /makes a loop/],
      ["nowhere", /link to nothing/],
    ]
  ) {
    Deno.symlinkSync(target, `${game}/link.ts`);
    await assert.rejects(readPluginFolder(game), failure(pattern));
    Deno.removeSync(`${game}/link.ts`);
  }
  Deno.renameSync(`${game}/plugin.json`, `${dir}/plugin.json`);
  Deno.symlinkSync("../plugin.json", `${game}/plugin.json`);
  await assert.rejects(readPluginFolder(game), failure(/"plugin.json" is a link that leaves/));
});

folderTest("a maze of links ends at the limit on entries", async (dir) => {
  writePlugin(dir);
  for (let depth = 0; depth <= 20; depth++) Deno.mkdirSync(`${dir}/${depth}`);
  for (let depth = 0; depth < 20; depth++) {
    for (const name of "ab") Deno.symlinkSync(`../${depth + 1}`, `${dir}/${depth}/${name}`);
  }
  await assert.rejects(readPluginFolder(dir), failure(/over 10000 entries/));
});

folderTest("a plugin past a limit is refused with that limit", async (dir) => {
  const many = Object.fromEntries(Array.from({ length: MAX_FILES - 2 }, (_, at) => [`m${at}.ts`, ""]));
  assert.equal((await readPluginFolder(writePlugin(`${dir}/many`, {}, many))).files.size, MAX_FILES);
  for (
    const [name, files, pattern, manifest] of [
      ["many", { "more.ts": "" }, /501 files, over the limit of 500/],
      ["code", { "big.js": new Uint8Array(MAX_CODE_BYTES) }, /modules take more than the limit of 2 MiB/],
      ["data", { big: new Uint8Array(MAX_PACKAGE_BYTES) }, /limit of 16 MiB/, { assets: ["big"] }],
      ["name", { "a\x1b[2J.ts": "" }, /cannot be in a plugin/],
    ]
  ) await assert.rejects(readPluginFolder(writePlugin(`${dir}/${name}`, manifest, files)), failure(pattern));
});
