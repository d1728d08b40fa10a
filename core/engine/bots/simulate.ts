import type { Seat } from "../../sdk/values.ts";
import { wait, type Work } from "../../base/work/work.ts";
import { addMisses } from "./misses.ts";
import { playOut } from "./autoplay.ts";
import { UsageError } from "../../base/errors.ts";
import { createHeader, findBot } from "../run/header.ts";
import type { LoadedGame, Misses, Options } from "../game/machine.ts";
import { seatsOf, seatsOptionName, withSeats } from "../game/seats.ts";
import { type Entry, outcomeFor } from "../run/log.ts";
import { Run } from "../run/run.ts";

export interface Trial {
  options: Options;
  bot: string;
  against?: string;
  /** The seats were not chosen, so `against` may cut them down to a duel. */
  defaultSeats?: boolean;
  games: number;
  maxTicks: number;
  seed: string;
}

export interface TrialReport {
  games: number;
  /** Games that `bot` won. */
  wins: number;
  winRate: number;
  /** Half the width of the 95% Wilson interval around the win rate. */
  margin: number;
  /** Games stopped by the tick limit, or by a bot that would not move. */
  unfinished: number;
  /** That of `bot`, where the game gives each seat its own. */
  meanScore: number;
  meanTicks: number;
  meanMoves: number;
  /** By the bot's name. Only a bot in a file or at a URL can miss. */
  misses: Map<string, Misses>;
}

/** One game among bots. */
export interface UnseenGame {
  options: Options;
  /** In a game with seats, who has them. */
  seats?: Seat[];
  /** In any other, who plays. */
  bot: string;
  seed: string;
  maxTicks: number;
  date?: string;
  log?: (entry: Entry) => void;
}

/** Plays a game with no clock, waiting for each bot. The run that it gives has freed its machine. */
export function* playUnseen(game: LoadedGame, plan: UnseenGame): Work<Run> {
  const { seats, bot, seed, date = "" } = plan;
  const options = seats ? withSeats(game.manifest, plan.options, seats) : plan.options;
  const header = createHeader(game, { options, seed, bot: seats ? undefined : bot, player: bot, date });
  const run = yield* Run.start(game, header);
  run.log = plan.log;
  yield* playOut(run, plan.maxTicks);
  if (plan.log) yield* run.seal();
  run.machine.dispose();
  yield* wait(run.machine.detached?.settled());
  return run;
}

/** The table, with the bot under trial first. */
function seatBots(game: LoadedGame, trial: Trial): Seat[] | undefined {
  const { manifest } = game;
  const seats = seatsOf(manifest, trial.options);
  const seat = (typed: string): Seat => ({ name: findBot(game, typed), bot: findBot(game, typed) });
  if (!seats) {
    if (trial.against === undefined) return undefined;
    throw new UsageError(
      `${manifest.name} has no opponents${
        seatsOptionName(manifest) ? " with these options" : ""
      }: leave out --against.`,
    );
  }
  const place = Math.max(0, seats.findIndex((other) => !other.bot));
  const others = seats.toSpliced(place, 1);
  if (trial.against !== undefined) {
    const spec = manifest.options![seatsOptionName(manifest)!] as { min: number; max: number };
    if (spec.max < 2) throw new UsageError(`${manifest.name} has one seat: leave out --against.`);
    // Games of api 1 have always kept their default number of seats.
    const count = trial.defaultSeats && manifest.api >= 2 ? spec.min : seats.length;
    return [seat(trial.bot), ...Array(Math.max(1, count - 1)).fill(seat(trial.against))];
  }
  return [seat(trial.bot), ...others.map((other) => other.bot ? other : seat(trial.bot))];
}

/** Half the width of the 95% Wilson interval around a rate. */
export function wilsonMargin(rate: number, games: number): number {
  const z = 1.96;
  return z * Math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games)) / (1 + z * z / games);
}

/** Plays games headless, and tells `onGame` the count so far. Seats rotate from one game to the next. */
export function* simulate(
  game: LoadedGame,
  trial: Trial,
  onGame?: (count: number) => void,
): Work<TrialReport> {
  const seats = seatBots(game, trial);
  const totals = { wins: 0, unfinished: 0, score: 0, ticks: 0, moves: 0 };
  const misses = new Map<string, Misses>();
  for (let index = 0; index < trial.games; index++) {
    const place = seats ? index % seats.length : 0;
    const rotated = seats?.map((_, at) => seats[(at - place + seats.length) % seats.length]);
    const { options, bot, maxTicks } = trial;
    const run = yield* playUnseen(game, {
      options,
      seats: rotated,
      bot,
      seed: `${trial.seed}/${index}`,
      maxTicks,
    });
    addMisses(misses, run.machine.detached?.misses ?? []);
    const { outcome } = run.status;
    if (outcome && outcomeFor({ ...run.status, outcome }, seats && place) === "won") totals.wins++;
    if (!outcome) totals.unfinished++;
    totals.score += run.status.seats?.[place].score ?? run.status.score;
    totals.ticks += run.ticks;
    totals.moves += run.moves;
    onGame?.(index + 1);
    yield;
  }
  const { games } = trial;
  return {
    games,
    wins: totals.wins,
    winRate: totals.wins / games,
    margin: wilsonMargin(totals.wins / games, games),
    unfinished: totals.unfinished,
    meanScore: totals.score / games,
    meanTicks: totals.ticks / games,
    meanMoves: totals.moves / games,
    misses,
  };
}
