// The path that a game's cells take: the canvas, the renderer, and the queue's asynchronous writes.
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import { CellBuffer } from "../../../core/sdk/cells.ts";
import { type Color, rgb } from "../../../core/sdk/color.ts";
import { OutputQueue } from "../../../core/terminal/local/output_queue.ts";
import { Palette } from "../../../core/terminal/output/palette.ts";
import { Renderer } from "../../../core/terminal/output/renderer.ts";
import { themeFor } from "../../../core/terminal/output/themes.ts";
import { drive } from "./drive.ts";
import { DEFAULT, readScene, WINDOW } from "./scene.ts";

const scene = readScene(Deno.args[0]);

/** Games name no palette entries, so this gives the entry's colour and the renderer must find it again. */
function color(value: number): Color | undefined {
  if (value === DEFAULT) return undefined;
  if (scene.colors > 256) return rgb(value >> 16, value >> 8 & 255, value & 255);
  const level = (place: number): number => [0, 95, 135, 175, 215, 255][Math.floor((value - 16) / place) % 6];
  return rgb(level(36), level(6), level(1));
}

const styles = scene.pens.map(([fg, bg]) => ({ fg: color(fg), bg: color(bg) }));
const cells = new CellBuffer(WINDOW.width, WINDOW.height);
const canvas = new CellCanvas(cells);
const renderer = new Renderer(new Palette(themeFor("auto"), scene.colors));
const output = new OutputQueue(() => Deno.exit(1));

/** As the peers write, which would freeze the arcade on a stalled terminal. */
function writeBlocking(bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += Deno.stdout.writeSync(bytes.subarray(done));
}

const write = Deno.args[1] === "blocking" ? writeBlocking : (bytes: Uint8Array) => output.write(bytes);
await drive(scene, {
  put: (x, y, character, pen) => canvas.text(x, y, character, styles[pen]),
  flush: () => write(renderer.render(cells)),
});
