import assert from "node:assert/strict";
import { backgroundHint, colorCount, needsAscii, TRUECOLOR } from "../../../core/terminal/capabilities.ts";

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
  assert.deepEqual(cases.map((variables) => needsAscii(env(variables))), [true, true, false, false]);
});

Deno.test("COLORFGBG tells a light background from a dark one", () => {
  assert.deepEqual(
    ["0;15", "15;default;0", "", undefined].map((COLORFGBG) => backgroundHint(env({ COLORFGBG }))),
    [0xffffff, 0, undefined, undefined],
  );
});
