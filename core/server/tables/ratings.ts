import { rate, rating } from "openskill";
import type { RatingChange } from "../../arcade/lobby.ts";
import { parseGameId, qualifiedId } from "../../engine/game/game_id.ts";
import type { Recording, Result } from "../../engine/run/log.ts";
import type { HostStore, Skill } from "../../store/sql/host_store.ts";

/** What players see: openskill's cautious estimate, `mu - 3 * sigma`, scaled so that a newcomer has 1000. */
export function ratingOf({ mu, sigma }: Skill = rating()): number {
  return Math.round(1000 + 40 * (mu - 3 * sigma));
}

function placeOf({ seats, winners = [] }: Result, seat: number): number {
  return seats?.[seat].place ?? (winners.includes(seat) ? 1 : 2);
}

/** A stand-in made most of the seat's moves, and its last. */
function wasAbandoned({ entries }: Recording, seat: number): boolean {
  const moves = entries.filter((entry) => entry.seat === seat);
  return moves.at(-1)?.by === "bot" && moves.filter((move) => move.by).length > moves.length / 2;
}

/** The skills of some seats after a finished run. Nobody gains by leaving the game to a bot: they come last. */
export function skillsAfter(
  recording: Recording,
  seats: readonly number[],
  before: readonly (Skill | undefined)[],
): Skill[] {
  const result = recording.entries.at(-1)!.result!;
  const last = recording.header.seats!.length + 2;
  const rank = seats.map((seat) => wasAbandoned(recording, seat) ? last : placeOf(result, seat));
  return rate(before.map((skill) => [rating(skill)]), { rank }).map(([skill]) => skill);
}

/** A plugin's ratings never mix with those of a built-in game of the same id. */
export function ratingKey(game: string, builtin: boolean): string {
  return qualifiedId(parseGameId(game).id, builtin);
}

/**
 * Rates a stored run, once, unless it is unfinished. `accounts` has one for each seat, or nothing
 * for a guest. It takes two accounts. Gives the changes by seat.
 */
export async function rateRun(
  store: HostStore,
  run: string,
  accounts: readonly (string | undefined)[],
): Promise<Map<number, RatingChange>> {
  const seats = [...accounts.keys()].filter((seat) => accounts[seat] !== undefined);
  if (seats.length < 2) return new Map();
  const recording = await store.tableRuns([]).read(run);
  const { game, package: hash } = recording.header;
  const changes = await store.ratings.rate(
    run,
    ratingKey(game, hash === undefined),
    seats.map((seat) => accounts[seat]!),
    (before) => skillsAfter(recording, seats, before),
  );
  return new Map(seats.flatMap((seat) => {
    const change = changes?.get(accounts[seat]!);
    if (!change) return [];
    const abandoned = wasAbandoned(recording, seat);
    return [[seat, { before: ratingOf(change.before), after: ratingOf(change.after), abandoned }]];
  }));
}
