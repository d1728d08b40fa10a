import assert from "node:assert/strict";
import * as fc from "fast-check";
import { cleanKeepingJoiners, isNameTooLong, normalizeName } from "../../../core/base/names.ts";
import { cleanText } from "../../../core/sdk/text.ts";

const FAMILY = "👨\u200d👩\u200d👧\u200d👦";
const SCOTLAND = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";

Deno.test("a name keeps the joiners that it is spelt with", () => {
  for (
    const name of ["علی\u200cرضا", "ශ්\u200dරී", FAMILY, "👩🏽\u200d💻", "❤\ufe0f", "1\ufe0f\u20e3", SCOTLAND]
  ) {
    assert.equal(normalizeName(` ${name} `), name);
  }
});

Deno.test("a name has one spelling, and nothing hidden in it", () => {
  assert.equal(normalizeName("Zoe\u0301"), "Zo\u00e9");
  assert.equal(normalizeName("\u200dA\u200cd\u202ea\u{e0041}\x1b"), "Ada");
  for (const blank of ["\u200d", "\u0301", " \u200c "]) assert.equal(normalizeName(blank), "");
});

Deno.test("a name's length is in characters as a reader counts them", () => {
  for (const character of ["a", "x\u0301", "कि", FAMILY, SCOTLAND]) {
    assert.deepEqual([20, 21].map((count) => isNameTooLong(character.repeat(count))), [false, true]);
  }
  assert.ok(isNameTooLong(`a${"\u0301".repeat(1000)}`));
});

Deno.test("keeping joiners lets no control code through, and cleaning twice changes nothing", () => {
  const unit = fc.oneof(
    fc.constantFrom(..."\u200c\u200d\ufe0f\u202e\x1b\x9b\n🏴🏽\u{e0067}ع1"),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const clean = cleanKeepingJoiners(text);
      assert.doesNotMatch(clean, /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u);
      assert.equal(cleanKeepingJoiners(clean), clean);
      assert.equal(cleanText(clean), cleanText(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});
