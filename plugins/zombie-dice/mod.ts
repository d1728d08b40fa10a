import { defineGame } from "ttycade/sdk";
import { analyze } from "./analyze.ts";
import { bots } from "./bots.ts";
import { input } from "./controls.ts";
import { createUi, react } from "./effects.ts";
import { hint } from "./hint.ts";
import { describe, moves } from "./narration.ts";
import { review } from "./review.ts";
import { apply, start, status } from "./rules.ts";
import type { Types } from "./types.ts";
import { draw } from "./view/draw.ts";
import { thumbnail } from "./view/thumbnail.ts";

export default defineGame<Types>({
  start,
  apply,
  status,
  input,
  draw,
  createUi,
  react,
  moves,
  describe,
  thumbnail,
  bots,
  hint,
  review,
  analyze,
});
