// Arena: the speed of its rules, and what its hunter wins and costs.
import { createRandom, type Direction } from "ttycade/sdk";
import { builtinGame } from "../../core/catalog/builtins.ts";
import { bots } from "../../plugins/arena/bots/mod.ts";
import { apply, due, start, status, STEP_TIMES, tick } from "../../plugins/arena/rules.ts";
import type { State } from "../../plugins/arena/types.ts";
import { OPPONENTS, playRound, winRate } from "../plugins/arena/duels.ts";
import { botRun, frameSizes } from "./bot_play.ts";
import { medians } from "./measure.ts";
import { figure, judged, noted, type Row } from "./rows.ts";

const LEAST_STEPS = 200_000;
const DUELS = 50;

/** Steps a second, with four moves before each, over recorded rounds for as long as all four snakes live. */
async function stepRate(): Promise<number> {
  const rounds = Array.from({ length: 40 }, (_, round) => {
    const steps: Direction[][] = [];
    const onStep = ({ table: { snakes } }: State): void => {
      if (snakes.every(({ death }) => !death)) steps.push(snakes.map(({ heading }) => heading));
    };
    playRound(Array(4).fill(OPPONENTS.eager), `round ${round}`, { onStep });
    return steps;
  });
  const players = [..."ABCD"].map((name) => ({ name, bot: "any" }));
  const options = {
    players,
    size: { width: 11, height: 11 },
    rounds: 1,
    pace: "fast",
    rules: "standard",
  } as const;
  const [rate] = await medians(50, [() => {
    const before = performance.now();
    rounds.forEach((steps, round) => {
      const [random, assets, emit] = [createRandom(`round ${round}`), undefined!, () => {}];
      const state = start({ options, random, revision: 1, assets });
      const call = { state, random, now: 0, emit, assets };
      for (const directions of steps) {
        directions.forEach((go, seat) => apply({ state, random, now: 0, emit, assets, move: { go }, seat }));
        tick(call);
        status(call);
        due(call);
      }
      if (state.table.snakes.some(({ death }) => death)) throw new Error("A recorded round went otherwise.");
    });
    return rounds.flat().length * 1000 / (performance.now() - before);
  }]);
  return rate;
}

/** Milliseconds a step, for as long as all three live. */
function threeHunters(): number {
  const before = performance.now();
  let mean = 0;
  const onStep = ({ table: { snakes, step } }: State): void => {
    if (snakes.every(({ death }) => !death)) mean = (performance.now() - before) / step;
  };
  playRound(Array(3).fill(bots.hunter), "three", { side: 19, onStep });
  return mean;
}

async function bytesPerStep(): Promise<number> {
  const run = botRun(await builtinGame("arena").load(), "hunter", "bytes");
  let bytes = 0;
  for (const size of frameSizes(run, { width: 80, height: 24 }, 256)) {
    if (run.ticks > 10) bytes += size;
    if (run.ticks >= 60) break;
  }
  return bytes / (run.ticks - 10);
}

export async function* arena(): AsyncGenerator<Row> {
  const rate = await stepRate();
  const work = "Arena's rules, four snakes on 11×11";
  yield judged(work, `≥ ${figure(LEAST_STEPS)} steps/s`, `${figure(rate)} steps/s`, rate >= LEAST_STEPS);
  yield noted("Mean bytes a step: `arena`, four snakes at 80×24, 256 colours", figure(await bytesPerStep()));
  const time = threeHunters();
  const limit = STEP_TIMES.fast / 4;
  yield judged("A step of three `hunter`s on 19×19", `≤ ${limit} ms`, `${figure(time)} ms`, time <= limit);
  for (const [name, opponent] of Object.entries({ glutton: bots.glutton, ...OPPONENTS })) {
    const least = name === "glutton" ? 90 : 80;
    const won = 100 * winRate(bots.hunter, opponent, DUELS);
    yield judged(
      `\`hunter\` in ${DUELS} duels with \`${name}\``,
      `≥ ${least}% won`,
      `${figure(won)}%`,
      won >= least,
    );
  }
}
