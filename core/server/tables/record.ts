// A table as it is stored, so that it can go on after a restart or at another node.
import type { TableSummary } from "../../arcade/lobby.ts";
import type { Json } from "../../sdk/values.ts";
import type { SeatedAccount, StoredTable, TableRecord } from "../../store/sql/host_store.ts";
import type { TableSetup } from "./setup.ts";

export interface TableState {
  readonly code: string;
  /** The word that finds the game. */
  readonly game: string;
  readonly gameName: string;
  readonly private: boolean;
  readonly setup: TableSetup;
  /** The id of its run, once it has started. */
  run?: string;
}

export type Attendance = Pick<TableSummary, "empty" | "spectators">;
/** As stored, in JSON. */
type Details = Pick<TableState, "gameName" | "private"> & { terms: TableSetup } & Attendance;

const NOBODY: Attendance = { empty: true, spectators: 0 };

export function summaryOf(
  state: TableState,
  people: readonly SeatedAccount[],
  now: Attendance,
): TableSummary {
  const { code, game, gameName, setup, run } = state;
  return {
    code,
    game,
    gameName,
    people: people.map(({ name }) => name),
    free: run === undefined ? setup.size - people.length : 0,
    started: run !== undefined,
    private: state.private,
    solo: false,
    watchable: people.every(({ watchable }) => watchable),
    spectators: now.spectators,
    empty: now.empty,
  };
}

export function toRecord(state: TableState, people: readonly SeatedAccount[], now: Attendance): TableRecord {
  const { code, game, run, gameName, setup } = state;
  const details: Details = { gameName, private: state.private, terms: setup, ...now };
  const inviting = !state.private && !now.empty && summaryOf(state, people, now).free > 0;
  return {
    code,
    game,
    run,
    seats: people.map(({ id }) => id),
    inviting,
    details: details as unknown as Json,
  };
}

export function stateOf({ code, game, run, details }: StoredTable): TableState {
  const { gameName, private: isPrivate, terms: setup } = details as unknown as Details;
  return { code, game, run, gameName, private: isPrivate, setup };
}

export function storedSummary(table: StoredTable): TableSummary {
  return summaryOf(stateOf(table), table.people, table.node ? table.details as unknown as Details : NOBODY);
}

/** Nobody is there, and only those whom a failing node has just cut off could have a reason to come back. */
export function isObsolete({ node, finished, people }: StoredTable): boolean {
  return node === undefined && (finished || people.every(({ guest }) => guest));
}

/** The account to rate in each seat. */
export function ratedAccounts(people: readonly SeatedAccount[]): (string | undefined)[] {
  return people.map(({ id, guest }) => guest ? undefined : id);
}
