import { defineGame } from "ttycade/sdk";
import { bots } from "./bots.ts";
import { input } from "./controls.ts";
import { createUi, react } from "./effects.ts";
import { hint } from "./hint.ts";
import { describe, moves } from "./narration.ts";
import { apply, start, status, view } from "./rules.ts";
import type { Types, View } from "./types.ts";
import { draw } from "./view/draw.ts";
import { thumbnail } from "./view/thumbnail.ts";

export default defineGame<Types, View>({
  start,
  apply,
  status,
  view,
  input,
  draw,
  createUi,
  react,
  moves,
  describe,
  thumbnail,
  bots,
  hint,
});
