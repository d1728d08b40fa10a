// Writes straight into the screen's cells, which is blessed's fastest way: no widget is laid out.
import blessed from "blessed";
import { drive } from "./drive.ts";
import { readScene, WINDOW } from "./scene.ts";

const scene = readScene(Deno.args[0]);
// Nine bits a colour, all set for the default.
const attributes = scene.pens.map(([fg, bg]) => (fg & 0x1ff) << 9 | bg & 0x1ff);
const screen = blessed.screen();
await drive(scene, {
  put(x, y, character, pen) {
    const line = screen.lines[y];
    line[x][0] = attributes[pen];
    line[x][1] = character;
    line.dirty = true;
  },
  flush() {
    screen.draw(0, WINDOW.height - 1);
    screen.program.flush();
  },
});
