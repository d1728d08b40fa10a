import { defineGame } from "ttycade/sdk";
import { analyze } from "./analyze.ts";
import { bots } from "./bots/mod.ts";
import { input } from "./controls.ts";
import { react } from "./effects.ts";
import { outside } from "./outside.ts";
import { apply, due, moves, start, status, tick, view } from "./rules.ts";
import type { Types, View } from "./types.ts";
import { draw } from "./view/draw.ts";
import { thumbnail } from "./view/thumbnail.ts";

export default defineGame<Types, View>({
  start,
  apply,
  status,
  due,
  tick,
  view,
  input,
  draw,
  react,
  moves,
  thumbnail,
  bots,
  outside,
  analyze,
});
