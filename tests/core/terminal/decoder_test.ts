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
  "\x1b[97;1:3u", "\x1b[M !!", "\x1b[[A", "\x1b\t", "\x1bXq\x1b\\",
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
      "\x1b[>1;2c\x1b[8;12;40t\x1b^quit\x1b\\\x1b[?2026;2$y\x1b]0;quit\x07\x1bP1$rq\x1b\\\x1b_Gq\x1b\\\x1b[99~\x1b[Mqqqx",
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
  assert.ok(decoder.deadline < 50);
  assert.deepEqual([decoder.flush()[0].key, decoder.deadline], ["escape", undefined]);
  assert.deepEqual(keysOf("\x1bq\x1b\x1b[A"), ["escape", "q", "escape", "up"]);
});

Deno.test("Ctrl-C gets through an unfinished sequence", () => {
  assert.deepEqual(keysOf("\x1b[1;\x03\x1b]11;open\x03"), ["ctrl+c", "ctrl+c"]);
});

Deno.test("pasted text is one event and no keys, however long it is", () => {
  assert.deepEqual(decode("\x1b[200~q\x03\x1b[A\x1b[201~"), [{ type: "paste", text: "q\x03\x1b[A" }]);
  assert.deepEqual(keysOf(`\x1b[200~${"q".repeat(100_000)}\x1b[201~x`), ["paste", "x"]);
});

Deno.test("mouse, focus and reports are decoded", () => {
  assert.deepEqual(
    decode(
      "\x1b[<0;3;4M\x1b[<32;300;4M\x1b[<18;1;1m\x1b[<65;1;1M\x1b[O\x1b]11;rgb:ffff/8080/0000\x07\x1b[?31u\x1b[2;6R\x1b[?6c",
    ),
    [
      { type: "pointer", phase: "down", button: "left", x: 2, y: 3 },
      { type: "pointer", phase: "drag", button: "left", x: 299, y: 3 },
      { type: "pointer", phase: "up", button: "right", x: 0, y: 0 },
      { type: "wheel", direction: "down" },
      { type: "focus", focused: false },
      { type: "background", rgb: 0xff8000 },
      { type: "keyboard", releases: true },
      { type: "cursor", column: 6 },
      { type: "identity" },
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

/** The keys of reads that come `gap` ms apart, flushed at each deadline as a terminal does. */
function keysOver(gap, ...reads) {
  const decoder = new Decoder();
  const events = reads.flatMap((read, at) => [
    ...decoder.deadline <= at * gap ? decoder.flush() : [],
    ...decoder.push(encode(read), at * gap),
  ]);
  assert.ok(!(decoder.deadline > (reads.length - 1) * gap + 1000));
  return [...events, ...decoder.flush()].map((event) => event.key ?? event.type);
}

Deno.test("Alt with a key that begins a sequence takes none of the keys typed after it", () => {
  for (const introducer of "][P_^XO") {
    for (const gap of [60, 300, 2000]) {
      for (
        const [typed, key] of [["q", "q"], ["1", "1"], [" ", "space"], ["\x1b[A", "up"], ["\r", "enter"]]
      ) {
        const keys = keysOver(gap, `\x1b${introducer}`, typed, "w");
        assert.deepEqual(keys, [key, "w"], `${introducer} ${gap} ${key}`);
      }
    }
  }
});

Deno.test("keys that follow Alt-] and its like at once, or faster than any wait, are kept too", () => {
  for (const introducer of "]P_^X") {
    assert.deepEqual(keysOf(`\x1b${introducer}wq`), ["w", "q"]);
    assert.deepEqual(keysOf(`\x1b${introducer}w\x1b[Aq\x1b`), ["w", "up", "q", "escape"]);
    assert.deepEqual(keysOver(10, `\x1b${introducer}`, ..."d".repeat(50)), Array(50).fill("d"));
  }
});

Deno.test("a sequence that a slow link cuts anywhere after its introducer is still whole", () => {
  for (
    const whole of [
      "\x1bOA",
      "\x1b[B",
      "\x1b[1;5C",
      "\x1b[<0;3;4M",
      "\x1b]11;rgb:0/0/0\x07",
      "\x1bP>|q\x1b\\",
    ]
  ) {
    for (let cut = 2; cut < whole.length; cut++) {
      assert.deepEqual(
        keysOver(400, whole.slice(0, cut), whole.slice(cut)),
        keysOf(whole),
        `${cut} ${whole}`,
      );
    }
  }
});

Deno.test("typing cannot keep an unfinished answer or paste open", () => {
  for (const opening of ["\x1b]11;rgb", "\x1b[1;", "\x1b[200~text"]) {
    const keys = keysOver(100, opening, ..."1".repeat(30));
    assert.ok(keys.filter((key) => key === "1").length >= 20, opening);
  }
  assert.deepEqual(decode("\x1b[200~some text"), [{ type: "paste", text: "some text" }]);
});

Deno.test("a long paste over a slow link stays one paste", () => {
  assert.deepEqual(keysOver(20, "\x1b[200~", ...Array(500).fill("qqqqq"), "\x1b[201~"), ["paste"]);
});

Deno.test("the Linux console's function keys and Shift-Tab are recognised", () => {
  assert.deepEqual(keysOf("\x1b[[A\x1b[[B\x1b[[C\x1b[[D\x1b[[E\x1b\t"), [
    "f1",
    "f2",
    "f3",
    "f4",
    "f5",
    "shift+tab",
  ]);
});

const kitty = (...sequences) => decode(sequences.map((sequence) => `\x1b[${sequence}`).join(""));

Deno.test("a key's repeat and release have the name and code of its press, whatever changes in between", () => {
  const cases = [
    ["/", "47;;47u", "47:63;2:2;63u", "47:63;2:3u"], // Shift goes down
    ["?", "47:63;2;63u", "47;1:2;47u", "47;1:3u"], // Shift comes up
    ["é", "233;;233u", "233;65:2;201u", "201;65:3u"], // Caps Lock
    ["w", "119;;119u", "119;5:2u", "119;5:3u"], // Ctrl goes down
    ["ctrl+r", "114;5u", "114;1:2;114u", "114;1:3u"], // Ctrl comes up
    ["shift+tab", "9;2u", "9;1:2u", "9;1:3u"],
    ["4", "57403;129;52u", "57417;1:2u", "57417;1:3u"], // Num Lock goes off
    ["left", "57417u", "57403;129:2;52u", "57403;129:3u"], // Num Lock comes on
    ["5", "57404;129;53u", "1;1:2E", "1;1:3E"],
    ["w", "119;;119u", "1094::119;1:2;1094u", "1094::119;1:3u"], // another layout
    ["up", "A", "1;2:2A", "1;69:3A"],
  ];
  for (const [key, ...sequences] of cases) {
    const events = kitty(...sequences);
    assert.deepEqual(events.map((event) => [event.key, event.phase]), [[key, "press"], [key, "repeat"], [
      key,
      "release",
    ]]);
    assert.equal(new Set(events.map(({ code }) => code)).size, 1, key);
  }
});

Deno.test("keypad keys have the names of plain ones, and codes of their own", () => {
  const events = kitty(...Array.from({ length: 28 }, (_, at) => `${57399 + at}u`));
  assert.equal(
    events.map(({ key }) => key).join(" "),
    "0 1 2 3 4 5 6 7 8 9 . / * - + enter = , left right up down pageup pagedown home end insert delete",
  );
  for (const pair of [["57417u", "D"], ["57414u", "13u"], ["57400u", "49u"]]) {
    const [keypad, plain] = kitty(...pair);
    assert.equal(keypad.key, plain.key);
    assert.notEqual(keypad.code, plain.code);
  }
  assert.deepEqual(keysOf("\x1bOp\x1bOy\x1bOk\x1bOM"), ["0", "9", "+", "enter"]);
});
