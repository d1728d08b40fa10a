import { loadBuiltin } from "../../support/builtin.ts";

export const { game, play } = await loadBuiltin("liars-dice");
const NAMES = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo"];

/** A game among people who hold these hands, each written as its digits. */
export function dealt(hands, { options, ...setup } = {}) {
  const tester = play({ ...setup, options: { players: NAMES.slice(0, hands.length).join(), ...options } });
  const { state } = tester;
  state.hands = hands.map((hand) => [...hand].map(Number));
  state.table.players.forEach((player, seat) => player.dice = hands[seat].length);
  return tester.setState(state);
}

export function bid(count, face) {
  return { count, face };
}
