// Each person's own line on a leaderboard, and their record against each opponent. Stores rank whole runs,
// so both are worked out here from the summaries.
import { costOf, hasScore, scoreSpecOf } from "../engine/game/score.ts";
import type { Match } from "../engine/match/match.ts";
import type { Mark, Result } from "../engine/run/log.ts";
import { outcomeAgainst, type SeatOutcome, seatOutcomes } from "../engine/run/seat_results.ts";
import { leaderboardKey, type Rank } from "../store/run_store.ts";
import type { RunSummary } from "../store/run_summary.ts";
import type { Player } from "./player.ts";
import { isNewBest } from "./progress/bests.ts";
import { storedGameOf } from "../engine/game/game_id.ts";

/** A line of a leaderboard: one person's part in a run, or a whole run that has no people in seats. */
export interface Placing {
  run: RunSummary;
  seat?: number;
  name: string;
  outcome: Result["outcome"];
  score: number;
}

/** How often a person has finished ahead of an opponent, behind, and level. */
export interface Tally extends Record<Result["outcome"], number> {
  person: string;
  /** A person's name, or a bot's whatever its seat was called. */
  opponent: string;
  bot: boolean;
}

/** How a person stands after a game. */
export interface Standing {
  name: string;
  rank?: Rank;
  /** They beat their own best. */
  newBest?: boolean;
  /** Against those who were in this game. */
  record: Tally[];
}

export function outcomesOf({ seats, result }: RunSummary): SeatOutcome[] {
  return seats && result ? seatOutcomes(seats, result) : [];
}

export function hasSeveralPeople({ seats = [] }: RunSummary): boolean {
  return seats.filter(({ bot }) => !bot).length > 1;
}

/** Whether a run's rank is also its one person's, which can be told without the rest of the leaderboard. */
export function ranksAsItsPerson(run: RunSummary): boolean {
  const [person, other] = outcomesOf(run).filter(({ bot }) => !bot);
  return person !== undefined && !other && person.score === run.result!.score;
}

/** The lines that finished runs of one leaderboard make, in the order in which stores rank runs. */
export function placingsOf(runs: readonly RunSummary[]): Placing[] {
  const placings = runs.flatMap((run): Placing[] => {
    const people = outcomesOf(run).filter(({ bot }) => !bot);
    if (people.length === 0) {
      return [{ run, name: run.player, outcome: run.result!.outcome, score: run.result!.score }];
    }
    return people.filter(({ seat }) => !run.unranked?.includes(seat)).map((
      { seat, name, outcome, score },
    ) => ({ run, seat, name, outcome, score: score! }));
  });
  if (!runs.some((run) => run.seats)) return placings;
  const { ranking } = runs[0];
  return placings.sort((a, b) =>
    Number(b.outcome === "won") - Number(a.outcome === "won") ||
    costOf(ranking, a.score) - costOf(ranking, b.score) ||
    a.run.time - b.run.time || Date.parse(a.run.date) - Date.parse(b.run.date) ||
    Number(a.run.id > b.run.id) - Number(a.run.id < b.run.id)
  );
}

/** The records of people in some runs, game by game. */
export class Records {
  readonly #games = new Map<string, Map<string, Tally>>();

  constructor(runs: readonly RunSummary[]) {
    for (const run of runs) {
      // These go on from another run, which may have been counted already.
      if (run.marks.includes("takeover") || run.marks.includes("undo")) continue;
      const seats = outcomesOf(run);
      for (const own of seats.filter(({ bot }) => !bot)) {
        for (const other of seats) {
          const outcome = other !== own && outcomeAgainst(own, other);
          if (outcome) this.#tally(run, own, other)[outcome]++;
        }
      }
    }
  }

  /** All that is known of the game of a run: by person, and then the opponent met most often first. */
  inGameOf(run: RunSummary): Tally[] {
    return [...this.#talliesFor(run).values()].filter((tally) => gamesIn(tally) > 0)
      .sort((a, b) => a.person.localeCompare(b.person) || gamesIn(b) - gamesIn(a));
  }

  /** The record of the person in a seat against the others in that run. */
  of(run: RunSummary, seat: number): Tally[] {
    const own = run.seats![seat];
    const tallies = run.seats!.filter((other) => other !== own).map((other) => this.#tally(run, own, other));
    return [...new Set(tallies)].filter((tally) => gamesIn(tally) > 0);
  }

  #talliesFor(run: RunSummary): Map<string, Tally> {
    const key = storedGameOf(run);
    if (!this.#games.has(key)) this.#games.set(key, new Map());
    return this.#games.get(key)!;
  }

  #tally(run: RunSummary, own: { name: string }, other: { name: string; bot?: string }): Tally {
    const pair = { person: own.name, opponent: other.bot ?? other.name, bot: other.bot !== undefined };
    const [tallies, key] = [this.#talliesFor(run), JSON.stringify(pair)];
    if (!tallies.has(key)) tallies.set(key, { ...pair, won: 0, lost: 0, draw: 0 });
    return tallies.get(key)!;
  }
}

function gamesIn({ won, lost, draw }: Tally): number {
  return won + lost + draw;
}

/** How the people in some seats stand after a match that has just ended, and why it is ranked apart. */
export async function standingsAfter(
  { runs }: Player,
  match: Match,
  seats: readonly number[],
): Promise<{ standings: Standing[]; marks: Mark[] }> {
  await match.stored();
  const id = match.log?.savedId;
  const [run] = id === undefined ? [] : await runs.list({ id, finished: true });
  if (!run) return { standings: [], marks: [] };
  const spec = scoreSpecOf(match.run.game.manifest, match.run.header.options);
  // A loss with a higher score does not displace a win.
  const newBest = isNewBest(match, run.marks) &&
    (await runs.bests(storedGameOf(run))).some((best) => best.id === id);
  const people = outcomesOf(run).filter(({ seat, bot }) => !bot && seats.includes(seat));
  if (people.length === 0) {
    const watched = run.seats?.some(({ bot }) => !bot);
    const rank = hasScore(spec, run.result!) && !watched ? await runs.rank(run.id) : undefined;
    return { standings: [{ name: run.player, rank, newBest, record: [] }], marks: run.marks };
  }
  const all = await runs.list({ game: run.game, finished: true });
  // On a host, the list is the player's own and the leaderboards are everyone's.
  const [board] = await runs.leaderboards({ id: leaderboardKey(run) });
  // A host gives only the top of a long leaderboard, which tells no rank among several people.
  const isWhole = board && board.runs.length >= board.count;
  const placings = isWhole ? placingsOf(board.runs) : [];
  const runRank = !isWhole && ranksAsItsPerson(run) ? await runs.rank(run.id) : undefined;
  const records = new Records(all);
  const standings = people.map(({ seat, name, outcome }) => {
    const at = placings.findIndex((placing) => placing.run.id === id && placing.seat === seat);
    const rank = at < 0 ? runRank : { rank: at + 1, of: placings.length };
    return {
      name,
      rank: hasScore(spec, { outcome }) ? rank : undefined,
      newBest,
      record: records.of(run, seat),
    };
  });
  return { standings, marks: run.marks };
}
