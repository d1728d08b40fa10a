// What plugins can use. Names may be added to these lists; none may ever go.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { ROLES } from "../../../core/sdk/color.ts";
import { ROOT } from "../../support/cli.ts";

/** Each export of a module, and each public member of an exported interface or class as "Name.member". */
function surfaceOf(path) {
  const { stdout } = spawnSync(Deno.execPath(), ["doc", "--json", ROOT + path], {
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  const [{ symbols }] = Object.values(JSON.parse(stdout).nodes);
  return symbols.flatMap(({ name, declarations: [{ kind, def }] }) => {
    const members = ["interface", "class"].includes(kind)
      ? [...def.properties ?? [], ...def.methods ?? []]
      : [];
    return [name, ...members.map((member) => `${name}.${member.name}`)];
  }).sort();
}

for (const [module, path] of [["sdk", "core/sdk/mod.ts"], ["testing", "core/sandbox/testing.ts"]]) {
  Deno.test(`ttycade/${module} exports exactly its pinned surface`, () => {
    const pinned = Deno.readTextFileSync(`${ROOT}tests/fixtures/surface/${module}.txt`).trim().split("\n");
    assert.deepEqual(surfaceOf(path), pinned);
  });
}

Deno.test("the colour roles are pinned", () => {
  const roles =
    "text background surface faint muted accent good warn bad red orange yellow green cyan blue purple pink";
  assert.deepEqual(ROLES, roles.split(" "));
});
