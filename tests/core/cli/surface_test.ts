// What people's scripts and files rely on. Lines may be added to the pinned lists; none may ever go or change.
import assert from "node:assert/strict";
import { manifestJsonSchema } from "../../../core/catalog/manifest/schema.ts";
import { COMMAND_TABLE, LAUNCHER } from "../../../core/cli/command_table.ts";
import { REMOTE_COMMANDS } from "../../../core/cli/remote/commands.ts";
import { ROOT, scratchFolder, ttycadeJson } from "../../support/cli.ts";
import { duelGame } from "../../support/duel.ts";
import { hostOf } from "../server/tables/support.ts";
import { writeFiles } from "../catalog/plugin_fixture.ts";
import { goldenHome, goldenRun, scratchFile, STORED, succeeds } from "./support.ts";

function assertPinned(name, lines) {
  const pinned = Deno.readTextFileSync(`${ROOT}tests/fixtures/surface/${name}.txt`).trim().split("\n");
  assert.deepEqual([...new Set(lines)].sort(), pinned);
}

function commandLines(prefix, commands) {
  return commands.flatMap(({ name, flags = {} }) => {
    const spellings = Object.entries(flags).flatMap(([flag, { value, short, negatable, choices }]) => [
      ...choices?.map((choice) => `--${flag} ${choice}`) ?? [value ? `--${flag} VALUE` : `--${flag}`],
      ...short ? [`-${short} VALUE`] : [],
      ...negatable ? [`--no-${flag}`] : [],
    ]);
    return ["", ...spellings].map((flag) => [prefix, name, flag].filter(Boolean).join(" "));
  });
}

/** The path of each field that a JSON Schema allows, with `*` for a name of the author's. */
function schemaFields({ properties = {}, additionalProperties, items, anyOf, oneOf }, path) {
  return [
    ...Object.entries(properties).flatMap(([name, inner]) => [
      `${path}.${name}`,
      ...schemaFields(inner, `${path}.${name}`),
    ]),
    ...schemaFieldsOfEach([additionalProperties], `${path}.*`),
    ...schemaFieldsOfEach([items], `${path}[]`),
    ...schemaFieldsOfEach(anyOf ?? oneOf ?? [], path),
  ];
}

function schemaFieldsOfEach(schemas, path) {
  return schemas.filter(Boolean).flatMap((schema) => schemaFields(schema, path));
}

// The names inside these are a game's or a player's.
const FREE_FORM = /(\.stats|\.eliminated|settings\.(keys|options))$/;

function jsonFields(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => jsonFields(item, `${path}[]`));
  if (typeof value !== "object" || value === null || FREE_FORM.test(path)) return [];
  return Object.entries(value).flatMap(([name, inner]) => [
    `${path}.${name}`,
    ...jsonFields(inner, `${path}.${name}`),
  ]);
}

/** A file with the first of a fixture's list of positions. */
function firstCase(name) {
  const [first] = JSON.parse(Deno.readTextFileSync(`${ROOT}tests/fixtures/${name}.json`));
  return scratchFile("case.json", JSON.stringify([first]));
}

Deno.test("the commands and their flags are pinned, here and on a host", () => {
  assertPinned("commands", [
    ...commandLines("ttycade", [LAUNCHER, ...COMMAND_TABLE]),
    ...commandLines("ssh HOST", REMOTE_COMMANDS.table),
  ]);
});

Deno.test("the fields of a manifest are pinned", async () => {
  assertPinned("manifest", schemaFields(await manifestJsonSchema(), ""));
});

Deno.test("the fields of --json are pinned, and with them the settings", async () => {
  const home = goldenHome();
  const listed = { id: "tap", name: "Tap", description: "Taps.", author: "Ada" };
  const index = writeFiles(scratchFolder(), { "index.json": JSON.stringify([listed]) });
  await succeeds(["config", "indexes", index], { home });
  await succeeds(["delete", STORED.bestSnake], { home });
  const commands = {
    "analyze arena": [firstCase("arena-steps")],
    "analyze peg-solitaire": [scratchFile("board.txt", "x x . x\n"), "--target", "0,0"],
    "analyze zombie-dice": [firstCase("dice-decisions")],
    "config": [],
    "doctor": [],
    "licenses": [],
    "list": [],
    "plugin check": [`${ROOT}tests/fixtures/released_sdk/plugins/turns`, "--tests"],
    "plugin info": ["peg-solitaire"],
    "plugin list": [],
    "plugin search": [],
    "restore": [],
    "runs": [],
    "scores": [],
    "share": ["last"],
    "simulate": ["zombie-dice", "--bot", "steady", "--games", "1"],
    "stats": [],
    "today": [],
    "tournament": ["zombie-dice", "steady", "nervous", "--games", "1"],
    "verify": [goldenRun("liars-dice")],
  };
  const fields = [];
  for (const [command, args] of Object.entries(commands)) {
    const printed = await ttycadeJson([...command.split(" "), ...args], { home });
    fields.push(...jsonFields(printed, `${command} `));
    if (command === "plugin search") assert.deepEqual(printed, [{ ...printed[0], ...listed }]);
  }
  assertPinned("json", fields);
});

Deno.test("the fields of a host's --json are pinned", async () => {
  const home = scratchFolder();
  await using host = await hostOf(duelGame(), { home });
  const ada = host.visit("Ada", "open toy");
  const code = await ada.code();
  const fields = jsonFields(await host.json("Ada", "tables"), "tables ");
  const bob = host.visit("Bob", `join ${code}`);
  await ada.sees("Your turn");
  ada.type(" ");
  await bob.sees("Your turn");
  bob.type("e");
  await bob.sees("Your rating");
  for (const command of ["link", "name", "ratings toy"]) {
    fields.push(...jsonFields(await host.json("Ada", command), `${command.split(" ")[0]} `));
  }
  const players = await ttycadeJson(["admin", "players", "--database", `${home}/host.sqlite`]);
  assertPinned("host_json", [...fields, ...jsonFields(players, "admin players ")]);
});
