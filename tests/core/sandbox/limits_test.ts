import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { loadSandboxed } from "../../../core/sandbox/mod.ts";
import { counterWith, SETUP, VIEW, withMachine } from "./plugins.ts";

const CALLS = {
  start: (machine) => machine.start(SETUP),
  apply: (machine) => machine.apply("add", 0),
  status: (machine) => machine.start(SETUP),
  due: (machine) => machine.start(SETUP),
  tick: (machine) => machine.advance(1000, 1),
  input: (machine) => machine.input({ type: "action", action: "add" }, 0),
  draw: (machine) => machine.draw(VIEW),
  createUi: (machine) => machine.watch(),
  react: (machine) => machine.apply("add", 0) && machine.react(0),
  typing: (machine) => machine.typing(),
  moves: (machine) => machine.moves(),
  describe: (machine) => machine.describe(),
  hint: (machine) => machine.think("hint", null),
  review: (machine) => machine.think("review", null),
  analyze: (machine) => machine.think("analyze", { text: "", options: {} }),
};

Deno.test("a throw or endless recursion in any callback is a fault at the author's line", () => {
  const callbacks = Object.keys(CALLS).map((name) =>
    `${name}(call) { trip("${name}"); return counter.${name}?.(call); }`
  );
  const trap = `let armed = [];
    export const arm = (words) => { armed = words; };
    export function trip(name: string): void { if (name === armed[0]) ways[armed[1]](); }
    const ways = {
      throw() { throw new Error("no luck"); },
      recurse() { ways.recurse(); },
    };`;
  return withMachine({
    files: { "lib/trap.ts": trap },
    before: `import { arm, trip } from "./lib/trap.ts";`,
    callbacks: `${callbacks}, bots: { arm({ now }) { arm(now); } }`,
  }, (machine) => {
    for (const [name, call] of Object.entries(CALLS)) {
      machine.think("bot", { name: "arm", now: [name, "throw"] });
      assert.throws(() => call(machine), { message: `${name} threw: no luck`, place: "lib/trap.ts:5" });
      machine.think("bot", { name: "arm", now: [name, "recurse"] });
      assert.throws(() => call(machine), {
        message: `${name} threw: stack overflow`,
        place: "lib/trap.ts:6",
      });
    }
  });
});

Deno.test("an endless loop is stopped, even one that catches everything, and the game stays ended", () =>
  withMachine({ callbacks: "tick() { for (;;) try { for (;;); } catch {} }" }, (machine) => {
    const fault = { message: "tick took more than 2 seconds", place: "mod.ts:3", stuck: false };
    assert.throws(() => machine.advance(1000, 1), fault);
    assert.throws(() => machine.typing(), fault);
    machine.dispose();
  }));

Deno.test("endless allocation is stopped, even if it is caught", () =>
  withMachine(
    {
      callbacks: "draw() { for (const kept = [];;) try { kept.push(new ArrayBuffer(1 << 22)); } catch {} }",
    },
    (machine) => assert.throws(() => machine.draw(VIEW), { message: "draw used more than 256 MB of memory" }),
  ));

Deno.test("garbage does not count against the memory limit, even in cycles", () =>
  withMachine({
    callbacks: "typing() { const cycle = { bytes: new ArrayBuffer(1 << 20) }; cycle.self = cycle; }",
  }, (machine) => {
    for (let count = 0; count < 600; count++) assert.equal(machine.typing(), false);
  }));

Deno.test("recursion inside a built-in function is a fault", () =>
  withMachine(
    { callbacks: `draw() { JSON.parse("[".repeat(1e6)); }` },
    (machine) => assert.throws(() => machine.draw(VIEW), /stack/),
  ));

Deno.test("a state past the size limit is a fault", () =>
  withMachine({ callbacks: `apply({ state }) { state.text = "x".repeat(4200000); }` }, (machine) => {
    machine.apply(1, 0);
    assert.throws(() => machine.snapshot(), { message: "the state has more than 4 MB of data" });
  }));

Deno.test("a game that fails to load is a fault", async () => {
  const cases = [
    ["null.size;", { message: /^loading threw: cannot read property/, place: "mod.ts:2" }],
    ["for (;;);", { message: "loading took more than 2 seconds", stuck: false }],
    ["await 1;", { message: /uses await outside a function/ }],
    [`import { nothing } from "ttycade/sdk"; nothing();`, { message: /'nothing' in module 'ttycade\/sdk'/ }],
  ];
  for (const [before, fault] of cases) await assert.rejects(loadSandboxed(counterWith({ before })), fault);
});

Deno.test("a game stuck inside one built-in call is reported as such, and the process can exit", async () => {
  const script = `
    import { VIEW, withMachine } from "${import.meta.resolve("./plugins.ts")}";
    const callbacks = "draw() { Array.prototype.indexOf.call({ length: 2 ** 50 }, 1); }";
    await withMachine({ callbacks }, (machine) => machine.draw(VIEW))
      .catch(({ stuck, message }) => console.log(JSON.stringify({ stuck, message })));
    Deno.exit(0);`;
  const cwd = fileURLToPath(new URL("../../../", import.meta.url));
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", script], cwd }).output();
  assert.deepEqual(JSON.parse(new TextDecoder().decode(stdout)), {
    stuck: true,
    message: "draw took more than 2 seconds and cannot be stopped",
  });
});
