import assert from "node:assert/strict";
import * as fc from "fast-check";
import { builtinIds } from "../../../core/catalog/builtins.ts";
import { manifestJsonSchema, parseManifest } from "../../../core/catalog/manifest/schema.ts";
import { readShippedText } from "../../../core/base/shipped.ts";
import { Keymap } from "../../../core/engine/match/keymap.ts";
import { resolveOptions, STANDARD_WINDOW } from "../../../core/engine/game/options.ts";
import { impossibleOptions } from "../../../core/engine/game/stored_options.ts";
import { failure, MANIFEST } from "./plugin_fixture.ts";

const description = "Some words";
const FULL = {
  ...MANIFEST,
  assets: ["data/words.txt.gz"],
  undo: true,
  help: ["Tap — or don't."],
  actions: { up: { label: "Up", held: true }, tap: { label: "Tap", keys: ["space", "é", "ctrl+a"] } },
  options: {
    mode: {
      type: "choice",
      description,
      choices: ["Easy", "hard"],
      aliases: { h: "hard" },
      positional: true,
    },
    wrap: { type: "flag", description, default: true, separatesScores: false },
    speed: { type: "number", description, min: 0.5, max: 9, default: 2, decimal: true, when: { wrap: true } },
    word: { type: "text", description, default: "" },
    size: {
      type: "size",
      description,
      standard: [9, 9],
      min: [3, 3],
      max: [20, 20],
      cell: [2, 1],
      margin: [0, 2],
    },
    board: { type: "file", description, when: { mode: "hard" } },
    players: { type: "seats", description, min: 1, max: 4, default: ["you", "keen"] },
  },
  bots: { keen: description },
  demo: { bot: "keen", options: { size: "fit" } },
  analyze: { description, options: ["mode"] },
};

/** The full manifest's text with one value changed, or removed if it is undefined. */
function changed(path, value) {
  const manifest = structuredClone(FULL);
  const steps = path.split(".");
  steps.slice(0, -1).reduce((inner, step) => inner[step], manifest)[steps.at(-1)] = value;
  return JSON.stringify(manifest);
}

function assertRefused(cases) {
  for (const [path, value, pattern] of cases) {
    assert.throws(() => parseManifest(changed(path, value)), failure(pattern), `${path} = ${value}`);
  }
}

function pathsIn(value, prefix = "") {
  if (typeof value !== "object") return [];
  return Object.entries(value).flatMap((
    [key, inner],
  ) => [prefix + key, ...pathsIn(inner, `${prefix}${key}.`)]);
}

Deno.test("the manifests of the built-in games are valid", () => {
  for (const id of builtinIds()) {
    const text = readShippedText(`plugins/${id}/plugin.json`);
    assert.deepEqual(parseManifest(text), JSON.parse(text));
  }
});

Deno.test("a manifest with every field reads the same with a byte order mark, CRLF and $schema", () => {
  const text = JSON.stringify({ $schema: "./schema.json", ...FULL }, null, 2).replaceAll("\n", "\r\n");
  const manifest = parseManifest(`\ufeff${text}`);
  assert.deepEqual(manifest, FULL);
  assert.deepEqual(Object.keys(manifest.options), Object.keys(FULL.options));
});

Deno.test("bad JSON is refused with its line and the fix", () => {
  for (
    const [text, pattern] of [
      ['{\r\n"a": 1\r\n"b": 2}', /^plugin.json, line 3: .*column 1: add a comma/],
      ['{\n"a": 1,\n}', /line 3: .*remove the comma/],
      ["{\n// why\n}", /line 2: .*remove the comment/],
      ["{ id: 1 }", /line 1: .*double quotes/],
      ['{"a": [1', /add the missing \]/],
      ["", /line 1: .*write a value/],
      ['{"id": "a",\n"id": "b"}', /line 2: "id" appears twice/],
      ['{"bots": {"constructor": "x"}}', /"constructor" cannot be a name/],
      ["[".repeat(30_000) + "]".repeat(30_000), /nested too deeply/],
      ["[]", /^plugin.json must be an object/],
      ["null", /^plugin.json must be an object/],
      [" ".repeat(70_000), /too long/],
    ]
  ) assert.throws(() => parseManifest(text), failure(pattern));
});

Deno.test("a newer api asks for an upgrade before any other complaint", () => {
  const text = '{"id": 5, "id": 6, "shaders": [], "api": 3}';
  assert.throws(
    () => parseManifest(text),
    failure(/needs API 3, but this ttycade offers 2: upgrade ttycade/),
  );
});

Deno.test("a wrong field is named, with the fix", () => {
  assertRefused([
    ["name", undefined, /^plugin.json: "name" is missing: add the title that the launcher shows\.$/],
    ["entry", undefined, /"entry" is missing: add .*such as "mod.ts"\.$/],
    ["score.better", "more", /"score.better" must be "higher" or "lower", not "more"/],
    ["api", "1", /"api" must be a whole number from 1 to 2, not "1"/],
    ["options.mode.excludes", ["word"], /"options.mode.excludes" is new in API 2/],
    ["revision", 1.5, /"revision" must be a whole number from 1/],
    ["version", "one", /"version" must be three numbers/],
    ["minSize", [10], /"minSize" must be \[width, height\]/],
    ["minSize.1", 0, /"minSize\[1\]" must be a whole number from 1 to 100/],
    ["actions", [], /"actions" must be an object/],
    ["options.mode.type", "choise", /"options.mode.type" cannot be "choise": did you mean choice\?/],
    ["options.mode.type", undefined, /"options.mode.type" is missing: add one of flag, choice/],
    ["options.speed.max", undefined, /"options.speed.max" is missing: add the greatest value/],
    ["name", "x".repeat(41), /"name" is too long: use at most 40/],
    ["name", "  ", /"name" is blank/],
    ["help", Array(31).fill("x"), /"help" has too many items: use at most 30/],
  ]);
});

Deno.test("an unknown field gets the nearest match, even where a field is missing because of it", () => {
  const text = JSON.stringify(MANIFEST).replace("description", "descripton");
  assert.throws(
    () => parseManifest(text),
    failure(/"descripton" is not a known field: did you mean description\?/),
  );
  assertRefused([
    ["actions.tap.key", ["x"], /"actions.tap.key" is not a known field: did you mean keys\?/],
    ["options.wrap.zzz", 1, /"options.wrap.zzz" is not a known field: use type, description/],
  ]);
});

Deno.test("no text in a manifest may hold a control character", () => {
  const texts = pathsIn(FULL).filter((path) =>
    typeof path.split(".").reduce((at, key) => at[key], FULL) === "string"
  );
  assert.ok(texts.length > 30);
  for (const code of ["\x1b[2J", "\x9b2J", "\n", "\u202e"]) {
    assertRefused(texts.map((path) => [path, `a${code}b`, /^plugin.json: "/]));
    assertRefused(
      ["bots", "actions", "options.mode.aliases", "score"].map((at) => [`${at}.a${code}`, "hard", /./]),
    );
  }
});

Deno.test("names are lowercase kebab-case and leave ttycade's own words alone", () => {
  assertRefused([
    ["id", "My Game", /"id" must be lowercase/],
    ["id", "../x", /"id" must be lowercase/],
    ["id", "replay", /"id" is "replay", a word of ttycade's commands/],
    ["id", "last", /"id" is "last"/],
    ["options.topSpeed", FULL.options.wrap, /"options.topSpeed" must be lowercase/],
    ["options.seed", FULL.options.wrap, /"options.seed" clashes with ttycade's own --seed/],
    ["options.no-wrap", FULL.options.wrap, /how the flag "wrap" is turned off/],
    ["bots.you", description, /"bots.you" is the word for the player's seat/],
  ]);
});

Deno.test("paths stay inside the plugin's folder", () => {
  for (
    const path of ["../mod.ts", "/mod.ts", "a/../../mod.ts", "./mod.ts", "a\\mod.ts", "C:mod.ts", ".git/a.ts"]
  ) {
    assertRefused([["entry", path, /"entry" must be a path inside/], [
      "assets.0",
      path,
      /"assets\[0\]" must be a path/,
    ]]);
  }
  assertRefused([["entry", "mod.py", /ends in .ts or .js/], ["assets", ["a", "a"], /has "a" twice/]]);
});

Deno.test("keys can be bound, and each has one action", () => {
  assertRefused([
    ["actions.tap.keys", ["Ctrl-R"], /"actions.tap.keys\[0\]" is "Ctrl-R".*did you mean "ctrl\+r"\?/],
    ["actions.tap.keys", ["spcae"], /did you mean "space"\?/],
    ["actions.tap.keys", ["escape"], /reserved/],
    ["actions.tap.keys", undefined, /"actions.tap.keys" has no key/],
    ["actions.up.keys", ["space"], /has "space", which "up" has already/],
  ]);
});

Deno.test("options agree with themselves and with each other", () => {
  assertRefused([
    ["options.mode.default", "hrad", /"options.mode.default" names "hrad".*did you mean hard\?/],
    ["options.mode.choices", ["hard", "HARD"], /has "hard" twice/],
    ["options.mode.aliases.x", "soft", /"options.mode.aliases.x" names "soft"/],
    ["options.mode.aliases.X", "hard", /write it in lowercase/],
    ["options.speed.default", 10, /"options.speed.default" is out of range: use a number from 0.5 to 9/],
    ["options.speed.decimal", false, /"options.speed.min" is a fraction/],
    ["options.speed.min", 20, /"options.speed.min" is above "max"/],
    ["options.size.standard", [9, 21], /"options.size.standard" is out of range/],
    ["options.players.default", [], /list from 1 to 4/],
    ["options.players.default", ["a,b"], /has a comma/],
    ["options.word.positional", true, /"options.word" is positional, like "mode"/],
    ["options.more", FULL.options.players, /"options.more" has seats, like "players"/],
    ["options.wrap.when", { speed: 2 }, /"speed", which is not an option listed before this one/],
    [
      "options.board.when",
      { mode: "easy" },
      /"options.board.when.mode" can never be "easy": use Easy or hard/,
    ],
    ["options.board.when", { size: "fit" }, /names the size option/],
    ["demo.bot", "kean", /"demo.bot" .*did you mean keen\?/],
    ["demo.options.size", "99x99", /"demo.options" would be refused, as --size cannot be "99x99"/],
    ["analyze.options", ["mood"], /"analyze.options" names "mood"/],
  ]);
});

Deno.test("any change to a manifest is refused in a printable sentence, or leaves one that the runtime can use", () => {
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.integer({ min: -2, max: 30 }),
    fc.double(),
    fc.constant(undefined),
  );
  const texts = fc.oneof(
    fc.tuple(fc.constantFrom(...pathsIn(FULL)), values).map(([path, value]) => changed(path, value)),
    fc.tuple(fc.nat(1200), fc.string({ unit: "binary-ascii", maxLength: 2 }))
      .map(([at, text]) => JSON.stringify(FULL).slice(0, at) + text + JSON.stringify(FULL).slice(at + 1)),
  );
  fc.assert(
    fc.property(texts, (text) => {
      let manifest;
      try {
        manifest = parseManifest(text);
      } catch (error) {
        return failure(/[.?]$/)(error);
      }
      const options = resolveOptions(manifest, {}, { window: STANDARD_WINDOW, player: "Ada" });
      const keymap = new Keymap(manifest.actions);
      assert.deepEqual(impossibleOptions(manifest, options), []);
      assert.ok(Object.keys(manifest.actions).every((action) => keymap.actionKeys(action).length > 0));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

Deno.test("the JSON Schema states shapes and limits, and describes every field", async () => {
  const schema = await manifestJsonSchema();
  const options = schema.properties.options.additionalProperties.oneOf;
  assert.deepEqual(schema.required.toSorted(), Object.keys(MANIFEST).sort());
  assert.equal(schema.additionalProperties, false);
  assert.equal(schema.properties.name.maxLength, 40);
  assert.equal(schema.properties.minSize.items.length, 2);
  assert.deepEqual(
    options.map((option) => option.properties.type.const).sort(),
    Object.values(FULL.options).map(({ type }) => type).sort(),
  );
  for (const { properties } of [schema, schema.properties.actions.additionalProperties, ...options]) {
    for (const [name, field] of Object.entries(properties)) {
      assert.ok(field.description || name === "type", name);
    }
  }
});

Deno.test("what API 2 adds is checked, and refused under API 1", () => {
  const level = { id: "one", name: "One", options: { mode: "hard" }, par: 3 };
  const mode = { when: { mode: "hard" }, label: "Time", better: "lower", unit: "time" };
  const tap = { ...FULL.actions.tap, repeat: { delay: 150, interval: 30 } };
  const parse = (api, changes) => parseManifest(JSON.stringify({ ...FULL, api, ...changes }), "plugin.json");
  const additions = [
    { analyze: { description: "Positions", megabytes: 2 } },
    { author: "Ada" },
    { homepage: "https://example.com/game" },
    { license: "MIT" },
    { savedData: true },
    { daily: { options: { mode: "hard" } } },
    { levels: [level, { ...level, id: "two", locked: true }] },
    { score: { ...FULL.score, modes: [mode] } },
    { actions: { tap } },
    { options: { ...FULL.options, mode: { ...FULL.options.mode, pictures: true } } },
  ];
  for (const added of additions) {
    assert.deepEqual(parse(2, added), { ...FULL, api: 2, ...added });
    assert.throws(() => parse(1, added), /is new in API 2/);
  }
  const faults = [
    [{ homepage: "javascript:alert(1)" }, /"homepage" must be an address/],
    [{ daily: { options: { mode: "soft" } } }, /"daily.options" would be refused/],
    [{ daily: { options: { mode: "hard", board: "/etc/passwd" } } }, /names the file option "board"/],
    [{ levels: [level, level] }, /has the id "one" twice/],
    [{ levels: [{ ...level, locked: true }] }, /nothing opens/],
    [{ levels: [{ ...level, options: { size: "1x1" } }] }, /"levels\[0\].options" would be refused/],
    [{ score: { ...FULL.score, modes: [{ ...mode, when: { mode: "soft" } }] } }, /can never be "soft"/],
    [{ actions: { tap: { ...tap, held: true } } }, /has no repeats/],
  ];
  for (const [changes, message] of faults) assert.throws(() => parse(2, changes), message);
});
