import assert from "node:assert/strict";
import * as fc from "fast-check";
import { eastAsianWidth } from "get-east-asian-width";
import {
  cleanText,
  codeWidth,
  formatNumber,
  formatTime,
  textWidth,
  truncate,
  wrap,
} from "../../../core/sdk/text.ts";

Deno.test("the width table agrees with Unicode for every printable character", () => {
  let wide = 0;
  for (let code = 0; code <= 0x3ffff; code++) {
    const width = codeWidth(code);
    if (width > 0 && width !== eastAsianWidth(code)) assert.fail(`U+${code.toString(16)} has width ${width}`);
    if (width === 2) wide++;
  }
  assert.ok(wide > 100_000);
});

Deno.test("wide characters take two columns, and marks and controls none", () => {
  assert.deepEqual(["abc", "日本", "e\u0301", "\x1b\u200d", "🎲", "┏━●"].map(textWidth), [3, 4, 1, 0, 2, 3]);
});

Deno.test("cleaning leaves no control or direction code", () => {
  assert.equal(cleanText("a\x1b[31m\x9b\u202eb\r\n\tc\x07"), "a[31mb c");
  fc.assert(fc.property(fc.string({ unit: "binary" }), (text) => !/[\p{Cc}\p{Cf}]/u.test(cleanText(text))), {
    seed: 1,
  });
});

Deno.test("truncating keeps to the width", () => {
  assert.deepEqual([truncate("abcdef", 4), truncate("日本語", 4), truncate("abc", 3), truncate("abc", 0)], [
    "abc…",
    "日…",
    "abc",
    "",
  ]);
});

Deno.test("wrapping breaks at spaces, then inside words, and loses no letter", () => {
  assert.deepEqual(wrap("one two three\n\nabcdefghij", 7), ["one two", "three", "", "abcdefg", "hij"]);
  const texts = fc.string({ unit: fc.constantFrom("a", "日", " ", "\n") });
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 9 }), (text, width) => {
      const lines = wrap(text, width);
      assert.ok(lines.every((line) => textWidth(line) <= width));
      assert.equal(lines.join("").replace(/\s/g, ""), text.replace(/\s/g, ""));
    }),
    { seed: 2 },
  );
});

Deno.test("numbers and times are written the same everywhere", () => {
  assert.deepEqual([0, 999, -1234567, 1234.5678].map(formatNumber), ["0", "999", "-1,234,567", "1,234.5678"]);
  assert.deepEqual([0, 59_999, 187_000, 3_787_000].map(formatTime), ["0:00", "0:59", "3:07", "1:03:07"]);
});
