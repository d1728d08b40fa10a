import assert from "node:assert/strict";
import { BOLD_GLYPHS, REGULAR_GLYPHS } from "../../../core/export/font_table.ts";
import { glyphMask } from "../../../core/export/glyphs.ts";
import { packMask, SOLID, unpackMask } from "../../../core/export/mask.ts";
import { BOLD, ITALIC, UNDERLINE, WIDE, WIDE_TAIL } from "../../../core/sdk/cells.ts";

const FOLDER = new URL("../../../core/export/", import.meta.url);
const mask = (character, flags = 0) =>
  glyphMask(character.codePointAt(0) | flags, character.charCodeAt(1) || 0);
const ink = (pixels) => pixels.reduce((sum, amount) => sum + amount, 0);
const art = (pixels) => Array.from(pixels, (amount) => amount > 3 ? "#" : ".").join("").match(/.{10}/g);

/** The pixels along the top, right, bottom and left of a character's cell. */
function edges(character) {
  const pixels = mask(character);
  const sides = [(at) => at < 10, (at) => at % 10 === 9, (at) => at >= 190, (at) => at % 10 === 0];
  return sides.map((side) => pixels.filter((_, at) => side(at)).map((amount) => amount > 3).join(""));
}

Deno.test("the table has Latin, Greek, Cyrillic, arrows, shapes and symbols", () => {
  const ascii = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));
  assert.deepEqual(Object.keys(BOLD_GLYPHS).sort(), ascii);
  const wanted = [...ascii, ..."éßŁřșΩάЖяї…–“€←↑↔⇒×−≥●○◉■□▣▲◆★♥♠☠⚀⚅✓✗❯"];
  assert.deepEqual(wanted.filter((character) => !ink(unpackMask(REGULAR_GLYPHS[character] ?? "("))), []);
});

Deno.test("each glyph of the table unpacks without loss", () => {
  for (const packed of [...Object.values(REGULAR_GLYPHS), ...Object.values(BOLD_GLYPHS)]) {
    assert.equal(packMask(unpackMask(packed)), packed);
  }
});

Deno.test("the table is small and carries the font's notice", () => {
  const table = Deno.readTextFileSync(new URL("font_table.ts", FOLDER));
  assert.ok(table.length < 100_000);
  assert.ok(table.includes(`/*!\n${Deno.readTextFileSync(new URL("font_license.txt", FOLDER))}`));
});

Deno.test("letters stand on the baseline, the right way round, with smooth edges", () => {
  const rows = art(mask("L"));
  assert.deepEqual([
    rows.findIndex((row) => row.includes("#")),
    rows.findLastIndex((row) => row.includes("#")),
  ], [3, 14]);
  assert.match(rows[5], /^\.{1,2}#{1,2}\.+$/);
  assert.match(rows[14], /#{7}/);
  assert.ok(new Set(mask("O")).size > 4);
});

Deno.test("bold is heavier, italic leans right, and an underline crosses the cell", () => {
  for (const letter of "aЖ") assert.ok(ink(mask(letter, BOLD)) > ink(mask(letter)));
  const leaning = art(mask("|", ITALIC));
  assert.ok(leaning[3].indexOf("#") > leaning[16].indexOf("#"));
  assert.equal(art(glyphMask(UNDERLINE, 0))[17], "##########");
});

Deno.test("a combining mark makes its letter, or is left out", () => {
  assert.deepEqual(mask("e\u0301"), mask("é"));
  assert.deepEqual(mask("q\u0301"), mask("q"));
});

Deno.test("a missing glyph is a box, as wide as the glyph", () => {
  assert.equal(art(mask("א"))[8], ".#......#.");
  assert.equal(art(mask("漢", WIDE))[8] + art(glyphMask(WIDE_TAIL, 0))[8], ".#................#.");
});

Deno.test("lines of each weight meet their neighbours exactly", () => {
  for (const set of ["─│┌┐└┘├┤┬┴┼", "─│╭╮╰╯├┤┬┴┼", "━┃┏┓┗┛┣┫┳┻╋", "═║╔╗╚╝╠╣╦╩╬"]) {
    const [none, across] = edges(set[0]);
    const [down, blank] = edges(set[1]);
    assert.ok(across.includes("1") && down.includes("1"));
    ["rl", "ud", "rd", "dl", "ur", "ul", "urd", "udl", "rdl", "url", "urdl"].forEach((arms, at) => {
      const expected = [..."urdl"].map((arm, side) =>
        (arms.includes(arm) ? [down, across] : [none, blank])[side % 2]
      );
      assert.deepEqual(edges(set[at]), expected, set[at]);
    });
  }
});

Deno.test("a double corner keeps its rails apart", () => {
  assert.deepEqual(art(mask("╔")).slice(7, 13), [
    "..########",
    "..########",
    "..##......",
    "..##......",
    "..##..####",
    "..##..####",
  ]);
});

Deno.test("blocks that make up a cell cover each pixel once", () => {
  for (const blocks of ["█", "▀▄", "▌▐", "▘▝▖▗", "▚▞", "▛▗", "▜▖", "▙▝", "▟▘", "▉▕"]) {
    const masks = [...blocks].map((block) => mask(block));
    assert.ok(masks[0].every((_, at) => ink(masks.map((one) => one[at])) === SOLID), blocks);
  }
});

Deno.test("Braille dots are in their places", () => {
  const dots = (character) =>
    [2, 7, 12, 17].map((y) => art(mask(character))[y].replace(/..(.)..../, "$1").slice(0, 2));
  assert.deepEqual(dots("⢕"), ["#.", ".#", "#.", ".#"]);
});
