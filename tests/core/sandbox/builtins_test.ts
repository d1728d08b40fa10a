import assert from "node:assert/strict";
import { builtinGame, builtinIds } from "../../../core/catalog/builtins.ts";
import { playAtRandom } from "../../../core/authoring/check/monkey.ts";
import { loadSandboxed } from "../../../core/sandbox/mod.ts";
import { builtinAsPlugin } from "./plugins.ts";

/** The checksum and status after every step of some seeded games, and now and then the picture. */
async function trace(game) {
  const seen = [];
  await playAtRandom(game, {
    seed: "parity",
    steps: 400,
    thinking: 60,
    async step(monkey) {
      seen.push(await monkey.run.machine.checksum(), JSON.parse(JSON.stringify(monkey.run.status)));
      if (seen.length % 80 === 0) seen.push((await monkey.draw()).words.join());
    },
  });
  return seen;
}

for (const id of builtinIds()) {
  Deno.test(`${id} gives the same checksums and pictures in the sandbox`, async () => {
    const native = await builtinGame(id).load();
    const sandboxed = await loadSandboxed(await builtinAsPlugin(id));
    try {
      assert.deepEqual(sandboxed.features, native.features);
      const expected = await trace(native);
      (await trace(sandboxed)).forEach((seen, at) =>
        assert.deepEqual(seen, expected[at], `item ${at} differs`)
      );
    } finally {
      sandboxed.unload();
    }
  });
}
