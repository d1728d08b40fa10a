import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Decoder } from "../../../core/terminal/input/decoder.ts";

const encode = (text) => new TextEncoder().encode(text);

function decode(...reads) {
  const decoder = new Decoder();
  return [
    ...reads.flatMap((read) => decoder.push(typeof read === "string" ? encode(read) : read)),
    ...decoder.flush(),
  ];
}

const keysOf = (text) => decode(text).map((event) => event.key ?? event.type);

// deno-fmt-ignore
const SAMPLES = [
  "a", "Q", " ", "é", "й", "日", "🎲", "\r", "\x03", "\x7f", "\x1b[A", "\x1bOB", "\x1b[1;5C", "\x1b[5~", "\x1b[I",
  "\x1b[<0;10;5M", "\x1b[200~q\x1b[A\x1b[201~", "\x1b]11;rgb:ffff/ffff/ffff\x1b\\", "\x1b[?62;4c", "\x1bP>|x\x1b\\",
  "\x1b[97;1:3u", "\x1b[M !!", "\x1b[[A",
];

Deno.test("arrows are the same in every encoding, with or without modifiers", () => {
  assert.deepEqual(keysOf("\x1b[A\x1bOA\x1b[1;2A\x1b[1;5A\x1bO5A\x1b[a"), Array(6).fill("up"));
  assert.deepEqual(keysOf("\x1b[B\x1bOC\x1b[1;3D"), ["down", "right", "left"]);
});

Deno.test("named and control keys are recognised", () => {
  assert.deepEqual(
    keysOf("\r\n\t\x7f\x08 \x03\x1a\x12\x1b[Z\x1b[3~\x1b[H\x1b[4~\x1b[6;2~\x1bOP\x1b[15~\x1b[3$x"),
    "enter enter tab backspace backspace space ctrl+c ctrl+z ctrl+r shift+tab delete home end pagedown f1 f5 delete x"
      .split(" "),
  );
});

Deno.test("Caps Lock and other scripts still give a letter key", () => {
  assert.deepEqual(decode("W"), [{ type: "key", key: "w", text: "W", phase: "press" }]);
  assert.deepEqual(decode("ЦФіςשضㅈ").map((event) => event.latin), ["w", "a", "s", "w", "a", "q", "w"]);
});

Deno.test("however the bytes are cut into reads, the events are those of keys typed one by one", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...SAMPLES)), fc.array(fc.nat(200)), (samples, cuts) => {
      const bytes = encode(samples.join(""));
      const bounds = [0, ...cuts.sort((a, b) => a - b), bytes.length + 200];
      const reads = bounds.slice(1).map((end, at) => bytes.subarray(bounds[at], end));
      assert.deepEqual(decode(...reads), samples.flatMap((sample) => decode(sample)));
    }),
    { seed: 6, numRuns: 500 },
  );
});

Deno.test("unknown sequences are swallowed whole", () => {
  assert.deepEqual(
    keysOf(
      "\x1b[?1;2c\x1b[12;40R\x1b[?2026;2$y\x1b]0;quit\x07\x1bP1$rq\x1b\\\x1b_Gq\x1b\\\x1b[99~\x1b[Mqqqx",
    ),
    ["x"],
  );
  assert.deepEqual(
    decode("\x1b]52;", "q".repeat(5000), "q".repeat(5000), "\x1b", "\\x").map((event) => event.key),
    ["x"],
  );
});

Deno.test("a lone Esc needs less than 50 ms of silence, and keys after it are kept", () => {
  const decoder = new Decoder();
  assert.deepEqual(decoder.push(encode("\x1b")), []);
  assert.ok(decoder.patience < 50);
  assert.deepEqual([decoder.flush()[0].key, decoder.patience], ["escape", undefined]);
  assert.deepEqual(keysOf("\x1bq\x1b\x1b[A"), ["escape", "q", "escape", "up"]);
});

Deno.test("Ctrl-C gets through an unfinished sequence", () => {
  assert.deepEqual(keysOf("\x1b[1;\x03\x1b]open\x03"), ["ctrl+c", "ctrl+c"]);
});

Deno.test("pasted text is one event and no keys, however long it is", () => {
  assert.deepEqual(decode("\x1b[200~q\x03\x1b[A\x1b[201~"), [{ type: "paste", text: "q\x03\x1b[A" }]);
  assert.deepEqual(keysOf(`\x1b[200~${"q".repeat(100_000)}\x1b[201~x`), ["paste", "x"]);
});

Deno.test("mouse, focus and reports are decoded", () => {
  assert.deepEqual(
    decode(
      "\x1b[<0;3;4M\x1b[<32;300;4M\x1b[<18;1;1m\x1b[<65;1;1M\x1b[O\x1b]11;rgb:ffff/8080/0000\x07\x1b[?31u",
    ),
    [
      { type: "pointer", phase: "down", button: "left", x: 2, y: 3 },
      { type: "pointer", phase: "drag", button: "left", x: 299, y: 3 },
      { type: "pointer", phase: "up", button: "right", x: 0, y: 0 },
      { type: "wheel", direction: "down" },
      { type: "focus", focused: false },
      { type: "background", rgb: 0xff8000 },
      { type: "keyboard", releases: true },
    ],
  );
});

Deno.test("the kitty protocol gives presses, repeats and releases", () => {
  const events = decode(
    "\x1b[119;;119u\x1b[119;1:2;119u\x1b[119;1:3u\x1b[1;1:3A\x1b[47:63;2;63u\x1b[99;5u\x1b[1089::99;5u\x1b[27u\x1b[57441;2u",
  );
  assert.deepEqual(
    events.map(({ key, phase }) => `${key} ${phase}`),
    [
      "w press",
      "w repeat",
      "w release",
      "up release",
      "? press",
      "ctrl+c press",
      "ctrl+c press",
      "escape press",
    ],
  );
});

Deno.test("no bytes make the decoder throw, or type a control code", () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 6 }),
    fc.constantFrom("\x1b", "\x1b[", "<", ";", ":", "u", "M", "99999999", "155", "55296").map(encode),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (reads) => {
      for (const { type, text = "" } of decode(...reads)) {
        assert.ok(type === "paste" || !/\p{Cc}/u.test(text));
      }
    }),
    { seed: 7, numRuns: 3000 },
  );
});
