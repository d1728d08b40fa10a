// Checks that watch a game being played at random.
import { Failure } from "../../base/errors.ts";
import { complete } from "../../base/work/work.ts";
import { botMoment } from "../../engine/bots/autoplay.ts";
import {
  ask,
  type DrawRequest,
  type Machine,
  newId,
  type Question,
  thinkerOf,
} from "../../engine/game/machine.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import type { Run } from "../../engine/run/run.ts";
import type { Size } from "../../sdk/grid.ts";
import { formatNumber } from "../../sdk/text.ts";
import { intercept, noting, type Subject } from "./check.ts";
import { playAtRandom, standardCanvas, startRun } from "./monkey.ts";
import { junkMove } from "./random_values.ts";

export const RANDOM_PLAY = { steps: 3000, thinking: 250 };
/** Enough for a check that is about the rules alone. */
export const SHORT_PLAY = { steps: 500, thinking: 40 };

const JUNK_FILES = ["", "junk\n", "[{}]", "0 0\n-1 1e9\n\n\n"];
const LARGEST: Size = { width: 250, height: 69 };
const RULES = ["start", "apply", "advance", "restore"] as const;
/** The calls that must leave the state alone, and the callback behind each. */
const OBSERVERS: Partial<Record<keyof Machine, string>> = {
  addViewer: "createUi",
  resetViewers: "createUi",
  react: "react",
  describe: "describe",
  input: "input",
  typing: "typing",
  draw: "draw",
  moves: "moves",
  think: "",
  thinkOn: "",
};

export async function checkRandomInput({ game, seed }: Subject): Promise<string> {
  const runs: Run[] = [];
  const games = await playAtRandom(game, { ...RANDOM_PLAY, seed, begin: (run) => runs.push(run) });
  for (const text of game.features.analyze ? JUNK_FILES : []) {
    const machine = game.createMachine();
    const question = { kind: "analyze", text, options: {} } as const;
    await noting(`with the file ${JSON.stringify(text)}`, () => machine.think(newId(), question));
    machine.dispose();
  }
  const moves = runs.reduce((sum, run) => sum + run.moves, 0);
  const finished = runs.filter((run) => run.over).length;
  const tally = `${formatNumber(RANDOM_PLAY.steps)} inputs in ${games} games: ` +
    `${formatNumber(moves)} moves accepted, ${finished} games finished`;
  const blind =
    "\nWarning: with no move accepted, the checks say little about the rules. Add the callback moves.";
  return moves > 0 ? tally : tally + blind;
}

/** Random play rations thinking, so here each bot and the hint get all the time that the sandbox allows it. */
export async function checkAnswers({ game, seed }: Subject): Promise<void> {
  const run = await startRun(game, {}, seed);
  const [seat = 0] = run.inTurn;
  for (const name of game.features.bots) {
    await complete(ask(run.machine, { kind: "bot", name, seat, now: botMoment(run) }));
  }
  if (game.manifest.hint) await complete(ask(run.machine, { kind: "hint", seat }));
  run.machine.dispose();
}

export async function checkRefusals({ game, seed }: Subject): Promise<void> {
  function guarded(): Machine {
    const machine = game.createMachine();
    return intercept(machine, ["apply"], async (_, call, [move]) => {
      const before = await machine.snapshot();
      const answer = await noting(`with the move ${JSON.stringify(move)}`, call) as object;
      if ("refused" in answer && await machine.snapshot() !== before) {
        throw new Failure(`apply refuses ${JSON.stringify(move)} after changing the state: refuse first`);
      }
      return answer;
    });
  }
  await playAtRandom(game, {
    ...SHORT_PLAY,
    seed,
    machine: guarded,
    async step({ run: { machine, now, inTurn }, random, lastMove }) {
      if (inTurn.length === 0) return;
      // Either may be in a stranger's run file. If the rules take it, the game goes back to where it was.
      const move = random.chance(0.7) || lastMove === undefined ? junkMove(lastMove, random) : lastMove;
      const before = await machine.snapshot();
      if ("refused" in await machine.apply(move, now, random.pick(inTurn))) return;
      await machine.restore(before);
      await machine.resetViewers();
    },
  });
}

export async function checkPurity({ game, seed }: Subject): Promise<void> {
  function guarded(): Machine {
    const machine = game.createMachine();
    const methods = [...RULES, ...Object.keys(OBSERVERS) as (keyof Machine)[]];
    let state: string | undefined;
    let thinker = "";
    return intercept(machine, methods, async (method, call, [, question]) => {
      const callback = OBSERVERS[method];
      state = callback === undefined ? undefined : state ?? await machine.snapshot();
      if (method === "think") thinker = thinkerOf(question as Question);
      const result = await call();
      if (state === undefined || await machine.snapshot() === state) return result;
      const suspects = `${callback || thinker}${game.features.view ? " or view" : ""}`;
      throw new Failure(`${suspects} changes the state, which only start, apply and tick may do`);
    });
  }
  await playAtRandom(game, { steps: 800, thinking: 120, seed, machine: guarded });
}

export async function checkPortableMaths({ game, seed }: Subject): Promise<void> {
  await playAtRandom(game, { ...SHORT_PLAY, seed, machine: () => game.createMachine("portable-maths") });
}

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);
}

/** Every size up to the standard one, every further width and height, and every look at three sizes. */
function viewsToTry(manifest: Manifest): (Size & Partial<DrawRequest>)[] {
  const least = { width: manifest.minSize[0], height: manifest.minSize[1] };
  const standard = standardCanvas(manifest);
  const looks = [0, 16, 256, 1 << 24].flatMap((colors) =>
    range(0, 7).map((bits) => ({
      look: { colors, ascii: (bits & 1) !== 0, reducedMotion: (bits & 2) !== 0 },
      spectating: (bits & 4) !== 0,
    }))
  );
  const largest = {
    width: Math.max(LARGEST.width, least.width),
    height: Math.max(LARGEST.height, least.height),
  };
  return [
    ...range(least.width, standard.width)
      .flatMap((width) => range(least.height, standard.height).map((height) => ({ width, height }))),
    ...range(standard.width + 1, LARGEST.width).map((width) => ({ ...least, width })),
    ...range(standard.height + 1, LARGEST.height).map((height) => ({ ...least, height })),
    ...[least, standard, largest].flatMap((size) => looks.map((look) => ({ ...size, ...look }))),
  ];
}

function describeView({ width, height, look, spectating }: Size & Partial<DrawRequest>): string {
  const details = look ? `, look ${JSON.stringify(look)}${spectating ? ", spectating" : ""}` : "";
  return `on a canvas of ${width}x${height}${details}`;
}

export async function checkSizes({ game, seed }: Subject): Promise<string> {
  const views = viewsToTry(game.manifest);
  const count = views.length;
  await playAtRandom(game, {
    ...SHORT_PLAY,
    seed,
    async step(monkey) {
      // Shared out at random, so that small and large canvases both see early and late positions.
      for (let left = Math.ceil(count / SHORT_PLAY.steps); left > 0 && views.length > 0; left--) {
        const [view] = views.splice(monkey.random.int(views.length), 1);
        await noting(describeView(view), () => monkey.draw(view));
      }
    },
  });
  return `${formatNumber(count)} sizes and looks`;
}
