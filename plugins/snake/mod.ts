import { defineGame, isDirection } from "ttycade/sdk";
import { perfect } from "./perfect/mod.ts";
import { apply, due, moves, type Rules, start, status, tick } from "./rules.ts";
import { draw } from "./view.ts";

export default defineGame<Rules>({
  start,
  apply,
  due,
  tick,
  status,
  moves,
  input({ input }) {
    if (input.type === "action") return isDirection(input.action) ? input.action : "start";
  },
  draw,
  bots: { perfect },
});
