import assert from "node:assert/strict";
import { LastChoicesFile } from "../../../core/store/settings/last_choices.ts";
import { testInFolder } from "./support.ts";

const fileIn = (data) => new LastChoicesFile(`${data}/last-choices.json`);

testInFolder("the last choices come back as they were saved", async (folder) => {
  const choices = { game: "walk", options: { walk: { size: "fit" }, hop: {} } };
  assert.deepEqual(await fileIn(`${folder}/data`).load(), { options: {} });
  await fileIn(`${folder}/data`).save(choices);
  assert.deepEqual(await fileIn(`${folder}/data`).load(), choices);
});

testInFolder("of a damaged file only what is sound is kept", async (data) => {
  const read = (text) => (Deno.writeTextFileSync(`${data}/last-choices.json`, text), fileIn(data).load());
  for (const text of ["", "null", "[1]", '{"game":', '{"game":7,"options":"x"}']) {
    assert.deepEqual(await read(text), { options: {} });
  }
  const mixed = '{"game":"\\u001b","options":{"walk":{"size":"fit","speed":3,"word":"\\u0007"}}}';
  assert.deepEqual(await read(mixed), { options: { walk: { size: "fit" } } });
});

testInFolder("an unwritable home forgets the choices without a fuss", async (folder) => {
  Deno.writeTextFileSync(`${folder}/file`, "");
  await fileIn(`${folder}/file/data`).save({ game: "walk", options: {} });
  assert.deepEqual(await fileIn(`${folder}/file/data`).load(), { options: {} });
});
