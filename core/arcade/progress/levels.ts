// How far a player has come through a game's levels. It follows from their runs.
import { Failure } from "../../base/errors.ts";
import { type Listing, storedGameOfListing } from "../../catalog/listing.ts";
import type { Level, Manifest } from "../../engine/game/manifest.ts";
import { costOf } from "../../engine/game/score.ts";
import type { RunSummary } from "../../store/run_summary.ts";
import type { Player } from "../player.ts";
import { compareResults } from "./bests.ts";

export interface LevelProgress {
  level: Level;
  /** The best run that won it, under any revision of the rules. */
  best?: RunSummary;
  /** Whether it was won in par or better. */
  atPar: boolean;
  open: boolean;
}

function progressIn({ levels = [] }: Manifest, bests: readonly RunSummary[]): LevelProgress[] {
  const wins = Map.groupBy(bests.filter(({ result }) => result!.outcome === "won"), ({ level }) => level);
  return levels.map((level, at) => {
    const best = wins.get(level.id)?.sort(compareResults)[0];
    const atPar = best !== undefined && level.par !== undefined &&
      costOf(best.ranking, best.result!.score) <= costOf(best.ranking, level.par);
    return { level, best, atPar, open: best !== undefined || !level.locked || wins.has(levels[at - 1].id) };
  });
}

export async function levelProgress({ runs }: Player, game: Listing): Promise<LevelProgress[]> {
  return game.manifest.levels ? progressIn(game.manifest, await runs.bests(storedGameOfListing(game))) : [];
}

export function nextLevel({ levels = [] }: Manifest, id: string | undefined): Level | undefined {
  return levels.find((_, at) => at > 0 && levels[at - 1].id === id);
}

export function requireOpen(manifest: Manifest, level: Level, bests: readonly RunSummary[]): void {
  const progress = progressIn(manifest, bests);
  const at = progress.findIndex((each) => each.level === level && !each.open);
  if (at < 0) return;
  const first = progress.findLastIndex(({ open }, index) => open && index < at);
  throw new Failure(`${level.name} is locked: win level ${first + 1}, ${progress[first].level.name}, first.`);
}
