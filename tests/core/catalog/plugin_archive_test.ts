import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { packTar } from "modern-tar";
import {
  MAX_ARCHIVE_BYTES,
  packPlugin,
  readPluginArchive,
  unpackPlugin,
} from "../../../core/catalog/packages/archive.ts";
import { readPluginFolder } from "../../../core/catalog/packages/folder.ts";
import {
  failure,
  folderTest,
  MANIFEST,
  runCommand,
  tapGame,
  writeFiles,
  writePlugin,
} from "./plugin_fixture.ts";

function entry(name, text = "", header = {}) {
  const body = new TextEncoder().encode(text);
  return { header: { name, size: body.length, mtime: new Date(0), ...header }, body };
}

function tarWith(...extra) {
  return packTar([entry("plugin.json", JSON.stringify(MANIFEST)), entry("mod.ts", tapGame()), ...extra]);
}

folderTest(
  "a packed plugin unpacks to the same package, and packs to the same bytes each time",
  async (dir) => {
    const asset = `${"données/".repeat(20)}all bytes.bin`;
    const bytes = Uint8Array.from({ length: 70_000 }, (_, at) => at * at >> 3);
    const plugin = await readPluginFolder(
      writePlugin(dir, { assets: [asset] }, { [asset]: bytes, "empty.ts": "" }),
    );
    const packed = await packPlugin(plugin);
    assert.deepEqual(await unpackPlugin(packed), plugin);
    assert.deepEqual(await packPlugin(await unpackPlugin(packed)), packed);
  },
);

folderTest("tar lists a packed plugin, and a folder that tar packed is read like the folder", async (dir) => {
  const plugin = await readPluginFolder(
    writePlugin(`${dir}/game`, {}, { "lib/a.ts": "", ".git/x": "", "notes": "" }),
  );
  writeFiles(dir, { "ours.tgz": await packPlugin(plugin) });
  assert.equal(
    (await runCommand("tar", ["tzf", `${dir}/ours.tgz`])).stdout,
    "lib/a.ts\nmod.ts\nplugin.json\n",
  );
  await runCommand("tar", ["czf", `${dir}/theirs.tgz`, "-C", `${dir}/game`, "."]);
  assert.deepEqual(await readPluginArchive(`${dir}/theirs.tgz`), plugin);
  for (const top of ["game", "./game/", `${dir}/game`]) {
    await runCommand("tar", ["czf", `${dir}/release.tgz`, "-C", dir, top]);
    assert.deepEqual(await readPluginArchive(`${dir}/release.tgz`), plugin, top);
  }
  writeFiles(dir, { "CHANGES.md": "News" });
  for (const flags of ["czf", "cf"]) {
    await runCommand("tar", [flags, `${dir}/release`, "-C", dir, "game", "CHANGES.md"]);
    assert.deepEqual(await readPluginArchive(`${dir}/release`), plugin, flags);
  }
  for (const zeros of [1, 2, 3, 4, 10_240]) {
    const padded = Uint8Array.from([...await packPlugin(plugin), ...new Uint8Array(zeros)]);
    assert.deepEqual(await unpackPlugin(padded), plugin);
  }
});

Deno.test("an archive with a path that escapes, a link, a double or too many files is refused", async () => {
  for (
    const [extra, pattern] of [
      [[entry("../evil.ts")], /"..\/evil.ts", which lies outside/],
      [[entry("a/../../evil.ts")], /lies outside/],
      [[entry("..\\evil.ts")], /lies outside/],
      [[entry("/evil.ts")], /lies outside/],
      [[entry("a//b.ts")], /cannot be in a plugin/],
      [[entry("\x1b[2J.ts")], /cannot be in a plugin/],
      [[entry("link.ts", "", { type: "symlink", linkname: "mod.ts" })], /not a plain file/],
      [[entry("./mod.ts")], /holds it twice/],
      [Array.from({ length: 3000 }, (_, at) => entry(`${at}.txt`)), /over 500 files/],
    ]
  ) await assert.rejects(unpackPlugin(gzipSync(await tarWith(...extra))), failure(pattern));
  await assert.rejects(
    unpackPlugin(gzipSync(await packTar([entry("game/plugin.json"), entry("other/mod.ts")]))),
    failure(/at its top/),
  );
});

folderTest("a bomb is refused at the limit, and so is a file too large to be a plugin", async (dir) => {
  await assert.rejects(
    unpackPlugin(gzipSync(new Uint8Array(3 * MAX_ARCHIVE_BYTES))),
    failure(/limit of 16 MiB/),
  );
  writeFiles(dir, { "big.tgz": "" });
  Deno.truncateSync(`${dir}/big.tgz`, MAX_ARCHIVE_BYTES + 1);
  await assert.rejects(readPluginArchive(`${dir}/big.tgz`), failure(/limit of 16 MiB/));
});

Deno.test("an archive that is cut short or is something else is called damaged", async () => {
  const tar = await tarWith();
  const packed = gzipSync(tar);
  const cuts = [0, 5, 100, packed.length - 9].map((length) => packed.subarray(0, length));
  for (const bytes of [...cuts, tar.subarray(0, 1700), gzipSync("words"), gzipSync(tar.subarray(0, 1700))]) {
    await assert.rejects(unpackPlugin(bytes), failure(/not a packed plugin, or is damaged/));
  }
});

Deno.test("a zip archive is named as such, with what to do", async () => {
  await assert.rejects(unpackPlugin(new TextEncoder().encode("PK\x03\x04rest")), failure(/unzip it/));
});

Deno.test("changed bytes in an archive give a package or a printable refusal", async () => {
  const tar = await tarWith(entry(`${"long".repeat(30)}.ts`));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(tar.length - 1), fc.nat(255)), { maxLength: 3 }),
      async (edits) => {
        const bytes = tar.slice();
        for (const [at, byte] of edits) bytes[at] = byte;
        await unpackPlugin(gzipSync(bytes)).then(
          ({ files }) => assert.ok(files.has("mod.ts")),
          failure(/[.?]$/),
        );
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
