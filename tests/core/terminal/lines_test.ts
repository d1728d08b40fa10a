import assert from "node:assert/strict";
import { linesOver } from "../../../core/terminal/lines.ts";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { MemoryConnection } from "../../support/memory_connection.ts";

async function converse(source, ...reads) {
  const connection = new MemoryConnection();
  const lines = linesOver(connection, source, new ManualClock());
  reads.forEach((read) => connection.send(read));
  await lines.say("One\ntwo\x1b[2J");
  const answers = [await lines.ask("A?"), await lines.ask("B?")];
  return { answers, connection };
}

Deno.test("lines from a pipe are echoed, however they are cut, and those from a cooked terminal are not", async () => {
  const piped = await converse("pipe", "ro", "ll\nstop\n");
  assert.deepEqual(piped.answers, ["roll", "stop"]);
  assert.match(piped.connection.output, /^One\ntwo.?\[2J\nA\? roll\nB\? stop\n$/);
  assert.ok(!piped.connection.output.includes("\x1b"));
  assert.match((await converse("cooked", "roll\nstop\n")).connection.output, /\nA\? B\? $/);
});

Deno.test("a raw terminal gets echo, editing and carriage returns", async () => {
  const { answers, connection } = await converse("raw", "ro日\x7f\x1b[All\r", "junk\x15\x7fstop\r");
  assert.deepEqual(answers, ["roll", "stop"]);
  assert.deepEqual(connection.lines.slice(2, 5), ["A? roll", "B? stop", ""]);
});

Deno.test("on a raw terminal Ctrl-C ends the input, and so does Ctrl-D on an empty line", async () => {
  assert.deepEqual((await converse("raw", "a\x04\r\x04")).answers, ["a", undefined]);
  assert.deepEqual((await converse("raw", "a\x03")).answers, [undefined, undefined]);
});

Deno.test("an endless line is cut short", async () => {
  for (const source of ["pipe", "raw"]) {
    const { answers } = await converse(source, "x".repeat(5000), "\ny\n");
    assert.deepEqual(answers, ["x".repeat(2000), "y"]);
  }
});
