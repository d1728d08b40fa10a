import assert from "node:assert/strict";
import { mix, rgb } from "../../../core/sdk/color.ts";

Deno.test("exact colours mix channel by channel, and no further than either", () => {
  const [from, to] = [rgb(0, 100, 255), rgb(255, 200, 0)];
  assert.equal(mix(from, to, 0.25), rgb(64, 125, 191));
  assert.deepEqual([-1, NaN, 0, 1, 2].map((share) => mix(from, to, share)), [from, from, from, to, to]);
});

Deno.test("a role, whose colour only the theme knows, mixes only with a role", () => {
  const shade = mix("red", "blue", 0.5);
  for (const pair of [["red", rgb(1, 2, 3)], [rgb(1, 2, 3), shade], [shade, shade]]) {
    assert.throws(() => mix(...pair, 0.5), /two roles, or two colours from rgb/);
  }
});
