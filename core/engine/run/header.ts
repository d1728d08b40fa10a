import type { Seat } from "../../sdk/values.ts";
import { UsageError } from "../../base/errors.ts";
import type { Mark, Ranking, Rival, RunHeader, SavedData } from "./log.ts";
import { scoreSpecOf } from "../game/score.ts";
import { withoutCredentials } from "../game/bot_address.ts";
import { parseGameId } from "../game/game_id.ts";
import type { LoadedGame, Options } from "../game/machine.ts";
import { type Manifest, RANDOM_BOT } from "../game/manifest.ts";
import type { Run } from "./run.ts";
import { numberNamesakes, seatsOf, withSeats } from "../game/seats.ts";
import { valueText } from "../game/stored_options.ts";
import { advise } from "../../base/suggest.ts";

/** What a new run is made from. */
export interface RunPlan {
  options: Options;
  seed: string;
  player: string;
  /** When it begins, in ISO 8601. */
  date: string;
  /** The player picked the seed, and so may know the game. */
  seedChosen?: boolean;
  /** The UTC date, for the daily game. */
  daily?: string;
  /** A bot to put in the player's seat. */
  bot?: string;
  /** The id of a level. */
  level?: string;
  saved?: SavedData;
  /** An earlier revision of the rules to follow. */
  revision?: number;
  rival?: Rival;
}

export const MAX_SEED_LENGTH = 100;

/** Whether a seed that a person typed, or that came in a code, may be played. */
export function isSeed(text: string): boolean {
  return text.length <= MAX_SEED_LENGTH && /^\P{C}+$/u.test(text);
}

/** The seed that everyone gets on a UTC date such as "2030-01-31". A host adds a secret of 32 hex digits. */
export function dailySeed(day: string, secret?: string): string {
  return secret ? `daily-${day}-${secret}` : `daily-${day}`;
}

export function isDailySeed(seed: string, day: string): boolean {
  return seed === dailySeed(day, /-([0-9a-f]{32})$/.exec(seed)?.[1]);
}

export function rankingOf(manifest: Manifest, options: Options): Ranking {
  const parts = Object.entries(manifest.options ?? {})
    .filter(([name, spec]) => spec.separatesScores !== false && options[name] !== undefined)
    .map(([name, spec]) => `${name} ${valueText(spec, options[name])}`);
  const { label, better, unit, winsOnly = false } = scoreSpecOf(manifest, options);
  // It needs format 2, so it is left out where it goes without saying.
  const saysWinsOnly = manifest.api >= 2 && (winsOnly || manifest.score.winsOnly);
  return { table: parts.join(", "), label, better, ...unit && { unit }, ...saysWinsOnly && { winsOnly } };
}

export function botNames({ features }: LoadedGame): string[] {
  return [...new Set([...features.bots, ...features.moves ? [RANDOM_BOT] : []])];
}

/** The name of one of a game's bots, typed in any case. */
export function findBot(game: LoadedGame, typed: string): string {
  if (game.outsideBots?.includes(typed)) return typed;
  const names = botNames(game);
  if (names.includes(typed.toLowerCase())) return typed.toLowerCase();
  const choice = names.length > 0 ? advise(typed, names) : "it has none.";
  const advice = /^[\w.-]+:\d+\/?$/.test(typed) ? `did you mean http://${typed}?` : choice;
  throw new UsageError(`${game.manifest.name} has no bot "${withoutCredentials(typed)}": ${advice}`);
}

/** People at one table share its score. */
function playersName(seats: readonly Seat[]): string {
  return seats.filter((seat) => !seat.bot).map((seat) => seat.name).join(" & ") || seats[0].name;
}

/** Only a game that is told who moved needs its seats recorded. */
function recordedSeats(manifest: Manifest, options: Options): Seat[] | undefined {
  return manifest.api >= 2 ? seatsOf(manifest, options) : undefined;
}

/** The header in the oldest format that can hold it, so that as many versions as possible can read it. */
export function withFormat(header: RunHeader): RunHeader {
  const { seats, level, saved, rival, ranking, marks } = header;
  const isNewRanking = ranking.unit || ranking.winsOnly !== undefined;
  const needsFormat2 = seats || level || saved || rival || isNewRanking || marks?.includes("practice");
  return { ...header, ttycade: needsFormat2 ? 2 : 1 };
}

export function createHeader(game: LoadedGame, plan: RunPlan): RunHeader {
  const { manifest } = game;
  const bot = plan.bot === undefined ? undefined : findBot(game, plan.bot);
  let { options } = plan;
  const seats = seatsOf(manifest, options);
  for (const seat of seats ?? []) if (seat.bot) findBot(game, seat.bot);
  if (seats && bot) {
    const place = Math.max(0, seats.findIndex((seat) => !seat.bot));
    options = withSeats(manifest, options, seats.with(place, { name: bot, bot }));
  }
  const marks: Mark[] = [];
  if (plan.seedChosen) marks.push("seed");
  if (bot || seats?.every((seat) => seat.bot)) marks.push("bot");
  return withFormat({
    ttycade: 1,
    game: parseGameId(manifest.id).id,
    revision: plan.revision ?? manifest.revision,
    package: game.package,
    options,
    seed: plan.seed,
    date: plan.date,
    player: bot ?? (seats ? playersName(seats) : plan.player),
    ranking: rankingOf(manifest, options),
    bot,
    daily: plan.daily,
    marks: marks.length > 0 ? marks : undefined,
    seats: recordedSeats(manifest, options),
    level: plan.level,
    saved: plan.saved,
    rival: plan.rival,
  });
}

/** The header of a new game on the same terms. A chosen seed stays, and so does today's daily one. */
export function rematchHeader(
  manifest: Manifest,
  header: RunHeader,
  date: string,
  newSeed: string,
): RunHeader {
  const daily = header.daily === date.slice(0, 10) ? header.daily : undefined;
  const seed = daily || header.marks?.includes("seed") ? header.seed : newSeed;
  // A person who took over from a bot plays the next game from its start.
  const marks = header.marks?.filter((mark) =>
    mark === "seed" || (mark === "bot" && !header.marks!.includes("takeover"))
  );
  const options = header.seats ? withSeats(manifest, header.options, header.seats) : header.options;
  const ranking = header.seats ? rankingOf(manifest, options) : header.ranking;
  return withFormat({
    ...header,
    options,
    ranking,
    date,
    daily,
    seed,
    // Saved data is part of the game that a chosen seed gives.
    saved: marks?.includes("seed") ? header.saved : undefined,
    rival: seed === header.seed ? header.rival : undefined,
    marks: marks?.length ? marks : undefined,
    seats: recordedSeats(manifest, options),
  });
}

/** The header of a run that goes on from another with a person in the player's seat, or in a bot's `seat`. */
export function takeOverHeader(run: Run, player: string, date: string, seat?: number): RunHeader {
  const marks = [...new Set([...run.header.marks ?? [], "takeover" as const])];
  const header = { ...run.header, date, player, bot: undefined, rival: undefined, marks };
  if (seat === undefined || !run.hasSeats) return header;
  const seats = numberNamesakes(run.seats.with(seat, { name: player }));
  return withFormat({ ...header, seats, player: playersName(seats) });
}
