import { finish } from "../../../core/base/work/work.ts";
import { analyze } from "../../../plugins/arena/analyze.ts";
import { loadBuiltin } from "../../support/builtin.ts";

export const { play } = await loadBuiltin("arena");

/** Cells from text such as "3,4 3,5". */
export const cells = (text) =>
  text.split(" ").filter(Boolean).map((pair) => pair.split(",").map(Number)).map(([x, y]) => ({ x, y }));

/** What `analyze --json` gives for a value, or the reason why it is refused. */
export function analyzed(value) {
  const answer = finish(analyze({ text: typeof value === "string" ? value : JSON.stringify(value) }));
  return answer.reason ?? answer.map(({ data }) => data);
}

/**
 * A game in mid-round on 11×11, one step of 150 ms before its next. Each snake is `[body, heading, more fields]`,
 * and people sit in the seats unless the options say otherwise.
 */
export function arrange(snakes, { table = {}, options = {}, ...setup } = {}) {
  const players = ["Ada", "Bob", "Cy", "Di"].slice(0, snakes.length).join();
  const tester = play({ ...setup, options: { players, size: "11x11", ...options } });
  const { state } = tester;
  Object.assign(state.table, { step: 5, due: 150, food: cells("0,10"), ...table });
  snakes.forEach(([body, heading, more], seat) =>
    Object.assign(state.table.snakes[seat], { body: cells(body), heading, ...more })
  );
  state.orders = snakes.map(() => ({ turns: [], go: null }));
  return tester.setState(state);
}
