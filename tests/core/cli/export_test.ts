import assert from "node:assert/strict";
import omggif from "omggif";
import { scratchFolder } from "../../support/cli.ts";
import { createEmulator, feed, linesOf } from "../../support/emulator.ts";
import { fails, goldenHome, goldenRun, runLines, STORED, succeeds, writeRun } from "./support.ts";

const SHORT_RUN = goldenRun("snake-filled");

Deno.test("an exported run file is the stored one, and verifies in another home", async () => {
  const home = goldenHome();
  assert.equal(await succeeds("export last -o out.jsonl", { home }), "Wrote out.jsonl.\n");
  assert.deepEqual(runLines(`${home}/out.jsonl`), runLines(`${home}/runs/${STORED.last}.jsonl`));
  assert.match(await succeeds(["verify", `${home}/out.jsonl`]), /^Verified/);
});

Deno.test("a cast ends on the result, in colour whatever this terminal has, unless a flag says otherwise", async () => {
  const home = scratchFolder();
  const cast = async (...flags) => {
    await succeeds(["export", SHORT_RUN, "--output", "out.CAST", ...flags], { home, env: { NO_COLOR: "1" } });
    const [header, ...events] = runLines(`${home}/out.CAST`);
    return { ...header, output: events.map(([, , data]) => data).join("") };
  };
  const { version, width, height, output } = await cast();
  assert.equal(version, 2);
  assert.match(output, /38;2;/);
  const emulator = createEmulator(width, height);
  await feed(emulator, output);
  assert.match(linesOf(emulator).join("\n"), /Length 36[^]*BOARD FILLED/);
  emulator.dispose();
  assert.doesNotMatch((await cast("--ascii", "--color", "none")).output, /38;|[^\0-~]/);
});

Deno.test("a GIF is animated, and each of its frames decodes", async () => {
  const home = scratchFolder();
  await succeeds(["export", SHORT_RUN, "-o", "out.gif"], { home });
  const gif = new omggif.GifReader(Deno.readFileSync(`${home}/out.gif`));
  const pixels = new Uint8Array(4 * gif.width * gif.height);
  assert.ok(gif.numFrames() > 20);
  for (let frame = 0; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
  assert.ok(new Set(new Uint32Array(pixels.buffer)).size > 4);
});

Deno.test("an export that cannot be made says why, and harms no file", async () => {
  const home = goldenHome();
  const stored = `runs/${STORED.bestSnake}.jsonl`;
  const before = Deno.readTextFileSync(`${home}/${stored}`);
  await fails(2, "export last", /needs -o FILE/, { home });
  await fails(2, "export last -o out.mp4", /\.jsonl, \.cast or \.gif/, { home });
  await fails(1, "export last -o gone/out.jsonl", /its folder does not exist/, { home });
  await fails(2, `export last -o ${stored}`, /is a stored run/, { home });
  assert.equal(Deno.readTextFileSync(`${home}/${stored}`), before);

  Deno.writeTextFileSync(`${home}/out.gif`, "earlier");
  const forged = writeRun(runLines(SHORT_RUN).with(1, { t: 0, move: "fly" }));
  await fails(1, ["export", forged, "-o", "out.gif"], /Line 2 is wrong/, { home });
  assert.equal(Deno.readTextFileSync(`${home}/out.gif`), "earlier");
});
