import assert from "node:assert/strict";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";
import { Terminal } from "../../../core/terminal/terminal.ts";
import { assertSane } from "../../e2e/sane_terminal.ts";
import { sleep } from "../../support/emulator.ts";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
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

Deno.test("closing waits for a stalled terminal, and less long after a signal", async () => {
  for (const [signalled, limit] of [[false, 30_000], [true, 4000]]) {
    const { connection, clock, terminal } = await openTerminal();
    connection.stall();
    const closing = terminal.close();
    if (signalled) connection.emit({ type: "ended", code: 143 });
    clock.pass(limit - 1);
    await sleep(0);
    assert.ok(connection.isOpen);
    clock.pass(1);
    await closing;
  }
});

Deno.test("a terminal that never answers delays closing only just after it was opened", async () => {
  const { connection, clock, terminal } = await openTerminal({ answers: false });
  clock.pass(600);
  await terminal.close();
  assertSane(connection);
});

Deno.test("a hang-up ends the wait for the last answer", async () => {
  const { connection, terminal } = await openTerminal({ answers: false });
  const closing = terminal.close();
  await connection.seesNo("Hello");
  connection.hangUp();
  await closing;
});

Deno.test("where ambiguous glyphs measure two columns they give way, and wide ones stay", async () => {
  const { connection, terminal } = await openTerminal({ answers: false }, "╭─● é 日本 ไทย");
  assert.equal(connection.lines[0], "╭─● é 日本 ไทย");
  connection.send("\x1b[2;8R");
  await connection.sees("+-O e");
  assert.match(connection.lines[0], /^\+-O e 日本 ไทย$/);
  assert.equal(terminal.appearance.ascii, true);
});

Deno.test("the Linux console gets the nearest glyphs that its fonts have", async () => {
  const { connection } = await openTerminal({ env: { TERM: "linux" } }, "╭╌┓ ►●▀× é 日");
  assert.equal(connection.lines[0], "┌─┐ ▶O#x é ?");
});
