import { Failure } from "../../base/errors.ts";

/** Where a visit is going. */
export interface Destination {
  code: string;
  verb: "join" | "watch";
  /** It has been there already, so it must not take the seat from a newer connection. */
  again: boolean;
  /** The id of the game, if any table of it will do. */
  quickGame?: string;
}

/**
 * A table is not, or no longer, at this node. It is no `Failure`, so no screen shows it: it ends the command, which
 * the host then runs again where the table is.
 */
export class TableMoved extends Error {
  /** `destination` is missing for those who were at the table. */
  constructor(readonly code: string, readonly destination?: Destination) {
    super(`Table ${code} is at another node.`);
  }
}

export class TableFull extends Failure {
  constructor(code: string) {
    super(`Table ${code} has no free seat: you can watch it with "ttycade watch ${code}".`);
  }
}
