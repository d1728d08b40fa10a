// A screen buffer drawn by deltas, with its attributes encoded beforehand.
import termkit from "terminal-kit";
import { drive } from "./drive.ts";
import { DEFAULT, readScene, WINDOW } from "./scene.ts";

const scene = readScene(Deno.args[0]);
const truecolor = scene.colors > 256;
const dst = termkit.createTerminal({ appId: "xterm-truecolor", generic: "xterm", isTTY: true });
const buffer = new (truecolor ? termkit.ScreenBufferHD : termkit.ScreenBuffer)({ dst, ...WINDOW });
const parts = (rgb: number) => ({ r: rgb >> 16, g: rgb >> 8 & 255, b: rgb & 255 });
const attributes = scene.pens.map(([fg, bg]) =>
  buffer.object2attr(
    truecolor
      ? { color: parts(fg), bgColor: parts(bg) }
      : { ...fg === DEFAULT ? { defaultColor: true } : { color: fg }, bgDefaultColor: true },
  )
);
await drive(scene, {
  put: (x, y, character, pen) => buffer.put({ x, y, attr: attributes[pen] }, character),
  flush: () => void buffer.draw({ delta: true }),
});
