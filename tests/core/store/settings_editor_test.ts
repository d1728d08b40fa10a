import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Failure } from "../../../core/base/errors.ts";
import { editJsonc } from "../../../core/store/settings/jsonc_edit.ts";
import { acquireLock } from "../../../core/base/file_lock.ts";
import { SettingsFile } from "../../../core/store/settings/settings.ts";
import { parseQuickly } from "../../../core/store/settings/syntax.ts";
import { names, testInFolder } from "./support.ts";

testInFolder("the first setting makes the file, and saves at the same time all land", async (folder) => {
  const path = `${folder}/config/settings.json`;
  await new SettingsFile(path).save(["theme"], undefined);
  assert.deepEqual(names(folder), []);
  await new SettingsFile(path).save(["keys", "walk", "jump"], ["space", "x"]);
  assert.deepEqual(Deno.readTextFileSync(path).split("\n"), [
    "{",
    '  "ttycade": 1,',
    '  "keys": {',
    '    "walk": {',
    '      "jump": ["space", "x"]',
    "    }",
    "  }",
    "}",
    "",
  ]);
  await Promise.all([
    new SettingsFile(path).save(["name"], "Ada"),
    new SettingsFile(path).save(["ascii"], true),
  ]);
  const { settings } = await new SettingsFile(path).load();
  assert.deepEqual([settings.name, settings.ascii], ["Ada", true]);
});

testInFolder(
  "changing, adding and removing keep each comment, the indent and the line breaks",
  async (folder) => {
    const path = `${folder}/settings.json`;
    const lines = [
      "{",
      "\t// Who",
      '\t"name": "Ada",',
      "\t// Looks",
      '\t"ascii": true,',
      '\t"theme": "dark" // at night',
      "}",
    ];
    Deno.writeTextFileSync(path, lines.join("\r\n"));
    await new SettingsFile(path).save(["name"], "Zoë");
    await new SettingsFile(path).save(["ascii"], undefined);
    await new SettingsFile(path).save(["preset"], "dvorak");
    assert.deepEqual(Deno.readTextFileSync(path).split("\r\n"), [
      "{",
      "\t// Who",
      '\t"name": "Zoë",',
      "\t// Looks",
      '\t"theme": "dark", // at night',
      '\t"preset": "dvorak"',
      "}",
    ]);
  },
);

testInFolder("a file of only comments keeps them, and a game is found in any letter case", async (folder) => {
  const path = `${folder}/settings.json`;
  Deno.writeTextFileSync(path, "// mine");
  await new SettingsFile(path).save(["options", "Walk", "speed"], 3);
  await new SettingsFile(path).save(["options", "walk", "speed"], 4);
  assert.ok(Deno.readTextFileSync(path).startsWith("// mine\n{"));
  assert.deepEqual((await new SettingsFile(path).load()).settings.options, { walk: { speed: "4" } });
});

testInFolder(
  "a bad value, a broken file and a newer file are refused, and nothing changes",
  async (folder) => {
    const path = `${folder}/settings.json`;
    const sound = '{ "theme": "dark", "keys": { "walk": { "jump": ["x"] } } }';
    for (
      const [text, keyPath, value, message] of [
        [sound, ["theme"], "drak", /did you mean dark/],
        [sound, ["them"], "dark", /did you mean theme/],
        [sound, ["theme", "shade"], "dark", /theme cannot be/],
        [sound, ["keys", "walk", "quit"], ["X"], /already bound to jump/],
        [sound, ["keys", "walk", "quit"], ["ctrl+z"], /reserved/],
        [sound, ["options", "walk", "word"], "x".repeat(300_000), /size limit/],
        ['{\n"theme" "dark" }', ["name"], "Ada", /line 2/],
        ['{ "theme": "drak" }', ["name"], "Ada", /line 1/],
        ['{ "ttycade": 2 }', ["ttycade"], 1, /format 2/],
      ]
    ) {
      Deno.writeTextFileSync(path, text);
      await assert.rejects(
        new SettingsFile(path).save(keyPath, value),
        (error) => error instanceof Failure && message.test(error.message),
      );
      assert.equal(Deno.readTextFileSync(path), text);
    }
    await assert.rejects(
      new SettingsFile(`${path}/settings.json`).save(["name"], "Ada"),
      /not saved .* writable/,
    );
  },
);

testInFolder(
  "saving goes through links, even to a file not yet made, and keeps its permissions",
  async (folder) => {
    Deno.mkdirSync(`${folder}/dotfiles`);
    Deno.symlinkSync("dotfiles/link.json", `${folder}/settings.json`);
    Deno.symlinkSync(`${folder}/dotfiles/real.json`, `${folder}/dotfiles/link.json`);
    await new SettingsFile(`${folder}/settings.json`).save(["name"], "Ada");
    Deno.chmodSync(`${folder}/dotfiles/real.json`, 0o600);
    await new SettingsFile(`${folder}/settings.json`).save(["name"], "Zoë");
    assert.ok(Deno.lstatSync(`${folder}/settings.json`).isSymlink);
    assert.equal((await new SettingsFile(`${folder}/dotfiles/real.json`).load()).settings.name, "Zoë");
    assert.equal(Deno.statSync(`${folder}/dotfiles/real.json`).mode & 0o777, 0o600);
    assert.deepEqual(names(`${folder}/dotfiles`), ["link.json", "real.json"]);
  },
  { ignore: Deno.build.os === "windows" },
);

Deno.test("in any layout, an edit changes its one value and keeps every comment", () => {
  const gap = fc.constantFrom("", " ", "\n", "\r\n\t", " /* , } */ ", " // , }\n");
  const name = fc.constantFrom("a", "b", "c");
  const edit = fc.tuple(fc.option(name), name, fc.constantFrom(undefined, 7, ["x"]));
  const layouts = ['{ "a" : 1 , "in" : { } , "b" : 2 }', '{ "in" : { "a" : 1 , } , }', "{ }"];
  fc.assert(
    fc.property(
      fc.constantFrom(...layouts),
      fc.array(gap, { minLength: 12, maxLength: 12 }),
      fc.array(edit),
      (layout, gaps, edits) => {
        let text = layout.replaceAll(" : ", ":").split(" ").map((token, at) => gaps[at] + token).join("");
        const comments = text.match(/\/[*/] , \}/g)?.length ?? 0;
        const expected = parseQuickly(text);
        for (const [inner, key, value] of edits) {
          text = editJsonc(text, inner ? ["in", key] : [key], value);
          if (value !== undefined) (inner ? expected.in ??= {} : expected)[key] = value;
          else delete (inner ? expected.in : expected)?.[key];
          assert.deepEqual(parseQuickly(text), expected);
        }
        assert.equal(text.match(/\/[*/] , \}/g)?.length ?? 0, comments);
      },
    ),
    { seed: 6, numRuns: 1500 },
  );
});

testInFolder("a save waits for the process that is saving, and keeps what that one wrote", async (folder) => {
  const path = `${folder}/settings.json`;
  const file = new SettingsFile(path);
  await file.save(["name"], "Bo");
  const lock = await acquireLock(`${path}.lock`, 0);
  const saving = file.save(["theme"], "light");
  await new Promise((resolve) => setTimeout(resolve));
  Deno.writeTextFileSync(path, '{ "name": "Cy" }');
  lock.release();
  await saving;
  const { name, theme } = (await file.load()).settings;
  assert.deepEqual([name, theme], ["Cy", "light"]);
});
