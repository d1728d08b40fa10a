// Bytes for each step of the snakes. They are counted on a simulated clock, so they are the same on any machine.
import { builtinGame } from "../../core/catalog/builtins.ts";
import type { LoadedGame } from "../../core/engine/game/machine.ts";
import type { Size } from "../../core/sdk/grid.ts";
import { botRun, frameSizes, playUntil } from "./bot_play.ts";
import { figure, judged, type Row } from "./rows.ts";

const WINDOWS = [{ width: 80, height: 24 }, { width: 200, height: 60 }, { width: 250, height: 70 }];
const SEEDS = ["one", "two"];
const [SHORTEST, LONGEST] = [90, 110];

/** The mean step has its share of meals, effects and the clock. A frame that flips is counted apart. */
function count(game: LoadedGame, window: Size, colors: number): { step: number; flip: number } {
  let bytes = 0, steps = 0, flip = 0;
  for (const seed of SEEDS) {
    const run = botRun(game, game.manifest.demo!.bot, seed);
    const position = () => JSON.parse(run.machine.snapshot())[0];
    playUntil(run, () => position().length >= SHORTEST);
    let before;
    for (const size of frameSizes(run, window, colors)) {
      const now = position();
      if (before && now.polarity !== before.polarity) flip = Math.max(flip, size);
      else if (before) {
        bytes += size;
        steps += Number(now.head !== before.head);
      }
      before = now;
      if (now.length > LONGEST) break;
    }
  }
  return { step: bytes / steps, flip };
}

function worst(work: string, limit: number, sizes: number[]): Row {
  const most = Math.max(...sizes);
  const { width, height } = WINDOWS[sizes.indexOf(most)];
  const measured = `${figure(most / limit)}× (${figure(most)} bytes at ${width}×${height}, the worst window)`;
  return judged(work, `≤ ${figure(limit)} bytes`, measured, most <= limit);
}

export async function* steps(): AsyncGenerator<Row> {
  const snake = await builtinGame("snake").load();
  for (const [colors, name, limit] of [[256, "256 colours", 64], [0, "no colour", 38]] as const) {
    const sizes = WINDOWS.map((window) => count(snake, window, colors).step);
    yield worst(`Mean bytes a step at length 100: \`snake\`, ${name}`, limit, sizes);
  }
  const polarity = await builtinGame("polarity").load();
  const counts = WINDOWS.map((window) => count(polarity, window, 256));
  yield worst(
    "Mean bytes a step at length 100: `polarity`, 256 colours",
    141,
    counts.map(({ step }) => step),
  );
  yield worst("Bytes of the largest colour flip in `polarity`", 3000, counts.map(({ flip }) => flip));
}
