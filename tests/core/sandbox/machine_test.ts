import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { finish } from "../../../core/base/work.ts";
import { ask } from "../../../core/engine/game/machine.ts";
import { Tester } from "../../../core/engine/match/tester.ts";
import { SETUP, VIEW, withMachine } from "./plugins.ts";

Deno.test("a sandboxed game plays, in several machines that share nothing, until it is unloaded", () =>
  withMachine({}, (machine, game) => {
    assert.equal(game.package, "c0ffee");
    const [first, second] = [new Tester(game), new Tester(game)];
    assert.equal(first.press("x").notice, "Not now.");
    first.press("space").wait(2000);
    assert.deepEqual(first.screen().slice(0, 2), [`Total ${first.status.score}`, "Time  2"]);
    assert.ok(first.status.score > 0);
    assert.deepEqual(second.state, { total: 0, seconds: 0 });

    machine.restore(first.run.machine.snapshot());
    assert.equal(machine.checksum(), first.run.machine.checksum());
    game.unload();
    assert.throws(() => machine.typing(), /unloaded/);
    machine.dispose();
  }));

Deno.test("hotspots, frame requests, focus and sliced thinking cross the boundary", () =>
  withMachine({
    callbacks: `
      draw({ canvas, requestFrame }) {
        canvas.hotspot({ x: 2, y: 0, width: 1, height: 1 }, "add");
        canvas.viewport({ width: 20, height: 3 }, { x: 4, y: 1 }).text(0, 0, "漢e\u0301");
        requestFrame(40);
      },
      input: ({ input }) => input.target,
      bots: { *slow() { yield; yield; return { to: [1, 2] }; }, idle() {} },
      analyze: ({ text }) => text ? [{ text, data: { length: text.length } }] : sdk.refuse("Empty.")`,
  }, (machine, game) => {
    const { cells, frameDelay, focus } = machine.draw(VIEW);
    assert.deepEqual([cells.lines()[0], frameDelay, focus], ["漢e\u0301", 40, { x: 4, y: 1 }]);
    assert.equal(
      machine.input({ type: "pointer", phase: "down", button: "left", x: 2, y: 0 }, 0).move,
      "add",
    );
    assert.equal(
      machine.input({ type: "pointer", phase: "down", button: "left", x: 3, y: 0 }, 0).move,
      undefined,
    );
    assert.equal(machine.draw({ ...VIEW, width: 5000 }).cells.width, 1000);

    assert.deepEqual(game.features.bots, ["slow", "idle"]);
    assert.deepEqual(machine.think("bot", { name: "slow", now: 0 }), { done: false });
    assert.deepEqual(finish(ask(machine, "bot", { name: "slow", now: 0 })), { to: [1, 2] });
    assert.equal(finish(ask(machine, "bot", { name: "idle", now: 0 })), undefined);
    const analyze = (text) => finish(ask(machine, "analyze", { text, options: {} }));
    assert.deepEqual(analyze("a\nb"), [{ text: "a\nb", data: { length: 3 } }]);
    assert.deepEqual(analyze(""), { refused: "Empty." });
  }));

Deno.test("a game reads its assets and its own modules, and its console is passed on, within bounds", () =>
  withMachine({
    manifest: { assets: ["words.txt", "data/table.bin.gz"] },
    files: {
      "words.txt": "é\0z",
      "data/table.bin.gz": gzipSync(new Uint8Array([1, 0, 255])),
      "lib/twice.js": `import { Two } from "../two.ts"; export const twice = (n) => n * Two.Value;`,
      "two.ts": "export enum Two { Value = 2 }",
    },
    before: `import { twice } from "./lib/twice.js"; console.table({ twice: twice(4) }, new Set([1]));`,
    callbacks: `
      start({ assets }) {
        console.log([...assets.text("words.txt")].length, ...assets.bytes("data/table.bin.gz"), "a\\nb");
        return {};
      },
      status: () => ({ score: 0 }), due: undefined,
      typing() { for (let i = 0; i < 500; i++) console.log("x".repeat(5000)); }`,
  }, (machine, _, logs) => {
    assert.deepEqual(logs.splice(0), [`{"twice":8} [1]`, "3 1 0 255 a", "b"]);
    machine.typing();
    assert.deepEqual(logs, Array(100).fill("x".repeat(1000)));
  }));

Deno.test("the clock and unseeded chance throw, with what to use instead", () =>
  withMachine({ callbacks: "input: ({ input }) => eval(input.text)" }, (machine) => {
    const run = (text) => () => machine.input({ type: "text", text }, 0);
    assert.throws(run("Math.random()"), /Math.random would make runs unrepeatable: use the random/);
    for (const code of ["Date.now()", "new Date()", "Date()"]) {
      assert.throws(run(code), /use the now or time/);
    }
    assert.throws(run("new WeakRef({})"), /not defined/);
    assert.ok("status" in machine.start(SETUP));
  }));
