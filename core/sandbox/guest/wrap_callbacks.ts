import type { Game } from "../../sdk/contract.ts";

type Rule = (call: object) => unknown;

/** A copy of a game whose named callbacks are called through `around`. */
export function wrapCallbacks(
  game: Game,
  names: (keyof Game)[],
  around: (rule: Rule, call: object) => unknown,
): Game {
  const wrapped = names.filter((name) => game[name]).map((name) => {
    const rule = (game[name] as Rule).bind(game);
    return [name, { value: (call: object) => around(rule, call) }];
  });
  return Object.create(game, Object.fromEntries(wrapped));
}
