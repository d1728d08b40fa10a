import { GameFault, messageOf } from "../../base/errors.ts";

/** The sandbox stops a game from outside, where no `catch` runs, and reads here which callback it was in. */
export const running: { callback?: string } = {};

/** Runs a game's code, so that whatever it throws ends that game alone. */
export function guard<Result>(callback: string, call: () => Result): Result {
  running.callback = callback;
  try {
    const result = call();
    running.callback = undefined;
    return result;
  } catch (cause) {
    throw cause instanceof GameFault
      ? cause
      : new GameFault(`${callback} threw: ${messageOf(cause)}`, { cause });
  }
}
