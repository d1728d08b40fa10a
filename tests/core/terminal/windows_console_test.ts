import assert from "node:assert/strict";
import { consoleReader } from "../../../core/terminal/local/windows_console.ts";

/** The bytes, as text, that a console which gives these reads comes to. */
async function textOf(raw, ...reads) {
  const read = consoleReader((units) => {
    const next = reads.shift();
    units.set(next?.split("").map((unit) => unit.charCodeAt(0)) ?? []);
    return Promise.resolve(next?.length);
  }, raw);
  let text = "";
  for (let bytes; (bytes = await read());) text += new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  return text;
}

Deno.test("a Windows console's input becomes UTF-8, even with a character cut in two", async () => {
  assert.equal(await textOf(true, "ÿй啊\ud83c", "", "\udfb2\x1b[A"), "ÿй啊🎲\x1b[A");
});

Deno.test("on Windows Ctrl-Z is a key on the full screen, and ends the input in line mode", async () => {
  assert.equal(await textOf(true, "\x1a", "q"), "\x1aq");
  assert.equal(await textOf(false, "roll\r\n", "\x1a\r\n", "stop\r\n"), "roll\r\n");
});
