import assert from "node:assert/strict";
import { backgroundHint, colorCount, glyphSet, TRUECOLOR } from "../../../core/terminal/capabilities.ts";

const env = (variables) => (name) => variables[name];

Deno.test("colours are detected from COLORTERM and TERM", () => {
  const cases = [{ COLORTERM: "truecolor" }, { TERM: "xterm-kitty" }, { TERM: "tmux-256color" }, {
    TERM: "linux",
  }, { TERM: "vt100" }];
  assert.deepEqual(cases.map((variables) => colorCount("auto", env(variables))), [
    TRUECOLOR,
    TRUECOLOR,
    256,
    16,
    0,
  ]);
});

Deno.test("NO_COLOR counts unless it is empty, and a chosen mode overrides it", () => {
  const count = (mode, NO_COLOR) => colorCount(mode, env({ NO_COLOR, TERM: "xterm-256color" }));
  assert.deepEqual([count("auto", "0"), count("auto", ""), count("16", "1"), count("none", "")], [
    0,
    256,
    16,
    0,
  ]);
});

Deno.test("a locale that is not UTF-8 asks for ASCII", () => {
  const cases = [{ LANG: "C" }, { LANG: "en_US.UTF-8", LC_ALL: "de_DE.ISO-8859-1" }, {
    LANG: "C",
    LC_CTYPE: "C.utf8",
  }, {}];
  assert.deepEqual(cases.map((variables) => glyphSet("auto", env(variables)) === "ascii"), [
    true,
    true,
    false,
    false,
  ]);
});

Deno.test("COLORFGBG tells a light background from a dark one", () => {
  assert.deepEqual(
    ["0;15", "15;default;0", "", undefined].map((COLORFGBG) => backgroundHint(env({ COLORFGBG }))),
    [0xffffff, 0, undefined, undefined],
  );
});

Deno.test("GNU screen gets 256 colours at most, and tmux what it says", () => {
  const cases = [
    [{ STY: "1.a", TERM: "screen", COLORTERM: "truecolor" }, 256],
    [{ STY: "1.a", TERM: "xterm-256color", WT_SESSION: "x" }, 256],
    [{ TERM: "screen.xterm-kitty" }, 256],
    [{ STY: "1.a", TERM: "screen" }, 16],
    [{ TMUX: "x", TERM: "screen-256color", COLORTERM: "truecolor" }, TRUECOLOR],
  ];
  for (const [variables, count] of cases) assert.equal(colorCount("auto", env(variables)), count);
});

Deno.test("a measured width beats the locale, and a setting beats both", () => {
  const [japanese, english] = ["ja_JP.UTF-8", "en_GB.UTF-8"].map((LC_ALL) => env({ LC_ALL }));
  assert.deepEqual(
    [glyphSet("auto", japanese), glyphSet("auto", japanese, false), glyphSet("auto", english, true)],
    ["unambiguous", "unicode", "unambiguous"],
  );
  assert.deepEqual([glyphSet(false, japanese, true), glyphSet(true, english, false)], ["unicode", "ascii"]);
});
