import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import xterm from "@xterm/headless";
import { builtinIds } from "../../../core/catalog/builtins.ts";
import { finish } from "../../../core/base/work/work.ts";
import { Playback } from "../../../core/engine/run/playback.ts";
import { exportCast } from "../../../core/export/cast.ts";
import { film } from "../../../core/export/frames.ts";
import { loadBuiltin } from "../../support/builtin.ts";
import { STYLE, walk } from "./support.ts";
import { lacks } from "../../support/programs.ts";

function record(playback, style = STYLE) {
  const text = finish(exportCast(playback, style));
  const [header, ...events] = text.trimEnd().split("\n").map((line) => JSON.parse(line));
  return { text, header, events, output: events.map((event) => event[2]).join("") };
}

async function emulate(output) {
  const terminal = new xterm.Terminal({ cols: 80, rows: 24, allowProposedApi: true });
  await new Promise((resolve) => terminal.write(output, resolve));
  const rows = Array.from({ length: 24 }, (_, y) => terminal.buffer.active.getLine(y));
  return {
    rows,
    lines: rows.map((row) => row.translateToString().trimEnd()),
    buffer: terminal.buffer.active,
  };
}

Deno.test("a cast has a version 2 header, then output in order, and holds its last frame", () => {
  const { header, events } = record(walk());
  assert.deepEqual(
    [header.version, header.width, header.height, header.title, header.timestamp],
    [2, 80, 24, "Walker: Ada", Date.UTC(2030, 0, 1) / 1000],
  );
  assert.ok(events.every(([time, kind], at) => kind === "o" && time >= (events[at - 1]?.[0] ?? 0)));
  assert.equal(events.at(-1)[0] - events.at(-2)[0], 3);
});

Deno.test("a cast leaves its last frame in the terminal, in the theme's colours and unscrolled", async () => {
  const { lines, rows, buffer } = await emulate(record(walk(), { ...STYLE, theme: "light" }).output);
  assert.deepEqual(lines.slice(0, 3), ["cheer 4", "", "     █"]);
  assert.match(lines[23], /Home \[31mat last/);
  assert.deepEqual([rows[2].getCell(5).getFgColor(), rows[9].getCell(9).getBgColor()], [0xc62833, 0xfbfaf6]);
  assert.equal(buffer.baseY, 0);
});

Deno.test("a cast keeps to ASCII and to no colour when asked", async () => {
  const { output } = record(walk(), { ...STYLE, ascii: true, colors: 0 });
  const { lines, rows } = await emulate(output);
  assert.doesNotMatch(output, /\P{ASCII}/u);
  assert.equal(lines[2], "     #");
  assert.ok(rows[2].getCell(5).isFgDefault());
});

for (const id of builtinIds()) {
  Deno.test(`a cast of ${id} ends on the game's own picture`, async () => {
    const { game, play } = await loadBuiltin(id);
    const { recording } = play({ bot: game.manifest.demo.bot }).wait(6000);
    const open = () => finish(Playback.open(game, recording));
    let cells;
    finish(film(open(), STYLE, 1e9, (frame) => cells = frame.cells));
    const { output, events } = record(open());
    assert.ok(events.length > 5);
    assert.deepEqual((await emulate(output)).lines, cells.lines());
  });
}

Deno.test({
  name: "asciinema plays a cast",
  ignore: lacks("asciinema"),
  fn() {
    const folder = Deno.makeTempDirSync();
    try {
      const { text, output } = record(walk());
      Deno.writeTextFileSync(`${folder}/walk.cast`, text);
      const env = { ...Deno.env.toObject(), ASCIINEMA_CONFIG_HOME: folder, LC_ALL: "C.UTF-8" };
      // In a session of its own, it cannot take over the terminal that the tests run in.
      const options = { env, encoding: "utf8", detached: true };
      const played = spawnSync("asciinema", ["play", "--speed", "100", `${folder}/walk.cast`], options);
      assert.deepEqual([played.status, played.stdout], [0, output]);
    } finally {
      Deno.removeSync(folder, { recursive: true });
    }
  },
});
