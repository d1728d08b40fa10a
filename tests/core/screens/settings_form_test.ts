import assert from "node:assert/strict";
import { keyChoicesFor } from "../../../core/arcade/player.ts";
import { settingsForm } from "../../../core/screens/settings/settings.ts";
import { Stage } from "../../support/stage.ts";

Deno.test("the timing of key repeat is stepped through, typed and reset in Settings", async () => {
  using stage = await Stage.open(settingsForm);
  const timing = () => keyChoicesFor(stage.session.player, { id: "toy" }).repeat;
  while (!stage.text.includes("▸ Repeat delay")) await stage.press("down");
  await stage.press("7", "enter");
  assert.match(stage.text, /Repeat delay cannot be "7": use whole milliseconds/);
  await stage.press("5", "enter", "right", "down", "right");
  assert.deepEqual(timing(), { delay: 83, interval: 0 });
  assert.match(stage.text, /Repeat delay +83 ms[^]*Repeat interval +‹ 0 ms ›/);
  await stage.press("\x7f");
  assert.deepEqual(timing(), { delay: 83, interval: "auto" });
});

Deno.test("a field that is being typed in asks a browser for its keyboard, and Ctrl-U clears it", async () => {
  using stage = await Stage.open(settingsForm);
  let scene;
  stage.terminal.showScene = (current) => scene = current();
  await stage.press("enter", "right", "m");
  assert.match(stage.text, /Name +Adam_/);
  assert.equal(scene.typing, true);
  await stage.press("\x15", "B", "o", "enter");
  assert.equal(stage.session.player.settings.name, "Bo");
  assert.equal(scene.typing, false);
});
