import { defineGame } from "ttycade/sdk";
import { bots } from "./bots/mod.ts";
import { input } from "./controls.ts";
import { createUi, react } from "./effects.ts";
import { apply, due, moves, start, status, tick } from "./rules.ts";
import type { Types } from "./types.ts";
import { draw } from "./view/draw.ts";
import { thumbnail } from "./view/thumbnail.ts";

export default defineGame<Types>({
  start,
  apply,
  status,
  due,
  tick,
  input,
  draw,
  createUi,
  react,
  moves,
  thumbnail,
  bots,
});
