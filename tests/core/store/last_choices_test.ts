import assert from "node:assert/strict";
import { readLastChoices, saveLastChoices } from "../../../core/store/settings/last_choices.ts";
import { testInFolder } from "./support.ts";

testInFolder("the last choices come back as they were saved", (folder) => {
  const choices = { game: "walk", options: { walk: { size: "fit" }, hop: {} } };
  assert.deepEqual(readLastChoices(`${folder}/data`), { options: {} });
  saveLastChoices(`${folder}/data`, choices);
  assert.deepEqual(readLastChoices(`${folder}/data`), choices);
});

testInFolder("of a damaged file only what is sound is kept", (data) => {
  const read = (text) => (Deno.writeTextFileSync(`${data}/last-choices.json`, text), readLastChoices(data));
  for (const text of ["", "null", "[1]", '{"game":', '{"game":7,"options":"x"}']) {
    assert.deepEqual(read(text), { options: {} });
  }
  const mixed = '{"game":"\\u001b","options":{"walk":{"size":"fit","speed":3,"word":"\\u0007"}}}';
  assert.deepEqual(read(mixed), { options: { walk: { size: "fit" } } });
});

testInFolder("an unwritable home forgets the choices without a fuss", (folder) => {
  Deno.writeTextFileSync(`${folder}/file`, "");
  saveLastChoices(`${folder}/file/data`, { game: "walk", options: {} });
  assert.deepEqual(readLastChoices(`${folder}/file/data`), { options: {} });
});
