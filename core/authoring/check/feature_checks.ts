// Checks of what a manifest may add: levels, a daily, score modes, thumbnails, saved data and key repeat.
import { Failure, UsageError } from "../../base/errors.ts";
import { complete } from "../../base/work/work.ts";
import type { Condition, Manifest } from "../../engine/game/manifest.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import { scoreSpecOf } from "../../engine/game/score.ts";
import { dailySeed } from "../../engine/run/header.ts";
import { createRandom } from "../../sdk/random.ts";
import type { Json } from "../../sdk/values.ts";
import { noting, type Subject } from "./check.ts";
import { type DrawCase, Monkey } from "./monkey.ts";
import { allPlay } from "./play_checks.ts";
import { describeSaved, type GameSetup, playAtRandom, startRun } from "./random_play.ts";
import { JUNK, junkLike } from "./random_values.ts";
import { describeCase, SMALLEST_THUMBNAIL, thumbnailCases } from "./size_checks.ts";
import { wholeGame } from "./whole_game.ts";

const MODE_PLAY = { steps: 40, thinking: 10 };
const SAVED_PLAY = { steps: 5, thinking: 1 };
/** How often a held key repeats at once, at most. */
const REPEATS = 64;

/** Starts a game, draws it for every seat, and gives it to `use`. */
async function open(
  { game }: Subject,
  seed: string,
  setup: GameSetup,
  use?: (monkey: Monkey) => Promise<void>,
): Promise<void> {
  const run = await startRun({ ...game, createMachine: () => game.createMachine("blind") }, seed, setup);
  const monkey = new Monkey(run, createRandom(seed), { thinking: 0 }, undefined);
  await monkey.begin();
  await use?.(monkey);
  run.machine.dispose();
}

/** A game that must start whatever the player's own options are, with what to call it. */
type FixedGame = [name: string, setup: GameSetup];

function levelsOf({ levels = [] }: Manifest): FixedGame[] {
  return levels.map(({ id, options }) => [`the level ${id}`, { level: id, options }]);
}

/** Options that meet a condition, and the conditions of those options in turn. */
function meeting(manifest: Manifest, when: Condition = {}): TypedOptions {
  return Object.assign(
    {},
    ...Object.entries(when).map(([name, value]) => ({
      ...meeting(manifest, manifest.options?.[name]?.when),
      [name]: value === true ? "yes" : value === false ? "no" : String(value),
    })),
  );
}

function picturedChoices(manifest: Manifest): FixedGame[] {
  return Object.entries(manifest.options ?? {}).flatMap(([name, spec]) =>
    (spec.type === "choice" && spec.pictures ? spec.choices : []).map((choice): FixedGame => [
      `--${name} ${choice}`,
      { options: meeting(manifest, { [name]: choice }) },
    ])
  );
}

export async function checkFixedGames(subject: Subject): Promise<void> {
  const { manifest, features } = subject.game;
  const blind = { width: manifest.minSize[0], height: manifest.minSize[1] };
  const daily: FixedGame = [manifest.daily ? "the daily game" : "the default game", {
    options: manifest.daily?.options,
  }];
  for (const game of [daily, ...levelsOf(manifest), ...picturedChoices(manifest)]) {
    const [name, setup] = game;
    const seed = game === daily ? dailySeed("2030-01-31") : subject.seed;
    await noting(`in ${name}`, () =>
      open(subject, seed, setup, async (monkey) => {
        await monkey.draw({ blind });
        if (features.thumbnail) await monkey.drawThumbnail({ blind: SMALLEST_THUMBNAIL });
      }));
  }
}

export function checkThumbnail(subject: Subject): Promise<void> {
  return open(subject, subject.seed, {}, async (monkey) => {
    const before = await monkey.run.machine.snapshot();
    const draw = (drawCase: DrawCase) => noting(describeCase(drawCase), () => monkey.drawThumbnail(drawCase));
    for (const drawCase of thumbnailCases()) await draw(drawCase);
    if (await monkey.run.machine.snapshot() === before) return;
    throw new Failure("thumbnail changes the state, which only start, apply and tick may do");
  });
}

export async function checkScoreModes({ game, seed }: Subject): Promise<void> {
  const { manifest } = game;
  for (const [index, mode] of manifest.score.modes!.entries()) {
    await noting(`in score.modes[${index}], ${mode.label}`, async () => {
      const setup = { options: meeting(manifest, mode.when) };
      const { monkeys: [{ run }] } = await playAtRandom(game, { ...MODE_PLAY, seed, setup });
      const { when = {} } = scoreSpecOf(manifest, run.header.options) as { when?: Condition };
      // An earlier mode that asks for no more than this one always comes first.
      if (when === mode.when || !Object.keys(when).every((name) => name in mode.when)) return;
      throw new Failure("this score never counts: put it before any mode that covers it");
    });
  }
}

export async function checkSavedData(subject: Subject): Promise<string | void> {
  const { game, seed } = subject;
  const games = [await wholeGame(subject), ...(await allPlay(subject)).monkeys];
  const left = games.map(({ run }) => run.result?.saved as Json | undefined)
    .filter((saved) => saved !== undefined);
  const random = createRandom(`${seed}/saved`);
  const playWith = (saved: Json) => playAtRandom(game, { ...SAVED_PLAY, seed, setup: { saved } });
  const real = left.at(-1);
  if (real !== undefined) {
    await noting(`given ${describeSaved(real)}, which a game left`, () => playWith(real));
  }
  for (const junk of [...JUNK, ...real === undefined ? [] : JUNK.map(() => junkLike(real, random))]) {
    await noting(
      `given ${describeSaved(junk)}, as from a stranger's file`,
      () =>
        playWith(junk).catch((error) => {
          // A game may refuse it.
          if (!(error instanceof UsageError)) throw error;
        }),
    );
  }
  if (real === undefined) return "Warning: no random game ended with status.saved, so only junk was tried.";
}

/** A player may set the interval to 0, and then an action comes until it makes no move. */
export async function checkRepeats(subject: Subject): Promise<string | undefined> {
  const warnings: string[] = [];
  for (const [action, { repeat }] of Object.entries(subject.game.manifest.actions)) {
    if (!repeat) continue;
    await noting(`with ${action} held`, () =>
      open(subject, subject.seed, {}, async (monkey) => {
        const { run } = monkey;
        // Some games count down first.
        for (let waits = 0; waits < 5 && !await monkey.press(action); waits++) {
          await complete(run.advance(run.now + 1000));
        }
        for (let count = 2; count < REPEATS; count++) if (!await monkey.press(action)) return;
        const before = await run.machine.checksum();
        if (!await monkey.press(action) || await run.machine.checksum() !== before) return;
        warnings.push(`Warning: holding ${action} stores moves that change nothing. Refuse those in apply.`);
      }));
  }
  return warnings.join("\n") || undefined;
}
