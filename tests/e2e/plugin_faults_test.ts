import assert from "node:assert/strict";
import { tapGame, writePlugin } from "../core/catalog/plugin_fixture.ts";
import { succeeds } from "../core/cli/support.ts";
import { scratchFolder, ttycadeJson } from "../support/cli.ts";
import { launchWatched, leavesSane } from "./sane_terminal.ts";
import { soakTest } from "../support/soak.ts";

const UNSTOPPABLE = /cannot\s+be\s+stopped/;
const FAULTS = {
  "throws": ['throw new Error("no \\x1b]0;luck\\x07")', /mod\.ts:4: apply threw: no .*luck/],
  "recurses": ["const dive = () => dive() + 1; dive()", /stack overflow/],
  "loops": ["for (;;)", /took more than 2 seconds/],
  // On a busy machine time runs out before memory does.
  "allocates": ["for (const kept = [];;) kept.push(new ArrayBuffer(1 << 22))", /256 MiB|2 seconds/],
  "sticks in a built-in call": ["Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)", UNSTOPPABLE],
};

/** A home with a game that runs `fault` at its third tap. */
async function homeWith(fault) {
  const home = scratchFolder();
  writePlugin(`${home}/tap`, {}, { "mod.ts": tapGame(`1; if (state.score === 3) { ${fault}; }`) });
  await succeeds("plugin add tap", { home });
  return home;
}

/** The words of the dialog, or else of the whole screen, without the frames and line breaks between them. */
function wordsOn({ lines }) {
  const left = lines.find((line) => line.includes("The game has stopped"))?.indexOf("╭") ?? 0;
  return lines.map((line) => line.slice(left)).join("\n").replace(/[│\s]+/g, " ");
}

async function trip(term, message) {
  await term.sees("Taps 0");
  term.send("   ");
  await term.until(message, () => message.test(wordsOn(term)));
  assert.ok(!term.output.includes("\x1b]0;"));
}

async function assertSaved(home) {
  assert.equal((await ttycadeJson(["verify", "last"], { home })).moves, 2);
}

for (const [name, [fault, message]] of Object.entries(FAULTS)) {
  Deno.test(`a plugin that ${name} ends with a message, its run saved and the terminal sane`, async () => {
    const home = await homeWith(fault);
    await using term = launchWatched(["tap"], { home, columns: 160 });
    await trip(term, message);
    await leavesSane(term, 1);
    assert.match(term.text, /^ttycade: The game failed/m);
    await assertSaved(home);
  });

  (name === "throws" ? Deno.test : soakTest)(
    `from the launcher, a plugin that ${name} ends with a message and its run saved`,
    async () => {
      const home = await homeWith(fault);
      await using term = launchWatched(["--reduced-motion"], { home, columns: 160 });
      await term.sees("Settings");
      term.send("up", "up", "up", "up", "up", "enter");
      await trip(term, message);
      // Only a game that cannot be stopped takes the launcher with it.
      if (term.emulator.buffer.active.type === "normal") {
        await leavesSane(term, 1);
        assert.match(term.text, UNSTOPPABLE);
      } else {
        term.send("enter");
        await term.until("the launcher", () => /Continue +Tap[^]*q Quit/.test(term.text));
        term.send("q");
        await leavesSane(term, 0);
      }
      await assertSaved(home);
    },
  );
}
