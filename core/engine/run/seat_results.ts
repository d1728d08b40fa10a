// How a finished game went for each of its seats.
import type { Seat } from "../../sdk/values.ts";
import { outcomeFor, type Result } from "./log.ts";

export interface SeatOutcome extends Seat {
  seat: number;
  outcome: Result["outcome"];
  /** Where the game gives no score for each seat, people share the run's, and bots have none. */
  score?: number;
  /** Where the game gives no places, only its winners have one. */
  place?: number;
}

const FOR_OPPONENT = { won: "lost", lost: "won", draw: "draw" } as const;

export function seatOutcomes(seats: readonly Seat[], result: Result): SeatOutcome[] {
  const hasPeople = seats.some(({ bot }) => !bot);
  return seats.map(({ name, bot }, seat) => {
    const outcome = outcomeFor(result, seat);
    // Without winners, the outcome is that of the people.
    const opposes = bot && hasPeople && !result.winners;
    return {
      seat,
      name,
      bot,
      outcome: opposes ? FOR_OPPONENT[outcome] : outcome,
      score: result.seats?.[seat]?.score ?? (bot ? undefined : result.score),
      place: result.seats?.[seat]?.place ?? (result.winners?.includes(seat) ? 1 : undefined),
    };
  });
}

/** How one seat did against another, if the result tells. */
export function outcomeAgainst(own: SeatOutcome, other: SeatOutcome): Result["outcome"] | undefined {
  if (own.place !== undefined && other.place !== undefined) {
    return own.place === other.place ? "draw" : own.place < other.place ? "won" : "lost";
  }
  return own.outcome !== other.outcome || own.outcome === "draw" ? own.outcome : undefined;
}
