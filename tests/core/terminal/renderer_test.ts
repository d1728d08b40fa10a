import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CellCanvas } from "../../../core/sdk/cell_canvas.ts";
import {
  BOLD,
  CellBuffer,
  CODE_MASK,
  DIM,
  INVERSE,
  ITALIC,
  UNDERLINE,
  WIDE_TAIL,
} from "../../../core/sdk/cells.ts";
import { mix, rgb, ROLES } from "../../../core/sdk/color.ts";
import { TRUECOLOR } from "../../../core/terminal/capabilities.ts";
import { Palette } from "../../../core/terminal/output/palette.ts";
import { Renderer } from "../../../core/terminal/output/renderer.ts";
import { themeFor } from "../../../core/terminal/output/themes.ts";
import { createEmulator, feed, linesOf } from "../../support/emulator.ts";

function setUp({ width = 40, height = 10, theme = "auto", colors = TRUECOLOR, ascii = false } = {}) {
  const cells = new CellBuffer(width, height);
  const palette = new Palette(themeFor(theme, 0), colors);
  const renderer = new Renderer(palette, ascii === true ? "ascii" : ascii || "unicode");
  const frame = () => new TextDecoder().decode(renderer.render(cells));
  return { cells, canvas: new CellCanvas(cells), palette, renderer, frame };
}

const colors = fc.constantFrom(undefined, "red", "surface", rgb(1, 2, 3), mix("blue", "text", 0.5));
const flag = fc.constantFrom(false, false, true);
const style = fc.record({
  fg: colors,
  bg: colors,
  bold: flag,
  dim: flag,
  italic: flag,
  underline: flag,
  inverse: flag,
});
const text = fc.string({ unit: fc.constantFrom("a", "b", " ", " ", "━", "日", "e\u0301"), maxLength: 6 });
const write = fc.tuple(fc.nat(23), fc.nat(11), text, fc.oneof(fc.constant({}), style));
const frames = fc.array(fc.tuple(flag, fc.array(write, { maxLength: 30, size: "max" })), { maxLength: 5 });

Deno.test("after any frames, an emulator shows exactly the cells", async () => {
  await fc.assert(
    fc.asyncProperty(frames, fc.constantFrom("auto", "light"), async (frames, theme) => {
      const { cells, canvas, palette, frame } = setUp({ width: 24, height: 12, theme });
      const emulator = createEmulator(24, 12);
      await feed(emulator, `${"junk".repeat(70)}\x1b[?7l\x1b[1;41m`);
      for (const [cleared, writes] of frames) {
        if (cleared) cells.clear();
        for (const args of writes) canvas.text(...args);
        await feed(emulator, frame());
        assert.deepEqual(linesOf(emulator), cells.lines());
        for (let at = 0; at < 24 * 12; at++) {
          const [glyph, , fg, bg] = cells.words.subarray(at * 4);
          const cell = emulator.buffer.active.getLine(Math.floor(at / 24)).getCell(at % 24);
          const expected = (ink) => ink === 0 ? -1 : ink & 0xffffff;
          if (glyph & WIDE_TAIL) continue;
          assert.equal(cell.getBgColor(), expected(palette.ink(bg, true)));
          assert.deepEqual([!cell.isUnderline(), !cell.isInverse()], [
            !(glyph & UNDERLINE),
            !(glyph & INVERSE),
          ]);
          if (!(glyph & CODE_MASK)) continue;
          assert.equal(cell.getFgColor(), expected(palette.ink(fg, false)));
          assert.deepEqual([!cell.isBold(), !cell.isDim(), !cell.isItalic()], [
            !(glyph & BOLD),
            !(glyph & DIM),
            !(glyph & ITALIC),
          ]);
        }
      }
      emulator.dispose();
    }),
    { seed: 8, numRuns: 120 },
  );
});

Deno.test("an unchanged frame is no bytes, and a small change few", () => {
  const { cells, canvas, frame } = setUp();
  canvas.text(5, 5, "score 10");
  frame();
  cells.clear();
  canvas.text(5, 5, "score 10");
  assert.equal(frame(), "");
  canvas.text(5, 5, "score 20");
  assert.equal(frame().replace("\x1b[6;12H", ""), "2");
});

Deno.test("only large frames are synchronized, and none clears the screen", () => {
  const { canvas, renderer, frame } = setUp({ width: 80, height: 24 });
  canvas.fill({ x: 0, y: 0, width: 80, height: 24 }, "x");
  const large = frame();
  assert.ok(large.startsWith("\x1b[?2026h") && large.endsWith("\x1b[?2026l") && !large.includes("[2J"));
  canvas.text(0, 0, "y");
  assert.equal(frame(), "\x1b[Hy");
  renderer.invalidate();
  assert.equal(frame().length, large.length);
});

Deno.test("colour is reduced to what the terminal has, and without it the rest stays", () => {
  const pens = [TRUECOLOR, 256, 16, 0].map((colors) => {
    const { canvas, frame } = setUp({ colors });
    frame();
    canvas.text(0, 0, "x", { fg: rgb(255, 95, 0), bold: true });
    return frame().replace("\x1b[H", "");
  });
  assert.deepEqual(pens, ["\x1b[1;38;2;255;95;0mx", "\x1b[1;38;5;202mx", "\x1b[1;91mx", "\x1b[1mx"]);
});

Deno.test("a change of colour costs nothing where there is no colour", () => {
  const { canvas, frame } = setUp({ colors: 0 });
  canvas.text(0, 0, "x", { fg: "red" });
  frame();
  canvas.text(0, 0, "x", { fg: "green" });
  assert.equal(frame(), "");
});

Deno.test("in ASCII every glyph has a stand-in of the same width", async () => {
  const { canvas, frame } = setUp({ ascii: true, height: 1 });
  canvas.text(0, 0, "╭─┃█▲●é日e\u0301…|");
  const emulator = createEmulator(40, 1);
  await feed(emulator, frame());
  assert.deepEqual(linesOf(emulator), ["+-|#^Oe? e.|"]);
});

function contrast(one, other) {
  const luminance = (rgb) =>
    [[16, 0.2126], [8, 0.7152], [0, 0.0722]].reduce((sum, [shift, weight]) => {
      const part = (rgb >> shift & 255) / 255;
      return sum + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  return Math.max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

Deno.test("every theme's colours can be read on its background", () => {
  const inks = ROLES.filter((role) => !["background", "surface", "faint"].includes(role));
  const cases = [["dark", 4.5], ["light", 4.5], ["high-contrast", 7], ["auto", 4.5, 0xfdf6e3], [
    "auto",
    4.5,
    0x002b36,
  ]];
  for (const [name, least, background] of cases) {
    const { rgb } = themeFor(name, background);
    for (const role of inks) assert.ok(contrast(rgb[role], rgb.background) >= least, `${role} in ${name}`);
  }
  const { rgb, inherits } = themeFor("auto");
  for (const role of inks.filter((role) => !(inherits && role === "text"))) {
    for (const background of [0, 0xffffff]) {
      assert.ok(contrast(rgb[role], background) >= 3, `${role} on an unknown background`);
    }
  }
});
