// The frame rate of an installed game, all the way to the pty.
import { execute, ROOT, sleep } from "./measure.ts";
import { freshHome, openArcade, SOURCE } from "./product.ts";
import { figure, judged, type Row } from "./rows.ts";

const WARM_UP = 1000;
const WATCH = 4000;
// Each frame is large enough to end in the mark of synchronized output.
const END_OF_FRAME = "\x1b[?2026l";
// Counting from a moment between two frames may lose one.
const LEAST_RATE = 59.5;

export async function* sandbox(): AsyncGenerator<Row> {
  const home = freshHome();
  execute([...SOURCE, "plugin", "add", `${ROOT}tests/bench/every_cell`], home);
  await using pty = await openArcade(["every-cell", "--color", "truecolor"], home);
  await sleep(WARM_UP);
  const [start, written] = [performance.now(), pty.output.length];
  await sleep(WATCH);
  const seconds = (performance.now() - start) / 1000;
  const rate = (pty.output.slice(written).split(END_OF_FRAME).length - 1) / seconds;
  const work = "A sandboxed game that changes every cell at 80×24, one call each";
  yield judged(work, "60 frames a second", `${figure(rate)} frames a second`, rate >= LEAST_RATE);
}
