import assert from "node:assert/strict";
import { createPlugin } from "../../../core/authoring/scaffold.ts";
import { scratchFolder, ttycade } from "../../support/cli.ts";
import { launch } from "../../support/pty.ts";
import { fails, succeeds } from "../cli/support.ts";

async function homeWith(template) {
  const home = scratchFolder();
  await createPlugin(`${home}/game`, template);
  return home;
}

Deno.test("plugin check --tests runs the author's tests and nothing else, and wants some", async () => {
  const home = await homeWith("levels");
  assert.match(
    await succeeds("plugin check game --tests", { home }),
    /^(ok {4}mod_test.*\n){2}\n2 passed, 0 failed\n$/,
  );
  Deno.removeSync(`${home}/game/mod_test.ts`);
  await fails(1, "plugin check game --tests", /game has no tests/, { home });
});

Deno.test("assertScreen says that it wants a list", async () => {
  const home = await homeWith("turns");
  Deno.writeTextFileSync(
    `${home}/game/mod_test.ts`,
    'import { assertScreen, play, test } from "ttycade/testing"; test("t", () => assertScreen(play(), "Lit"));',
  );
  const { stdout } = await ttycade(["plugin", "check", "game", "--tests"], { home });
  assert.match(stdout, /mod_test.ts:1: assertScreen takes a list/);
});

Deno.test("plugin check shows what it is doing, on a terminal", async () => {
  const home = await homeWith("turns");
  Deno.writeTextFileSync(
    `${home}/game/a_test.ts`,
    'import { test } from "ttycade/testing"; test("endless", () => { for (;;); });',
  );
  await using term = launch(["plugin", "check", "game", "--tests"], { home });
  await term.until("progress", () => /\.\.\. +test 1 of 1 in a_test.ts/.test(term.text));
});

Deno.test("plugin dev plays a locked level, and offers no line mode without a terminal", async () => {
  const home = await homeWith("levels");
  const { code, stderr } = await ttycade(["plugin", "dev", "game"], { home });
  assert.equal(code, 1);
  assert.match(stderr, /use a terminal, or test the game/);
  assert.doesNotMatch(stderr + await succeeds("plugin dev game --help", { home }), /--plain/);
  await using term = launch(["plugin", "dev", "game", "--level", "2"], { home });
  await term.until("the level", () => /The Cellar[^]*Par 12/.test(term.text));
});

Deno.test("plugin dev says that it is loading, and keeps the keys typed meanwhile for the game", async () => {
  const home = await homeWith("levels");
  await using term = launch(["plugin", "dev", "game", "--level", "1"], { home });
  await term.until("a first frame", () => term.output.includes("Loading"));
  term.send("d");
  await term.until("the move", () => /Moves 1/.test(term.text));
});

Deno.test("plugin dev plays the daily game", async () => {
  const home = await homeWith("turns");
  const manifest = JSON.parse(Deno.readTextFileSync(`${home}/game/plugin.json`));
  manifest.options = { word: { type: "text", description: "Shown", default: "usual" } };
  manifest.daily = { options: { word: "special" } };
  Deno.writeTextFileSync(`${home}/game/plugin.json`, JSON.stringify(manifest));
  Deno.writeTextFileSync(
    `${home}/game/mod.ts`,
    `export default { start: ({ options }) => options, input() {}, apply() {}, status: () => ({ score: 0 }),
      draw: ({ state, canvas }) => canvas.text(0, 0, state.word) };`,
  );
  await using term = launch(["plugin", "dev", "game", "--daily"], { home });
  await term.until("the daily's option", () => /special/.test(term.text));
});
