// What leaderboards are called.
import { type Leaderboard, manifestOf, type RunSummary } from "../../arcade/leaderboards.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { fixedOptions, levelById } from "../../engine/game/levels.ts";
import { rankingOf } from "../../engine/run/header.ts";
import { tableText } from "../seat_wording.ts";

function levelName(catalog: Catalog, run: RunSummary): string | undefined {
  const manifest = manifestOf(catalog, run);
  return (manifest && levelById(manifest, run.level)?.name) ?? run.level;
}

/** What a run was a game of: the daily, a level, or all of its options. */
function termsText(catalog: Catalog, run: RunSummary): string {
  if (run.daily) return `daily ${run.daily}`;
  return run.level
    ? `level ${levelName(catalog, run)}`
    : tableText(manifestOf(catalog, run), run.ranking.table, run.seats) || "standard";
}

/** The same in few words: only the options that are not the game's defaults. */
export function modeText(catalog: Catalog, run: RunSummary): string {
  if (run.daily || run.level) return run.daily ? termsText(catalog, run) : levelName(catalog, run)!;
  const manifest = manifestOf(catalog, run);
  const standard = manifest ? rankingOf(manifest, fixedOptions(manifest)).table.split(", ") : [];
  const unusual = run.ranking.table.split(", ").filter((part) => !standard.includes(part));
  return tableText(manifest, unusual.join(", "), run.seats).replace(/ yes(?=,|$)/g, "") || "standard";
}

export function isOfEarlierRules(catalog: Catalog, { builtin, revision, runs: [run] }: Leaderboard): boolean {
  return !builtin && revision !== (manifestOf(catalog, run)?.revision ?? 1);
}

/** What the runs of a leaderboard have in common. */
export function boardTitle(catalog: Catalog, board: Leaderboard): string {
  return [
    termsText(catalog, board.runs[0]),
    isOfEarlierRules(catalog, board) && `revision ${board.revision}`,
    board.assisted && "marked runs",
  ].filter(Boolean).join("; ");
}
