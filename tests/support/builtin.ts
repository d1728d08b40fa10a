import { builtinGame } from "../../core/catalog/builtins.ts";
import { Tester } from "../../core/engine/match/tester.ts";

/** Loads a built-in game, and gives a function that starts it under a `Tester`. */
export async function loadBuiltin(id) {
  const game = await builtinGame(id).load();
  return { game, play: (setup = {}) => new Tester(game, setup) };
}
