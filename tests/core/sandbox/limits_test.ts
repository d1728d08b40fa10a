import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { complete } from "../../../core/base/work/work.ts";
import { ask } from "../../../core/engine/game/machine.ts";
import { RemoteMachine } from "../../../core/sandbox/host/remote_machine.ts";
import { loadSandboxed } from "../../../core/sandbox/mod.ts";
import { counterWith, SETUP, startSlowThread, VIEW, VIEWER, withMachine } from "./plugins.ts";

const CALLS = {
  start: (machine) => machine.start(SETUP),
  apply: (machine) => machine.apply("add", 0, 0),
  status: (machine) => machine.start(SETUP),
  due: (machine) => machine.start(SETUP),
  tick: (machine) => machine.advance(1000, 1),
  input: (machine) => machine.input(VIEWER, { type: "action", action: "add" }, 0),
  draw: (machine) => machine.draw(VIEWER, VIEW),
  createUi: (machine) => machine.resetViewers(),
  react: async (machine) => await machine.apply("add", 0, 0) && machine.react(VIEWER, 0),
  typing: (machine) => machine.typing(VIEWER),
  moves: (machine) => machine.moves(0),
  describe: (machine) => machine.describe(VIEWER),
  hint: (machine) => machine.think(1, { kind: "hint", seat: 0 }),
  review: (machine) => machine.think(1, { kind: "review", seat: 0 }),
  analyze: (machine) => machine.think(1, { kind: "analyze", text: "", options: {} }),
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
  }, async (machine) => {
    for (const [name, call] of Object.entries(CALLS)) {
      await machine.think(1, { kind: "bot", seat: 0, name: "arm", now: [name, "throw"] });
      await assert.rejects(call(machine), { message: `${name} threw: no luck`, place: "lib/trap.ts:5" });
      await machine.think(1, { kind: "bot", seat: 0, name: "arm", now: [name, "recurse"] });
      await assert.rejects(call(machine), {
        message: `${name} threw: stack overflow`,
        place: "lib/trap.ts:6",
      });
    }
  });
});

Deno.test("an endless loop is stopped, even one that catches everything, and the game stays ended", () =>
  withMachine({ callbacks: "tick() { for (;;) try { for (;;); } catch {} }" }, async (machine) => {
    const fault = { message: "tick took more than 2 seconds", place: "mod.ts:3", stuck: false };
    await assert.rejects(machine.advance(1000, 1), fault);
    await assert.rejects(machine.typing(VIEWER), fault);
    machine.dispose();
  }));

Deno.test("a loop is blamed on the callback that it is in, and this thread goes on meanwhile", async () => {
  const loopIn = (name) =>
    withMachine({
      before: "let armed;",
      callbacks: `apply() { armed = true; }, ${name}(call) { while (armed); return counter.${name}(call); }`,
    }, async (machine) => {
      const applying = assert.rejects(machine.apply(1, 0, 0), {
        message: `${name} took more than 2 seconds`,
      });
      const timer = new Promise((resolve) => setTimeout(resolve, 0, "timer"));
      assert.equal(await Promise.race([applying, timer]), "timer");
      await applying;
    });
  await Promise.all(["status", "due"].map(loopIn));
});

Deno.test("a bot that yields for ever runs out of time", () =>
  withMachine(
    { callbacks: "bots: { *ponder() { for (;;) yield; } }", start: startSlowThread },
    async (machine) => {
      await assert.rejects(complete(ask(machine, { kind: "bot", name: "ponder", seat: 0, now: 0 })), {
        message: "the bot ponder took more than 15 seconds over one answer",
      });
    },
  ));

Deno.test("a bot whose slices take no time runs out of it all the same", async () => {
  const { now } = performance;
  let time = 0;
  performance.now = () => time;
  const sandbox = { ask: () => (time += 0.5, Promise.resolve({ value: { done: false }, spent: 0 })) };
  const machine = new RemoteMachine(sandbox, 1);
  try {
    await machine.think(1, { kind: "bot", name: "ponder", seat: 0, now: 0 });
    await assert.rejects(async () => {
      while (time < 16_000) await machine.thinkOn(1);
    }, /took more than 15 seconds/);
  } finally {
    performance.now = now;
  }
});

Deno.test("a bot is not blamed for the time that its slices wait behind other requests", () =>
  withMachine({ callbacks: "bots: { *ponder() { for (;;) yield; } }" }, async (machine) => {
    const { now } = performance;
    let time = 0;
    performance.now = () => time += 2000;
    try {
      await machine.think(1, { kind: "bot", name: "ponder", seat: 0, now: 0 });
      for (let slice = 0; slice < 10; slice++) assert.equal((await machine.thinkOn(1)).done, false);
    } finally {
      performance.now = now;
    }
  }));

Deno.test("endless allocation is stopped, even if it is caught", () =>
  withMachine(
    {
      callbacks: "draw() { for (const kept = [];;) try { kept.push(new ArrayBuffer(1 << 22)); } catch {} }",
    },
    async (machine) =>
      await assert.rejects(machine.draw(VIEWER, VIEW), { message: "draw used more than 256 MiB of memory" }),
  ));

Deno.test("garbage does not count against the memory limit, even in cycles", () =>
  withMachine({
    callbacks: "typing() { const cycle = { bytes: new ArrayBuffer(1 << 20) }; cycle.self = cycle; }",
  }, async (machine) => {
    for (let count = 0; count < 600; count++) assert.equal(await machine.typing(VIEWER), false);
  }));

Deno.test("recursion inside a built-in function is a fault", () =>
  withMachine(
    { callbacks: `draw() { JSON.parse("[".repeat(1e6)); }` },
    async (machine) => await assert.rejects(machine.draw(VIEWER, VIEW), /stack/),
  ));

Deno.test("a state past the size limit is a fault", () =>
  withMachine({ callbacks: `apply({ state }) { state.text = "x".repeat(4200000); }` }, async (machine) => {
    await machine.apply(1, 0, 0);
    await assert.rejects(machine.snapshot(), { message: "the state has more than 4 MiB of data" });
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
    import { VIEW, VIEWER, withMachine } from "${import.meta.resolve("./plugins.ts")}";
    const callbacks = "draw() { Array.prototype.indexOf.call({ length: 2 ** 50 }, 1); }";
    await withMachine({ callbacks }, (machine) => machine.draw(VIEWER, VIEW))
      .catch(({ stuck, message }) => console.log(JSON.stringify({ stuck, message })));
    Deno.exit(0);`;
  const cwd = fileURLToPath(new URL("../../../", import.meta.url));
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", script], cwd }).output();
  assert.deepEqual(JSON.parse(new TextDecoder().decode(stdout)), {
    stuck: true,
    message: "draw took more than 2 seconds and cannot be stopped",
  });
});
