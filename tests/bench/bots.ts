// The cost of the rules, and the bots' results.
import { createRandom } from "ttycade/sdk";
import { neighbor } from "../../plugins/snake/board.ts";
import { due, start, status, tick } from "../../plugins/snake/rules.ts";
import { execute, medians } from "./measure.ts";
import { freshHome, SOURCE } from "./product.ts";
import { figure, judged, ratioText, type Row, within } from "./rows.ts";

type State = ReturnType<typeof start>;

const SIDE = 100;
const TICKS = 5000;
const BEST_PUBLISHED = 49_178;

export async function* rules(): AsyncGenerator<Row> {
  const call = { random: createRandom("rules"), now: 0, revision: 1, emit: () => {}, assets: undefined! };
  // Along each row and then down one, which on a board that wraps visits every cell.
  const headingOf = ({ steps }: State) => steps % SIDE === SIDE - 1 ? "down" : "right";

  function trial(length: number): () => number {
    const options = {
      size: { width: SIDE, height: SIDE },
      pace: "normal",
      walls: "wrap",
      food: "inner",
    } as const;
    const grown: State = { ...start({ ...call, options }), phase: "playing" };
    while (grown.length < length) {
      grown.food = neighbor(grown.board, grown.head, grown.heading = headingOf(grown));
      tick({ ...call, state: grown });
    }
    return () => {
      const ticking = { ...call, state: JSON.parse(JSON.stringify(grown)) };
      const before = performance.now();
      for (let count = 0; count < TICKS; count++) {
        ticking.state.heading = headingOf(ticking.state);
        tick(ticking);
        if (status(ticking).outcome || due(ticking) === undefined) throw new Error("The snake crashed.");
      }
      return (performance.now() - before) * 1e6 / TICKS;
    };
  }
  const times = await medians(200, [trial(5000), trial(5)]);
  yield within("The rules of a snake tick at length 5,000", 2, "at length 5", times, "ns");
}

function simulate(line: string) {
  const { stdout, milliseconds } = execute([
    ...SOURCE,
    "simulate",
    ...line.split(" "),
    "--seed",
    "bench",
    "--json",
  ], freshHome());
  return { ...JSON.parse(stdout), seconds: milliseconds / 1000 };
}

export function* perfect(): Generator<Row> {
  const { wins, meanTicks, seconds } = simulate(
    "snake --bot perfect --size 30x30 --food anywhere --games 100",
  );
  const work = "The `perfect` bot, 100 games on 30×30";
  const measured = `${wins} won; ${ratioText(meanTicks, BEST_PUBLISHED, "ticks")}`;
  yield judged(
    work,
    "all won, mean < the best published",
    measured,
    wins === 100 && meanTicks < BEST_PUBLISHED,
  );
  yield judged(work, "≤ 180 s", `${figure(seconds)} s`, seconds <= 180);
}

export function* dice(): Generator<Row> {
  const { winRate, seconds } = simulate("zombie-dice --bot optimal --against steady --games 20000");
  const measured = `${figure(seconds)} s; it won ${figure(100 * winRate)}%`;
  yield judged("Zombie Dice, 20,000 games of `optimal` against `steady`", "< 60 s", measured, seconds < 60);
}
