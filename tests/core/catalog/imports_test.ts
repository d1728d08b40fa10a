import assert from "node:assert/strict";
import { dirname, relative } from "node:path";
import { callStack } from "../../../core/base/errors.ts";
import { packPlugin, unpackPlugin } from "../../../core/catalog/packages/archive.ts";
import { readPluginFolder } from "../../../core/catalog/packages/folder.ts";
import { MAX_IMPORTED_BYTES } from "../../../core/catalog/packages/imports/imported.ts";
import { NpmPackage } from "../../../core/catalog/packages/imports/npm_package.ts";
import { loadSandboxed } from "../../../core/sandbox/mod.ts";
import { failure, folderTest, runCommand, tapGame, writeFiles, writePlugin } from "./plugin_fixture.ts";

const describe = (name, version, fields = {}) => ({
  "package.json": JSON.stringify({ name, version, ...fields }),
});

const PACKAGES = {
  "@toys/dice@1.0.0": {
    ...describe("@toys/dice", "1.0.0", {
      exports: {
        ".": { node: "./node.js", require: "./node.js", import: "./lib/mod.js" },
        "./faces/*": "./lib/faces/*.js",
      },
      imports: { "#sides": "./lib/sides.json" },
    }),
    "LICENSE.md": "terms of dice",
    "README.md": "unwanted",
    "node.js": "unwanted",
    "lib/mod.js": `import sides from "#sides"; import shared from "shared"; export * from "./more";
      export const about = [sides, shared, process.env.NODE_ENV, Date.now(), Math.random() < 1];
      export const now = () => Date.now();`,
    "lib/more.js": `exports.more = "more";`,
    "lib/sides.json": "6",
    "lib/faces/one.js": `export default "one";`,
    "lib/faces/two.js": "unwanted",
  },
  "cards@2.0.0": {
    ...describe("cards", "2.0.0", {
      main: "lib",
      browser: { crypto: false, "./lib/io.js": "./lib/no_io.js" },
    }),
    "README.md": "terms of cards",
    "lib/index.js": `// require("./unwanted")
      sloppy = 010; exports.early = 1; require("crypto");
      try { require("fs"); } catch (error) { exports.why = error.message; }
      Object.assign(exports, { cycle: require("./cycle"), io: require("./io"), shared: require("shared") });
      exports.fail = function fail() { return require("./cycle").missing.call(); };`,
    "lib/cycle.js": `module.exports = { saw: require(".").early };`,
    "lib/io.js": "unwanted",
    "lib/no_io.js": `module.exports = global === globalThis;`,
    "lib/unwanted.js": "unwanted",
    "lib/cards.test.js": "unwanted",
  },
  "shared@1.0.0": { ...describe("shared", "1.0.0"), COPYING: "1", "index.js": "module.exports = 1;" },
  "shared@2.0.0": { ...describe("shared", "2.0.0"), COPYING: "2", "index.js": "module.exports = 2;" },
  "checker@1.0.0": { ...describe("checker", "1.0.0"), LICENSE: "", "index.js": "" },
};
const NEEDS = {
  "": ["@toys/dice@1.0.0", "cards@2.0.0", "checker@1.0.0"],
  "@toys/dice@1.0.0": ["shared@1.0.0"],
  "cards@2.0.0": ["shared@2.0.0"],
};
const nameOf = (id) => id.replace(/@[\d.]+$/, "");

function installAsNpm(dir) {
  for (const id of [...NEEDS[""], "shared@1.0.0"]) {
    writeFiles(`${dir}/node_modules/${nameOf(id)}`, PACKAGES[id]);
  }
  writeFiles(`${dir}/node_modules/cards/node_modules/shared`, PACKAGES["shared@2.0.0"]);
  return dir;
}

/** As pnpm and Deno do, in a hidden store. */
function installLinked(dir, store) {
  const home = (id) =>
    id ? `${dir}/node_modules/${store}/${id.replace("/", "+")}/node_modules` : `${dir}/node_modules`;
  for (const [id, files] of Object.entries(PACKAGES)) writeFiles(`${home(id)}/${nameOf(id)}`, files);
  for (const [owner, ids] of Object.entries(NEEDS)) {
    for (const id of ids) {
      const link = `${home(owner)}/${nameOf(id)}`;
      Deno.mkdirSync(dirname(link), { recursive: true });
      Deno.symlinkSync(relative(dirname(link), `${home(id)}/${nameOf(id)}`), link);
    }
  }
  return dir;
}

const GAME = {
  "mod.ts": `import { about, more, now } from "@toys/dice"; import one from "npm:@toys/dice@^1/faces/one";
    import cards, { cycle } from "cards"; import * as all from "cards"; import type { Type } from "types-only";
    import plain from "./data/a.json"; import marked from "./data/a.json" with { type: "json" };
    import { twice } from "./maths.mjs"; import { unused } from "./unused.mjs";
    console.log(JSON.stringify([about, more, one, cycle, all.io, cards.shared, plain === marked, twice(plain.n)]));
    console.log(cards.why);
    ${tapGame().replace("input: () =>", "typing: () => now(), moves: () => cards.fail(), input: () =>")}`,
  "maths.mjs": `import old from "./old.cjs"; export const twice = (n) => n * old.two;`,
  "old.cjs": "exports.two = 2;",
  "unused.mjs": "",
  "data/a.json": '\ufeff{ "n": 4 }',
  "data/unused.json": "{}",
  "mod_test.ts": `import "checker"; import "absent";`,
};

folderTest("a game imports packages, JSON and .mjs, and only what it uses is packed", async (dir) => {
  const plugin = await readPluginFolder(installAsNpm(writePlugin(`${dir}/npm`, {}, GAME)));
  const dice = ["LICENSE.md", "lib/faces/one.js", "lib/mod.js", "lib/more.js", "lib/sides.json"];
  const cards = ["README.md", "lib/cycle.js", "lib/index.js", "lib/no_io.js", "package.json"];
  assert.deepEqual([...plugin.files.keys()], [
    ...[".imports.json", "data/a.json", "maths.mjs", "mod.ts", "mod_test.ts"],
    ...dice.map((path) => `node_modules/@toys/dice@1.0.0/${path}`),
    ...cards.map((path) => `node_modules/cards@2.0.0/${path}`),
    ...["1", "2"].flatMap((major) =>
      ["COPYING", "index.js"].map((path) => `node_modules/shared@${major}.0.0/${path}`)
    ),
    ...["old.cjs", "plugin.json"],
  ]);
  const unpacked = await unpackPlugin(await packPlugin(plugin));
  assert.equal(unpacked.hash, plugin.hash);

  const logs = [];
  const game = await loadSandboxed(unpacked, { onLog: (line) => logs.push(line) });
  try {
    assert.deepEqual(JSON.parse(logs[0]), [
      [6, 1, "production", 0, true],
      "more",
      "one",
      { saw: 1 },
      true,
      2,
      true,
      8,
    ]);
    assert.match(logs[1], /"fs" cannot be imported: it is part of Node/);
    const machine = game.createMachine();
    await machine.start({ options: {}, seed: "", revision: 1 });
    await machine.addViewer(1, 0);
    await assert.rejects(machine.typing(1), { message: /Date.now\(\) would make runs/, place: "mod.ts:12" });
    assert.deepEqual(await machine.moves(0).catch(callStack), [
      "at fail (node_modules/cards@2.0.0/lib/index.js:5)",
      "at moves (mod.ts:12)",
    ]);
  } finally {
    game.unload();
  }

  const linked = installLinked(writePlugin(`${dir}/pnpm`, {}, GAME), ".pnpm");
  assert.equal((await readPluginFolder(linked)).hash, plugin.hash);
  await runCommand("tar", ["czf", "release.tgz", "npm"], { cwd: dir });
  assert.equal((await unpackPlugin(Deno.readFileSync(`${dir}/release.tgz`))).hash, plugin.hash);
  assert.ok(
    (await readPluginFolder(linked, { withTests: true })).files.has("node_modules/checker@1.0.0/index.js"),
  );
});

folderTest(
  "files and packages that the game does not import leave its hash as the first release had it",
  async (dir) => {
    const own = {
      "mod.ts": `// import "cards";\nimport unused from "./a.json";\n${tapGame()}`,
      "tools/build.ts": `import "cards"; import "../b.mjs";`,
      "mod_test.ts": `import "checker";`,
    };
    const plugin = await readPluginFolder(
      installAsNpm(writePlugin(dir, {}, { ...own, "a.json": "1", "b.mjs": "" })),
    );
    assert.equal(plugin.hash, "02c2cdc7d6bb3773608ff87fde1324a0557df8ccac3d14b1ee66b76c4c397817");
  },
);

folderTest("an import that cannot be packed is refused at its line, with the reason", async (dir) => {
  writeFiles(`${dir}/outside`, { ...describe("outside", "1.0.0"), "index.js": "" });
  const folder = writeFiles(installAsNpm(`${dir}/game`), {
    "node_modules/disk/package.json": "{}",
    "node_modules/disk/index.js": `\nimport "node:fs";`,
    "node_modules/disk/huge.js": " ".repeat(MAX_IMPORTED_BYTES),
  });
  Deno.symlinkSync(`${dir}/outside`, `${folder}/node_modules/outside`);
  const cases = [
    ["absent", /has no absent, so run "npm install absent"/, "mod.ts:1"],
    ["outside", /link that leaves the plugin/, "mod.ts:1"],
    ["disk", /"node:fs" cannot be imported: it is part of Node/, "node_modules/disk@0/index.js:2"],
    ["disk/huge.js", /more than 2000 files or 4 MiB/],
  ];
  for (const [specifier, reason, place] of cases) {
    const reading = readPluginFolder(writePlugin(folder, {}, { "mod.ts": `import "${specifier}";` }));
    await assert.rejects(reading, (error) => failure(reason)(error) && error.place === place);
  }
});

Deno.test("a package gives only what it exports, and nothing outside itself", () => {
  function packageOf(fields) {
    const bytes = new TextEncoder().encode(JSON.stringify(fields));
    const paths = ["p/package.json", "p/a.js", "p/b.js", "p/in/a.js", "p/index.js", "secret.js"];
    const find = (path) => paths.includes(path) ? { path, size: 1, read: () => bytes } : undefined;
    return new NpmPackage({ find }, "p", "p");
  }
  const cases = [
    [{}, ".", "index.js"],
    [{ main: "gone", module: "a.js" }, ".", "a.js"],
    [{ main: "a", browser: "b" }, ".", "b.js"],
    [{ exports: "./a.js" }, ".", "a.js"],
    [{ exports: [{ worker: "./a.js" }, "./b.js"] }, ".", "b.js"],
    [{ exports: { import: { types: "./t" }, default: "./b.js" } }, ".", "b.js"],
    [{ exports: { "./*": "./*.js", "./x/*.js": "./in/*.js" } }, "./x/a.js", "in/a.js"],
    [{ exports: { "./*": "./*", "./in/*": null } }, "./in/a.js", /does not export/],
    [{ exports: "./a.js" }, "./b.js", /does not export/],
    [{}, "./c", /has no file c/],
    [{}, "./../secret.js", /outside the package/],
    [{ main: "../secret.js" }, ".", /outside the package/],
  ];
  for (const [fields, subpath, expected] of cases) {
    const find = () => packageOf(fields).exported(subpath, "import");
    if (expected instanceof RegExp) assert.throws(find, failure(expected));
    else assert.equal(find(), expected);
  }
});
