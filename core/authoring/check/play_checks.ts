// Checks that watch a game being played at random.
import { Failure } from "../../base/errors.ts";
import { complete } from "../../base/work/work.ts";
import { botMoment } from "../../engine/bots/autoplay.ts";
import { ask, newId } from "../../engine/game/machine.ts";
import { formatNumber } from "../../sdk/text.ts";
import { formatCount } from "../../sdk/words.ts";
import { noting, shared, type Subject } from "./check.ts";
import { playAtRandom, type Played, startRun } from "./random_play.ts";
import { freshReplay } from "./replay_checks.ts";
import { sizedPlay } from "./size_checks.ts";
import { timedPlay } from "./speed_check.ts";
import { watchedPlay } from "./watched_play.ts";

/** For a game that has yet to accept a move. */
const PATIENT_PLAY = { steps: 5000, thinking: 250 };
const JUNK_FILES = ["", "junk\n", "[{}]", "0 0\n-1 1e9\n\n\n"];
const NO_MOVE = "no move was ever accepted, so the rules went untried: check that input returns a move " +
  "and that apply takes it. If random keys cannot find one, add the callback moves, or a bot";

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The random games of all the checks. Each has other seeds, so a crash in any is news. */
export const allPlay = shared(async (subject): Promise<Played> => {
  const { game, seed } = subject;
  const { played } = await timedPlay(subject);
  if (played instanceof Failure) throw played;
  // These run side by side. Their failures are then taken in order, so that a seed always gives the same one.
  await Promise.allSettled([watchedPlay(subject), sizedPlay(subject), freshReplay(subject)]);
  const rounds = [played, (await watchedPlay(subject)).played, (await sizedPlay(subject)).played];
  if (rounds.every(({ monkeys }) => monkeys.every(({ run }) => run.moves === 0))) {
    rounds.push(await playAtRandom(game, { ...PATIENT_PLAY, seed: `${seed}/patient` }));
  }
  return {
    inputs: sum(rounds.map(({ inputs }) => inputs)),
    monkeys: rounds.flatMap(({ monkeys }) => monkeys),
  };
});

export async function checkRandomInput(subject: Subject): Promise<string> {
  const { game } = subject;
  const { inputs, monkeys } = await allPlay(subject);
  for (const text of game.features.analyze ? JUNK_FILES : []) {
    const machine = game.createMachine();
    const question = { kind: "analyze", text, options: {} } as const;
    await noting(`with the file ${JSON.stringify(text)}`, () => machine.think(newId(), question));
    machine.dispose();
  }
  const moves = sum(monkeys.map(({ run }) => run.moves));
  const finished = monkeys.filter(({ run }) => run.over).length;
  return `${formatNumber(inputs)} inputs in ${monkeys.length} games: ` +
    `${formatCount(moves, "move")} accepted, ${formatCount(finished, "game")} finished`;
}

export async function checkMoves(subject: Subject): Promise<string | void> {
  const { monkeys } = await allPlay(subject);
  const { features, manifest } = subject.game;
  // Such a game is only for watching.
  if (features.ticks && Object.keys(manifest.actions).length === 0) return;
  if (monkeys.every(({ run }) => run.moves === 0)) throw new Failure(NO_MOVE);
  if (monkeys.every(({ playedMoves }) => playedMoves === 0)) {
    return "Warning: none came from random keys and clicks. Test that input makes them.";
  }
}

/** Random play rations thinking, so here each bot and the hint get all the time that the sandbox allows it. */
export async function checkAnswers({ game, seed }: Subject): Promise<void> {
  const run = await startRun(game, seed);
  const [seat = 0] = run.inTurn;
  for (const name of game.features.bots) {
    await complete(ask(run.machine, { kind: "bot", name, seat, now: botMoment(run) }));
  }
  if (game.manifest.hint) await complete(ask(run.machine, { kind: "hint", seat }));
  run.machine.dispose();
}

export async function checkPurity(subject: Subject): Promise<void> {
  const { impurity } = await watchedPlay(subject);
  if (impurity) throw impurity;
}
