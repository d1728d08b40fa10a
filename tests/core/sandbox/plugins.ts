// Small plugins for the tests of the sandbox and of the conformance kit, built in memory.
import { fileURLToPath } from "node:url";
import { readPluginFolder } from "../../../core/catalog/packages/folder.ts";
import { startThread } from "../../../core/sandbox/host/transport.ts";
import { loadSandboxed } from "../../../core/sandbox/mod.ts";

const COUNTER = Deno.readTextFileSync(
  new URL("../../fixtures/plugins/counter/counter.ts", import.meta.url),
);
const MANIFEST = JSON.parse(
  Deno.readTextFileSync(new URL("../../fixtures/plugins/counter/plugin.json", import.meta.url)),
);

export const SETUP = { options: {}, seed: "seed", revision: 1 };
export const VIEWER = 1;
export const VIEW = {
  width: 20,
  height: 3,
  look: { ascii: false, colors: 256, reducedMotion: false },
  time: 0,
  now: 0,
  keys: {},
  spectating: false,
};

/**
 * The counter game with some callbacks replaced. In its mod.ts, `before` is line 2 and `callbacks` line 3.
 * `files` adds or replaces files, and `manifest` fields.
 */
export function counterWith({ callbacks = "", before = "", files = {}, manifest = {} } = {}) {
  const entry = [
    `import * as sdk from "ttycade/sdk"; import { counter } from "./counter.ts";`,
    before,
    `export default { ...counter, ${callbacks} };`,
  ].join("\n");
  const whole = { ...MANIFEST, ...manifest, ...callbacks.includes("hint") && { hint: true } };
  const all = { "plugin.json": JSON.stringify(whole), "counter.ts": COUNTER, "mod.ts": entry, ...files };
  const bytes = (data) => typeof data === "string" ? new TextEncoder().encode(data) : data;
  return {
    manifest: whole,
    files: new Map(Object.entries(all).map(([path, data]) => [path, bytes(data)])),
    hash: "c0ffee",
  };
}

/** Loads a changed counter, and gives `use` a started machine, the game and its log. */
export async function withMachine(changes, use) {
  const logs = [];
  const game = await loadSandboxed(counterWith(changes), {
    onLog: (line) => logs.push(line),
    start: changes?.start,
  });
  try {
    const machine = game.createMachine();
    await machine.start(SETUP);
    await machine.addViewer(VIEWER, 0);
    return await use(machine, game, logs);
  } finally {
    game.unload();
  }
}

export function builtinAsPlugin(id) {
  return readPluginFolder(fileURLToPath(new URL(`../../../plugins/${id}`, import.meta.url)));
}

/** A sandbox's `start`, with which each request seems to have cost the game a second. */
export function startSlowThread(boot, listener) {
  const slowed = (reply) =>
    typeof reply === "string" ? reply.replace(/"spent":[^,}]+/, '"spent":1000') : reply;
  return startThread(boot, { ...listener, receive: (reply) => listener.receive(slowed(reply)) });
}
