import { fixedOptions } from "../../engine/game/levels.ts";
import type { Level, Manifest, ScoreSpec } from "../../engine/game/manifest.ts";
import { formatScore, scoreSpecOf } from "../../engine/game/score.ts";

function levelScore(manifest: Manifest, level: Level): ScoreSpec {
  return scoreSpecOf(manifest, fixedOptions(manifest, level.options));
}

/** As "Level 3, The cross". */
export function levelTitle({ levels = [] }: Manifest, level: Level): string {
  return `Level ${levels.indexOf(level) + 1}, ${level.name}`;
}

/** As "par 18". It is empty for a level that has none. */
export function parText(manifest: Manifest, level: Level): string {
  return level.par === undefined ? "" : `par ${formatScore(levelScore(manifest, level), level.par)}`;
}

/** Its description and its figures, as "Clear the arms first. Moves: par 5, your best 6." */
export function levelDescription(manifest: Manifest, level: Level, best?: number): string {
  const score = levelScore(manifest, level);
  const figures = [
    parText(manifest, level),
    best === undefined ? "" : `your best ${formatScore(score, best)}`,
  ]
    .filter(Boolean).join(", ");
  const about = level.description?.replace(/(?<![.!?])$/, ".");
  return [about, figures && `${score.label}: ${figures}.`].filter(Boolean).join(" ");
}

/** "level 3", if the game has a level of that id. */
export function levelNumberText({ levels = [] }: Manifest, id: string | undefined): string | undefined {
  const number = 1 + levels.findIndex((level) => level.id === id);
  return number > 0 ? `level ${number}` : undefined;
}
