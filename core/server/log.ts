/** The fields of each event in a host's log. Operators' scripts read them, so they may only be added to. */
interface LogEvents {
  connected: { player: string; address: string; command?: string };
  /** Another node has brought a player to a table at this one. */
  relayed: { player: string; address: string; command?: string; table: string };
  disconnected: { player: string; address: string; exitCode: number; seconds: number; reason?: string };
  refused: { address: string; reason: string };
  /** Something that the operator can fix, or should know of. */
  problem: { message: string; game?: string; table?: string };
  /** A fault of ttycade itself. */
  crash: { error: string; address?: string; game?: string; table?: string };
  lease_acquired: { node: string; hostname: string; port: number };
  lease_regained: { node: string; lapsed: boolean };
  stopping: { signal: string };
}

/** Records something that happened at a host. Whoever writes it down keeps the fields from acting as syntax. */
export type Log = <Event extends keyof LogEvents>(event: Event, fields: LogEvents[Event]) => void;

export function describeCrash(error: unknown): string {
  return error instanceof Error ? error.stack ?? error.message : String(error);
}
