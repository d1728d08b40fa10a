import assert from "node:assert/strict";
import { MAX_ASSET_BYTES } from "../../../core/sandbox/assets.ts";
import { manifestJsonSchema, MAX_MANIFEST_LENGTH } from "../../../core/catalog/manifest/schema.ts";
import { MAX_CODE_BYTES, MAX_FILES, MAX_PACKAGE_BYTES } from "../../../core/catalog/packages/contents.ts";
import { MAX_ENTRIES } from "../../../core/catalog/packages/folder.ts";
import { RESERVED_IDS } from "../../../core/catalog/manifest/rules.ts";
import { RUNTIME_FLAGS } from "../../../core/engine/game/manifest.ts";
import { sizeText } from "../../../core/base/size_text.ts";
import { createPlugin } from "../../../core/authoring/scaffold.ts";
import { readShippedText } from "../../../core/base/shipped.ts";
import { NAMED_KEYS } from "../../../core/base/keys.ts";
import { ROLES } from "../../../core/sdk/color.ts";
import { formatNumber } from "../../../core/sdk/text.ts";
import { assertConforms, assertTestsPass, typeCheck } from "./author_checks.ts";
import { folderTest, ROOT, writeFiles } from "../catalog/plugin_fixture.ts";
import { SOAK } from "../../support/soak.ts";

const REFERENCE = ["plugins", "manifest", "sdk", "testing", "publishing"]
  .map((page) => Deno.readTextFileSync(`${ROOT}docs/${page}.md`)).join("\n");

function assertNamed(names) {
  const code = REFERENCE.replace(/```[^]*?```/g, "").match(/`[^`]+`/g).join(" ");
  const words = new Set(code.match(/[\w$]+(\+\w+)?/g));
  assert.deepEqual([...new Set(names)].filter((name) => !words.has(name)), []);
}

/** The names that a module exports, types too, each followed by its members if it is an interface. */
function surfaceOf(path, only) {
  const source = readShippedText(path);
  const own = [...source.matchAll(/^export (function|const|class|type|interface) (\w+)/gm)]
    .filter(([, , name]) => !only || only.includes(name))
    .flatMap(({ 1: kind, 2: name, index }) => {
      const body = kind === "interface" ? /^.*\{\}$|[^]*?^\}$/m.exec(source.slice(index))[0] : "";
      return [name, ...[...body.matchAll(/^ {2}(?:readonly )?(\w+)[?:(<]/gm)].map((member) => member[1])];
    });
  const passedOn = [...source.matchAll(/^export (?:type )?(?:\*|\{([^}]*)\}) from "\.\/(.+)"/gm)]
    .flatMap(([, list, file]) => surfaceOf(`core/sdk/${file}`, list?.match(/\w+/g)));
  return [...own, ...passedOn];
}

function fieldsOf(schema) {
  if (typeof schema !== "object") return [];
  return [...Object.keys(schema.properties ?? {}), schema.const ?? [], ...Object.values(schema).map(fieldsOf)]
    .flat();
}

Deno.test("the reference names every export of the SDK and of the testing module, and their members", async () => {
  const names = [...surfaceOf("core/sdk/mod.ts"), ...surfaceOf("core/sandbox/testing.ts")];
  const values = Object.keys({ ...await import("ttycade/sdk"), ...await import("ttycade/testing") });
  assert.deepEqual([...values, "Canvas", "hotspot", "Thinking"].filter((name) => !names.includes(name)), []);
  assertNamed([...names, ...ROLES, ...NAMED_KEYS.filter((key) => !/^f\d/.test(key))]);
});

Deno.test("the reference names every manifest field and option type", async () => {
  const fields = fieldsOf(await manifestJsonSchema());
  assert.ok(fields.includes("margin") && fields.includes("seats"));
  assertNamed(fields);
});

Deno.test("the reference states the limits that are in force", () => {
  const counts = [MAX_FILES, MAX_ENTRIES, MAX_MANIFEST_LENGTH].map(formatNumber);
  const sizes = [MAX_PACKAGE_BYTES, MAX_CODE_BYTES, MAX_ASSET_BYTES].map(sizeText);
  for (const limit of [...counts, ...sizes]) assert.match(REFERENCE, new RegExp(` ${limit}[ .]`));
});

Deno.test("the reference lists exactly the reserved names", () => {
  const namesIn = (row) => REFERENCE.split(`| ${row} `)[1].split("\n")[0].match(/(?<=`)[\w-]+(?=`)/g);
  assert.deepEqual(namesIn("An `id`"), RESERVED_IDS);
  assert.deepEqual(namesIn("An option"), RUNTIME_FLAGS);
});

const TUTORIAL = Deno.readTextFileSync(`${ROOT}docs/tutorial.md`);
const [COIN_DASH, FISTS] = TUTORIAL.split("## A second game");

for (const [name, part, template] of [["Coin Dash", COIN_DASH, "realtime"], ["Fists", FISTS, "secrets"]]) {
  folderTest(
    `following the tutorial gives ${name}, which passes deno check${SOAK ? " and plugin check" : ""}`,
    async (dir) => {
      const files = [...part.matchAll(/Replace\s`(.+)`:\n\n```\w+\n([^]*?)^```$/gm)].map((match) =>
        match.slice(1)
      );
      const additions = [...part.matchAll(/put this before `(.+)`:\n\n```json\n([^]*?)^```$/gm)];
      assert.equal(files.length + additions.length, part.match(/^```(ts|json)$/gm).length);
      for (const [, before, text] of additions) files[0][1] = files[0][1].replace(before, text + before);
      await createPlugin(dir, template);
      const { code, stderr } = await typeCheck(writeFiles(dir, Object.fromEntries(files)));
      assert.equal(code, 0, stderr);
      await (SOAK ? assertConforms(dir) : assertTestsPass(dir));
    },
  );
}

Deno.test("the reference's examples of seats are lines of Fists", () => {
  const squeeze = (code) => code.replace(/\s+/g, " ").trim();
  const examples = [.../^## Seats\n[^]*?^# /m.exec(REFERENCE)[0].matchAll(/```ts\n([^]*?)```/g)];
  assert.equal(examples.length, 5);
  for (const [, code] of examples) assert.ok(squeeze(FISTS).includes(squeeze(code)), code);
});
