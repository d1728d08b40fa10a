import type { Seat } from "../../sdk/values.ts";
import type { Work } from "../../base/work/work.ts";
import { playOut } from "./autoplay.ts";
import { UsageError } from "../../base/errors.ts";
import { createHeader, findBot } from "../run/header.ts";
import type { LoadedGame, Options } from "../game/machine.ts";
import { seatsOf, seatsOptionName, withSeats } from "../game/seats.ts";
import { outcomeFor } from "../run/log.ts";
import { Run } from "../run/run.ts";

export interface Trial {
  options: Options;
  bot: string;
  against?: string;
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
  meanScore: number;
  meanTicks: number;
  meanMoves: number;
}

/** The table, with the bot under trial first. */
function seatBots(game: LoadedGame, trial: Trial): Seat[] | undefined {
  const { manifest } = game;
  const seats = seatsOf(manifest, trial.options);
  const seat = (typed: string): Seat => ({ name: findBot(game, typed), bot: findBot(game, typed) });
  if (!seats) {
    if (trial.against === undefined) return undefined;
    throw new UsageError(`${manifest.name} has no opponents: leave out --against.`);
  }
  const place = Math.max(0, seats.findIndex((other) => !other.bot));
  const others = seats.toSpliced(place, 1);
  if (trial.against !== undefined) {
    const spec = manifest.options![seatsOptionName(manifest)!] as { max: number };
    if (spec.max < 2) throw new UsageError(`${manifest.name} has one seat: leave out --against.`);
    return [seat(trial.bot), ...(others.length > 0 ? others : seats).map(() => seat(trial.against!))];
  }
  return [seat(trial.bot), ...others.map((other) => other.bot ? other : seat(trial.bot))];
}

function wilsonMargin(rate: number, games: number): number {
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
  for (let index = 0; index < trial.games; index++) {
    const place = seats ? index % seats.length : 0;
    const rotated = seats?.map((_, at) => seats[(at - place + seats.length) % seats.length]);
    const run = yield* Run.start(
      game,
      createHeader(game, {
        options: rotated ? withSeats(game.manifest, trial.options, rotated) : trial.options,
        seed: `${trial.seed}/${index}`,
        bot: seats ? undefined : trial.bot,
        player: trial.bot,
        date: "",
      }),
    );
    yield* playOut(run, trial.maxTicks);
    const { outcome } = run.status;
    if (outcome && outcomeFor({ ...run.status, outcome }, seats && place) === "won") totals.wins++;
    if (!outcome) totals.unfinished++;
    totals.score += run.status.seats?.[place].score ?? run.status.score;
    totals.ticks += run.ticks;
    totals.moves += run.moves;
    run.machine.dispose();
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
  };
}
