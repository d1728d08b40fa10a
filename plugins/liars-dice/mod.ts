import { defineGame } from "ttycade/sdk";
import { bots } from "./bots/mod.ts";
import { input } from "./controls.ts";
import { react } from "./effects.ts";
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
  react,
  moves,
  describe,
  thumbnail,
  bots,
  hint,
});
