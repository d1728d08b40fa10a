import assert from "node:assert/strict";
import { COMMAND_TABLE } from "../../../core/cli/command_table.ts";
import { parse } from "../../../core/cli/parse.ts";
import { FIRST_WORDS, flagsOf } from "../../../core/cli/route.ts";
import { COMMANDS, RUNTIME_FLAGS } from "../../../core/engine/game/manifest.ts";
import { scratchFolder, ttycadeJson } from "../../support/cli.ts";
import { launch } from "../../support/pty.ts";
import { fails, homeWithPlugin, succeeds } from "./support.ts";

const NOTICES = /^=+\nttycade \(MIT\)/;

Deno.test("the reserved words are those of the first release, for ever", () => {
  assert.equal(
    COMMANDS.join(" "),
    "play list simulate analyze resume runs scores replay verify export plugin config doctor completions help version",
  );
  assert.equal(
    RUNTIME_FLAGS.join(" "),
    "seed daily bot plain against games max-ticks json theme color ascii reduced-motion help version",
  );
});

Deno.test("no later command or flag takes a word from a built-in game", async () => {
  const later = FIRST_WORDS.filter((word) => !COMMANDS.includes(word));
  const flags = COMMAND_TABLE.flatMap(({ gameOptions, flags }) => gameOptions ? Object.keys(flags) : []);
  for (const { id, name, options, levels } of await ttycadeJson(["list"])) {
    assert.deepEqual(later.filter((word) => id.startsWith(word) || name.toLowerCase().startsWith(word)), []);
    // A game with no levels has no use for that flag.
    const needed = flags.filter((flag) => flag !== "level" || levels.length > 0);
    assert.deepEqual(options.filter((option) => needed.includes(option)), []);
  }
});

Deno.test("a plugin with the id of a later command plays by it, and the prefix reaches the command", async () => {
  const home = await homeWithPlugin({ id: "licenses" });
  const [{ source }] = await ttycadeJson(["plugin", "list"], { home });
  await succeeds("plugin remove licenses", { home });
  assert.match(
    await succeeds(["plugin", "add", source], { home }),
    /licenses is now "ttycade builtin:licenses"/,
  );
  await using term = launch(["licenses"], { home });
  await term.sees("Total 0");
  assert.match(await succeeds("builtin:licenses", { home }), NOTICES);
  assert.match(await succeeds("help builtin:licenses", { home }), /^Usage: ttycade builtin:licenses /);
  assert.match(await succeeds("--help", { home }), /\n {2}builtin:licenses +Print/);
  await fails(2, "builtin:licenses --x1", /see "ttycade builtin:licenses --help"/, { home });
});

Deno.test("a later command yields to the prefix of one plugin's id or name, and a reserved one does not", async () => {
  for (const changes of [{ id: "licenses-to-kill" }, { id: "agent", name: "Licenses to Kill" }]) {
    const home = await homeWithPlugin(changes);
    assert.match(
      await succeeds("LICENSES --help", { home }),
      new RegExp(`^Usage: ttycade play ${changes.id} `),
    );
  }
  const home = await homeWithPlugin({ id: "licenses-a", name: "Listless" });
  assert.match(await succeeds("list", { home }), /licenses-a/);
  // A prefix of two plugins never found either.
  await homeWithPlugin({ id: "licenses-b" }, home);
  assert.match(await succeeds("licenses", { home }), NOTICES);
});

Deno.test("the prefix works where no plugin has taken the word, so scripts can rely on it", async () => {
  assert.match(await succeeds("builtin:licenses"), NOTICES);
  assert.deepEqual(JSON.parse(await succeeds("builtin:plugin list --builtin:json")), []);
});

Deno.test("an option before its game keeps its value, even if that is a command's name", async () => {
  const options = {
    word: { type: "text", description: "Word" },
    line: { type: "flag", description: "Line" },
  };
  const home = await homeWithPlugin({ options });
  for (const words of ["--word licenses counter", "--word snake cou", "--line counter"]) {
    assert.match(await succeeds(`${words} --help`, { home }), /^Usage: ttycade play counter /);
  }
});

const LATER = {
  name: "play",
  flags: { ghost: { brief: "", value: "RUN" }, sound: { brief: "", negatable: true } },
};

async function parsed(line, options) {
  const { flags, typed } = await parse({ command: LATER, words: line.split(" "), options });
  return JSON.parse(JSON.stringify({ flags, typed }));
}

Deno.test("a later flag yields to an option of its name, and the prefix reaches the flag", async () => {
  const options = { ghost: { type: "flag", description: "" }, "no-sound": { type: "text", description: "" } };
  assert.deepEqual(Object.keys(flagsOf({ command: LATER, options })), [
    "ghost",
    "no-sound",
    "builtin:ghost",
    "builtin:sound",
  ]);
  assert.deepEqual(await parsed("--ghost --no-sound x", options), {
    flags: {},
    typed: { ghost: "true", "no-sound": "x" },
  });
  assert.deepEqual(await parsed("--no-ghost --builtin:ghost=best --no-builtin:sound", options), {
    flags: { ghost: "best", sound: false },
    typed: { ghost: "false" },
  });
  await assert.rejects(
    parsed("--builtin:ghost", options),
    /--builtin:ghost needs a value: write --builtin:ghost RUN/,
  );
  await assert.rejects(parsed("--builtin:no-sound x --builtin:ghoul", options), /There is no flag/);
  for (const line of ["--ghost best", "--builtin:ghost best"]) {
    assert.deepEqual(await parsed(line, {}), { flags: { ghost: "best" }, typed: {} });
  }
});

Deno.test("a new plugin is not given a command's word as its id", async () => {
  const home = scratchFolder();
  await succeeds("plugin new stats", { home });
  assert.match(JSON.parse(Deno.readTextFileSync(`${home}/stats/plugin.json`)).id, /^(.+stats|stats.+)$/);
});
