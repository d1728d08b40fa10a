import assert from "node:assert/strict";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";
import { Terminal } from "../../../core/terminal/terminal.ts";
import { assertSane } from "../../e2e/sane_terminal.ts";
import { ManualClock } from "../../support/manual_clock.ts";
import { MemoryConnection } from "../../support/memory_connection.ts";

/** An open terminal that shows `text`, and shows it again after each change. */
async function openTerminal(options, text = "Hello") {
  const connection = new MemoryConnection(options);
  const clock = new ManualClock();
  const terminal = new Terminal(connection, clock);
  const events = [];
  const show = () => {
    const cells = new CellBuffer(terminal.size.width, terminal.size.height);
    new CellCanvas(cells).text(0, 0, text);
    return terminal.show(cells, false);
  };
  terminal.open((batch) => {
    events.push(...batch);
    if (batch.some(({ type }) => type === "changed")) show();
  });
  await show();
  const gets = (name) => connection.until(name, () => events.some(({ type, key }) => (key ?? type) === name));
  return { connection, clock, terminal, events, gets };
}

Deno.test("two terminals in one process each have their own size, colours, keys and end", async () => {
  const one = await openTerminal({ columns: 40, rows: 10, env: { NO_COLOR: "1" } });
  const two = await openTerminal({ columns: 0, rows: 0, env: { LANG: "C" } });
  assert.deepEqual([one.terminal.size, two.terminal.size], [{ width: 40, height: 10 }, {
    width: 80,
    height: 24,
  }]);
  assert.deepEqual([one, two].map(({ terminal: { appearance } }) => [appearance.colors, appearance.ascii]), [
    [0, false],
    [256, true],
  ]);
  assert.equal(one.connection.lines[0], "Hello");
  two.connection.hangUp();
  await two.gets("ended");
  await two.terminal.close();
  one.connection.send("up");
  await one.gets("up");
  assert.deepEqual(two.events, [{ type: "ended", code: 129 }]);
  await one.terminal.close();
  assertSane(one.connection);
  assert.deepEqual([one.connection.isOpen, one.clock.timers.size, two.clock.timers.size], [false, 0, 0]);
});

Deno.test("a new size is reported, within bounds", async () => {
  const { connection, terminal, gets } = await openTerminal();
  connection.resize(5000, 3);
  await gets("changed");
  assert.deepEqual(terminal.size, { width: 1000, height: 3 });
});

Deno.test("where there is no shell, suspending does nothing", async () => {
  const { connection, terminal, gets } = await openTerminal();
  terminal.suspend();
  connection.send("x");
  await gets("x");
  assert.equal(connection.emulator.buffer.active.type, "alternate");
});
