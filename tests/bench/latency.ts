// Key press to output.
import { interleave, median, sleep } from "./measure.ts";
import { openArcade, openEcho } from "./product.ts";
import type { DrainedPty } from "./pty.ts";
import { type Row, within } from "./rows.ts";

const PRESSES = 60;
const QUIET = 30;

/** Waits for silence first, so that no frame of an animation passes for the answer. */
async function microsecondsToAnswer(pty: DrainedPty, key: string): Promise<number> {
  let seen;
  do {
    seen = pty.chunks.length;
    await sleep(QUIET);
  } while (pty.chunks.length > seen);
  const start = performance.now();
  pty.type(key);
  return 1000 * (await pty.waitFor("", seen) - start);
}

export async function* latency(): AsyncGenerator<Row> {
  await using echo = await openEcho();
  // So slow that it takes no step of its own meanwhile.
  await using polarity = await openArcade(["polarity", "--speed", "0.1"]);
  await using pegs = await openArcade(["peg-solitaire"]);
  polarity.type(" ");
  const [bare, flip, cursor] = (await interleave(PRESSES, [
    () => microsecondsToAnswer(echo, "x"),
    () => microsecondsToAnswer(polarity, "f"),
    (round) => microsecondsToAnswer(pegs, round % 2 === 0 ? "\x1b[C" : "\x1b[D"),
  ])).map(median);
  yield within(
    "Key press to output at 80×24: a saved move in `polarity`",
    5,
    "an echo script",
    [flip, bare],
    "µs",
  );
  yield within("Key press to output at 80×24: the cursor in `peg-solitaire`", 5, "an echo script", [
    cursor,
    bare,
  ], "µs");
}
