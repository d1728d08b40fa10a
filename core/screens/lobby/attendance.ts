import type { Place } from "../../arcade/lobby.ts";
import { SandboxEnded } from "../../sandbox/host/sandbox_ended.ts";
import type { Scene } from "../../terminal/scene.ts";

/** What each of a table's screens is given. */
export interface Attendance {
  readonly place: Place;
  /** Moves to another screen if the table has moved on. */
  follow(): void;
  onClose(): void;
}

export function tableScene({ table: { summary }, seat }: Place): Scene {
  return {
    title: summary.gameName,
    table: summary.code,
    command: [seat === undefined ? "watch" : "join", summary.code],
  };
}

/** A table outlives its game's sandbox, but not a fault of the game itself. */
export function tableOutlives(error: unknown): boolean {
  return error instanceof SandboxEnded;
}
