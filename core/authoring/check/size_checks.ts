// Checks that draw a game, and its thumbnail, in every window that a player might have.
import { Failure } from "../../base/errors.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import type { Look } from "../../sdk/canvas.ts";
import type { Size } from "../../sdk/grid.ts";
import { createRandom } from "../../sdk/random.ts";
import { formatNumber } from "../../sdk/text.ts";
import { inNewSandbox, noting, shared, type Subject } from "./check.ts";
import { type DrawCase, standardCanvas } from "./monkey.ts";
import { playAtRandom, type Played, SHORT_PLAY } from "./random_play.ts";
import { randomBest } from "./random_values.ts";

const LARGEST: Size = { width: 250, height: 69 };
export const SMALLEST_THUMBNAIL: Size = { width: 12, height: 5 };
const LARGEST_THUMBNAIL: Size = { width: 68, height: 26 };

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);
}

const LOOKS: Look[] = [0, 16, 256, 1 << 24].flatMap((colors) =>
  range(0, 3).map((bits) => ({ colors, ascii: (bits & 1) !== 0, reducedMotion: (bits & 2) !== 0 }))
);

/** Every width at the least height, and every height at the least width, from `from` up to `to`. */
function edges(least: Size, from: Size, to: Size): Size[] {
  return [
    ...range(from.width + 1, to.width).map((width) => ({ ...least, width })),
    ...range(from.height + 1, to.height).map((height) => ({ ...least, height })),
  ];
}

/** Every size up to the standard one, every further width and height, and every look at three sizes. */
function casesToTry(manifest: Manifest): DrawCase[] {
  const least = { width: manifest.minSize[0], height: manifest.minSize[1] };
  const standard = standardCanvas(manifest);
  const largest = {
    width: Math.max(LARGEST.width, least.width),
    height: Math.max(LARGEST.height, least.height),
  };
  const looks = LOOKS.flatMap((look) => [{ look, spectating: false }, { look, spectating: true }]);
  const sizes = range(least.width, standard.width)
    .flatMap((width) => range(least.height, standard.height).map((height) => ({ width, height })));
  return [
    ...[...sizes, ...edges(least, standard, LARGEST)].map((blind) => ({ blind })),
    ...[least, standard, largest].flatMap((blind) => looks.map((look) => ({ blind, ...look }))),
  ];
}

/** Every width and height of a card, and every look at the smallest and the largest. */
export function thumbnailCases(): DrawCase[] {
  return [
    ...edges(SMALLEST_THUMBNAIL, SMALLEST_THUMBNAIL, LARGEST_THUMBNAIL).map((blind) => ({ blind })),
    ...[SMALLEST_THUMBNAIL, LARGEST_THUMBNAIL].flatMap((blind) => LOOKS.map((look) => ({ blind, look }))),
  ];
}

export function describeCase({ blind, look, spectating, best }: DrawCase): string {
  return [
    `on a canvas of ${blind!.width}x${blind!.height}`,
    ...look ? [`look ${JSON.stringify(look)}`] : [],
    ...spectating ? ["spectating"] : [],
    ...best === undefined ? [] : [`best ${best}`],
  ].join(", ");
}

/** Random games in a sandbox of their own. A picture that fails is only noted, so that it fails only for a crash. */
export const sizedPlay = shared((subject): Promise<{ played: Played; fault?: Failure }> =>
  inNewSandbox(subject, async (game) => {
    // Shuffled, so that small and large canvases both see early and late positions.
    const cases = createRandom(subject.seed).shuffle(casesToTry(game.manifest));
    const perStep = Math.ceil(cases.length / SHORT_PLAY.steps);
    let fault: Failure | undefined;
    const played = await playAtRandom(game, {
      ...SHORT_PLAY,
      seed: `${subject.seed}/sizes`,
      thorough: subject.thorough,
      machine: () => game.createMachine("blind"),
      async step(monkey) {
        const drawings = cases.splice(0, fault ? 0 : perStep).map((each) => {
          const drawCase = { ...each, best: randomBest(monkey.random) };
          return noting(describeCase(drawCase), () => monkey.draw(drawCase));
        });
        for (const drawn of await Promise.allSettled(drawings)) {
          if (drawn.status === "fulfilled") continue;
          if (!(drawn.reason instanceof Failure) || game.sandbox.ended) throw drawn.reason;
          fault ??= drawn.reason;
        }
      },
    });
    return { played, fault };
  })
);

export async function checkSizes(subject: Subject): Promise<string> {
  const { fault } = await sizedPlay(subject);
  if (fault) throw fault;
  return `${formatNumber(casesToTry(subject.game.manifest).length)} sizes and looks`;
}
