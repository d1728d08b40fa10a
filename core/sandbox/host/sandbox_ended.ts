import { GameFault } from "../../base/errors.ts";

/**
 * The sandbox has gone, never started or ran out of time, as opposed to a game that threw. On a host all matches
 * of a game share one sandbox, so any of them may be the cause, or none.
 */
export class SandboxEnded extends GameFault {}
