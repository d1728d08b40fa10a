import assert from "node:assert/strict";
import { packPlugin, readPluginArchive } from "../../../core/catalog/packages/archive.ts";
import { createPackage } from "../../../core/catalog/packages/contents.ts";
import { readPluginFolder } from "../../../core/catalog/packages/folder.ts";
import { updatePlugin } from "../../../core/catalog/packages/install.ts";
import { encodeRecord } from "../../../core/catalog/packages/install_record.ts";
import { readPackage } from "../../../core/catalog/packages/installed.ts";
import { ttycade, ttycadeJson } from "../../support/cli.ts";
import {
  commitAll,
  folderTest,
  git,
  MANIFEST,
  runCommand,
  tapGame,
  writeFiles,
  writePlugin,
} from "./plugin_fixture.ts";

const ASSETS = { "words.txt": "a\nb\n", "data.bin": "\0\r\n", "README.md": "Tap\n" };

folderTest("a checkout with autocrlf, its tar and git's own archive have the author's hash", async (dir) => {
  const repo = await commitAll(writePlugin(`${dir}/repo`, { assets: ["words.txt", "data.bin"] }, ASSETS));
  await git(dir, "clone", "-c", "core.autocrlf=true", repo, "windows");
  assert.equal(Deno.readTextFileSync(`${dir}/windows/words.txt`), "a\r\nb\r\n");
  await runCommand("tar", ["czf", "tar.tgz", "windows"], { cwd: dir });
  await git(`${dir}/windows`, "archive", "--prefix=tap-1.0.0/", "-o", "../git.tgz", "HEAD");
  const plugin = await readPluginFolder(repo);
  assert.deepEqual(plugin.files.get("data.bin"), Uint8Array.of(0, 13, 10));
  assert.deepEqual(await readPluginFolder(`${dir}/windows`), plugin);
  for (const name of ["tar", "git"]) assert.deepEqual(await readPluginArchive(`${dir}/${name}.tgz`), plugin);
});

folderTest("an asset keeps a CRLF that the code around it lacks", async (dir) => {
  const { files } = await readPluginFolder(writePlugin(dir, { assets: ["a.csv"] }, { "a.csv": "a\r\n" }));
  assert.deepEqual(files.get("a.csv"), Uint8Array.of(97, 13, 10));
});

folderTest("no setting, attribute, filter or hook of git changes what is installed", async (dir) => {
  const repo = writePlugin(`${dir}/repo`, { assets: ["words.txt"] }, {
    ...ASSETS,
    "lib.ts": "// $Id$\n",
    ".gitattributes": "*.txt text eol=crlf\n*.ts ident\n",
  });
  Deno.symlinkSync("lib.ts", `${repo}/link.ts`);
  await commitAll(repo);
  writeFiles(dir, {
    "attributes": "*.ts filter=loud\n",
    "hooks/post-checkout": "#!/bin/sh\necho // >> mod.ts\n",
    "gitconfig": `[core]\nautocrlf = true\nsymlinks = false\nattributesFile = ${dir}/attributes
hooksPath = ${dir}/hooks\n[filter "loud"]\nsmudge = sed s/Taps/TAPS/\n`,
  });
  Deno.chmodSync(`${dir}/hooks/post-checkout`, 0o755);
  const setup = { home: dir, env: { GIT_CONFIG_GLOBAL: `${dir}/gitconfig` } };
  assert.equal((await ttycade(["plugin", "add", `file://${repo}`], setup)).stderr, "");
  assert.equal((await ttycadeJson(["plugin", "list"], setup))[0].hash, (await readPluginFolder(repo)).hash);
});

folderTest(
  "a package that the first release stored with CRLF keeps its hash until it changes",
  async (dir) => {
    const source = writePlugin(`${dir}/game`, {}, { "mod.ts": tapGame().replaceAll("\n", "\r\n") });
    const files = ["mod.ts", "plugin.json"].map((name) => [name, {
      size: 1,
      read: () => Deno.readFileSync(`${source}/${name}`),
    }]);
    const old = await createPackage(MANIFEST, new Map(files));
    const home = writeFiles(`${dir}/home`, {
      [`packages/${old.hash}.tgz`]: await packPlugin(old),
      "installed/tap.json": encodeRecord({ ...old, source: { kind: "folder", location: source } }),
    });
    assert.notEqual((await readPluginFolder(source)).hash, old.hash);
    assert.deepEqual(await readPackage(home, old.hash), old);
    const { change, plugin } = await updatePlugin(home, "tap");
    assert.deepEqual([change, plugin.hash], ["unchanged", old.hash]);
    writePlugin(source, { version: "2.0.0" });
    assert.equal((await updatePlugin(home, "tap")).change, "updated");
  },
);
