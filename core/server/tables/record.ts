// A table as it is stored, so that it can go on after a restart.
import type { Json } from "../../sdk/values.ts";
import type { TableRecord } from "../../store/sql/host_store.ts";
import type { Visitor } from "./room.ts";
import type { Terms } from "./terms.ts";

export interface TableState {
  readonly code: string;
  /** The word that finds the game. */
  readonly game: string;
  readonly gameName: string;
  readonly private: boolean;
  readonly terms: Terms;
  /** The id of its run, once it has started. */
  run?: string;
  /** When someone was last there, in milliseconds since 1970. */
  usedAt: number;
}

type Details = Pick<TableState, "gameName" | "usedAt"> & Omit<Terms, "options"> & {
  people: Omit<Visitor, "id">[];
};

export function toRecord(
  { terms: { options, ...terms }, gameName, usedAt, ...state }: TableState,
  visitors: Visitor[],
): TableRecord {
  const people = visitors.map(({ name, guest, watchable }) => ({ name, guest, watchable }));
  const details: Details = { ...terms, gameName, usedAt, people };
  return { ...state, options, seats: visitors.map(({ id }) => id), details: details as unknown as Json };
}

export function fromRecord(
  { options, seats, details, ...state }: TableRecord,
): { state: TableState; visitors: Visitor[] } {
  const { gameName, usedAt, people, ...terms } = details as unknown as Details;
  return {
    state: { ...state, gameName, usedAt, terms: { ...terms, options } },
    visitors: people.map((person, seat) => ({ ...person, id: seats[seat]! })),
  };
}

/** The account to rate in each seat. */
export function ratedAccounts(visitors: readonly Visitor[]): (string | undefined)[] {
  return visitors.map(({ id, guest }) => guest ? undefined : id);
}
