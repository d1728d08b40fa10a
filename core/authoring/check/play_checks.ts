// Checks that watch a game being played at random.
import { Failure } from "../../base/errors.ts";
import type { Machine, Questions, View } from "../../engine/game/machine.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import type { Run } from "../../engine/run/run.ts";
import type { Size } from "../../sdk/grid.ts";
import { formatNumber } from "../../sdk/text.ts";
import { intercept, noting, type Subject } from "./check.ts";
import { playAtRandom, standardCanvas } from "./monkey.ts";
import { junkMove } from "./random_values.ts";

export const RANDOM_PLAY = { steps: 3000, thinking: 250 };
/** Enough for a check that is about the rules alone. */
export const SHORT_PLAY = { steps: 500, thinking: 40 };

const JUNK_FILES = ["", "junk\n", "[{}]", "0 0\n-1 1e9\n\n\n"];
const LARGEST: Size = { width: 250, height: 69 };
const RULES: readonly (keyof Machine)[] = ["start", "apply", "advance", "restore"];
const OBSERVERS: readonly (keyof Machine)[] = ["checksum", "snapshot", "dispose"];

export function checkRandomInput({ game, seed }: Subject): string {
  const runs: Run[] = [];
  const games = playAtRandom(game, { ...RANDOM_PLAY, seed, begin: (run) => runs.push(run) });
  for (const text of game.features.analyze ? JUNK_FILES : []) {
    const machine = game.createMachine();
    noting(`with the file ${JSON.stringify(text)}`, () => machine.think("analyze", { text, options: {} }));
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

export function checkRefusals({ game, seed }: Subject): void {
  function guarded(): Machine {
    const machine = game.createMachine();
    return intercept(machine, (method, call, [move]) => {
      if (method !== "apply") return call();
      const before = machine.snapshot();
      const answer = noting(`with the move ${JSON.stringify(move)}`, call) as object;
      if ("refused" in answer && machine.snapshot() !== before) {
        throw new Failure(`apply refuses ${JSON.stringify(move)} after changing the state: refuse first`);
      }
      return answer;
    });
  }
  playAtRandom(game, {
    ...SHORT_PLAY,
    seed,
    machine: guarded,
    step({ run, random, lastMove }) {
      // Either may be in a stranger's run file. If the rules take it, the game goes back to where it was.
      const move = random.chance(0.7) || lastMove === undefined ? junkMove(lastMove, random) : lastMove;
      const bookmark = run.bookmark();
      if (!("refused" in run.machine.apply(move, run.now))) run.jump(bookmark);
    },
  });
}

export function checkPurity({ game, seed }: Subject): void {
  function guarded(): Machine {
    const machine = game.createMachine();
    let state: string | undefined;
    let thinker = "";
    return intercept(machine, (method, call, [kind, ask]) => {
      if (RULES.includes(method)) state = undefined;
      if (RULES.includes(method) || OBSERVERS.includes(method)) return call();
      if (method === "think") {
        thinker = kind === "bot" ? `the bot ${(ask as Questions["bot"]["ask"]).name}` : String(kind);
      }
      state ??= machine.snapshot();
      const result = call();
      if (machine.snapshot() === state) return result;
      const culprit = method.startsWith("think") ? thinker : method === "watch" ? "createUi" : method;
      throw new Failure(`${culprit} changes the state, which only start, apply and tick may do`);
    });
  }
  playAtRandom(game, { steps: 800, thinking: 120, seed, machine: guarded });
}

export function checkPortableMaths({ game, seed }: Subject): void {
  playAtRandom(game, { ...SHORT_PLAY, seed, machine: () => game.createMachine("portable-maths") });
}

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);
}

/** Every size up to the standard one, every further width and height, and every look at three sizes. */
function viewsToTry(manifest: Manifest): (Size & Partial<View>)[] {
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

function describeView({ width, height, look, spectating }: Size & Partial<View>): string {
  const details = look ? `, look ${JSON.stringify(look)}${spectating ? ", spectating" : ""}` : "";
  return `on a canvas of ${width}x${height}${details}`;
}

export function checkSizes({ game, seed }: Subject): string {
  const views = viewsToTry(game.manifest);
  const count = views.length;
  playAtRandom(game, {
    ...SHORT_PLAY,
    seed,
    step(monkey) {
      // Shared out at random, so that small and large canvases both see early and late positions.
      for (let left = Math.ceil(count / SHORT_PLAY.steps); left > 0 && views.length > 0; left--) {
        const [view] = views.splice(monkey.random.int(views.length), 1);
        noting(describeView(view), () => monkey.draw(view));
      }
    },
  });
  return `${formatNumber(count)} sizes and looks`;
}
