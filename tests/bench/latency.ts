// Key press to output.
import { interleave, median, sleep } from "./measure.ts";
import { openArcade, openEcho } from "./product.ts";
import type { DrainedPty } from "./pty.ts";
import { type Row, within } from "./rows.ts";

const PRESSES = 60;
const QUIET = 30;
// Tumbling dice and a bust have stills longer than `QUIET`.
const LONGEST_ROLL = 1600;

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
  // A turn shows only with the next step, so the key that Snake answers at once is its pause key.
  await using snake = await openArcade(["snake"]);
  // Nobody banks, so the game never ends.
  await using dice = await openArcade(["zombie-dice", "--players", "you"]);
  polarity.type(" ");
  const presses: Record<string, (round: number) => Promise<number>> = {
    "a saved move in `polarity`": () => microsecondsToAnswer(polarity, "f"),
    "the cursor in `peg-solitaire`": (round) =>
      microsecondsToAnswer(pegs, round % 2 === 0 ? "\x1b[C" : "\x1b[D"),
    "pausing and resuming `snake`": () => microsecondsToAnswer(snake, "p"),
    "a saved roll in `zombie-dice`": async () => {
      const answer = await microsecondsToAnswer(dice, " ");
      await sleep(LONGEST_ROLL);
      return answer;
    },
  };
  const trials = [() => microsecondsToAnswer(echo, "x"), ...Object.values(presses)];
  const [bare, ...times] = (await interleave(PRESSES, trials)).map(median);
  for (const [at, name] of Object.keys(presses).entries()) {
    yield within(`Key press to output at 80×24: ${name}`, 5, "an echo script", [times[at], bare], "µs");
  }
}
