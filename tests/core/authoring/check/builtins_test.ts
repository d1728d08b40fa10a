import assert from "node:assert/strict";
import { builtinIds } from "../../../../core/catalog/builtins.ts";
import { checkPlugin } from "../../../../core/authoring/check/mod.ts";
import { builtinAsPlugin } from "../../sandbox/plugins.ts";
import { soakTest } from "../../../support/soak.ts";

for (const id of builtinIds()) {
  soakTest(`${id} passes the conformance kit`, async () => {
    const results = await Array.fromAsync(checkPlugin(await builtinAsPlugin(id), { seed: "built-in" }));
    assert.deepEqual(results.filter(({ passed }) => !passed), []);
    assert.equal(results.at(-1).name, "it draws at every size");
  });
}
