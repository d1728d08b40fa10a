// How tables are put in words, on screens and in line mode alike.
import type { Lobby, Person, Place, RatingChange, TableSummary, TableView } from "../../arcade/lobby.ts";
import { listOf } from "../../base/suggest.ts";

export function stateText({ started, free, empty, solo }: TableSummary): string {
  if (!started) return free > 0 ? `needs ${free} more` : "starting";
  return empty ? "paused" : solo ? "solo" : "playing";
}

export function waitingText({ free }: TableSummary): string {
  return free > 0 ? `Waiting for ${free} more ${free === 1 ? "person" : "people"}` : "Starting";
}

/** The ways to join a table, each with its label. */
export function invitationRows(lobby: Lobby, code: string): [string, string][] {
  const { ssh, link } = lobby.invitation("join", code);
  return Object.entries({ Terminal: ssh, Browser: link }).flatMap(([label, way]) =>
    way ? [[label, way]] : []
  );
}

export function ratingText({ before, after }: RatingChange): string {
  return `${after} (${after < before ? "" : "+"}${after - before})`;
}

/** Why the ratings may go against the result. */
export function abandonedText(people: readonly Person[]): string | undefined {
  const absent = people.filter(({ rating }) => rating?.abandoned);
  return absent.length > 0 ? `A bot played for ${namesOf(absent)}: rated last.` : undefined;
}

export function unratedText({ problem }: TableView): string {
  return problem ? "Not rated." : "Not rated: that takes two people who are not guests.";
}

export function secondsLeft(deadline: number, now: number): number {
  return Math.max(0, Math.ceil((deadline - now) / 1000));
}

function namesOf(people: readonly Person[]): string {
  return listOf(people.map(({ name }) => name), "and");
}

/** Who wants a rematch, or whom one is waiting for. */
export function rematchText({ table: { people }, seat }: Place): string | undefined {
  const willing = people.filter((person) => person.wantsRematch);
  const gone = people.filter((person) => !person.present);
  if (people[seat!]?.wantsRematch) {
    const undecided = people.filter((person) => person.present && !person.wantsRematch);
    return undecided.length > 0 ? `Waiting for ${namesOf(undecided)}.` : undefined;
  }
  if (willing.length > 0) return `${namesOf(willing)} ${willing.length > 1 ? "want" : "wants"} a rematch.`;
  return leftText(gone.map(({ name }) => name));
}

export function leftText(names: readonly string[]): string | undefined {
  return names.length > 0 ? `${listOf(names, "and")} ${names.length > 1 ? "have" : "has"} left.` : undefined;
}

export function seatKeptText({ table: { summary, problem } }: Place): string {
  const state = problem ? "Your seat is kept, but the last moves are not saved." : "Saved.";
  return `${state} To go on: ttycade join ${summary.code}`;
}
