import type { Player } from "../../../arcade/player.ts";
import { outcomesOf, type Records } from "../../../arcade/standings.ts";
import type { RunSummary } from "../../../store/run_summary.ts";
import { isLocal } from "../../local_player.ts";

function seatsJson(run: RunSummary, records: Records, more?: (seat: number) => object): object[] {
  const outcomes = outcomesOf(run);
  return (run.seats ?? []).map(({ name, bot }, seat) => ({
    name,
    bot: bot ?? null,
    outcome: outcomes[seat]?.outcome ?? null,
    score: outcomes[seat]?.score ?? null,
    place: outcomes[seat]?.place ?? null,
    record: bot ? [] : records.of(run, seat).map(({ opponent, bot, won, lost, draw }) => (
      { opponent, bot: bot ? opponent : null, wins: won, losses: lost, draws: draw }
    )),
    ...more?.(seat),
  }));
}

/** A run as `--json` shows it. These fields are a public interface. */
export function runJson(
  viewer: Player,
  run: RunSummary,
  records: Records,
  moreOfSeat?: (seat: number) => object,
): object {
  const { id, date, player, ranking, daily, marks, time, moves, result } = run;
  return {
    id,
    game: viewer.arcade.catalog.idOf(run),
    date,
    player,
    table: ranking.table,
    label: ranking.label,
    unit: ranking.unit ?? null,
    revision: run.revision,
    level: run.level ?? null,
    daily: daily ?? null,
    marks,
    finished: result !== undefined,
    outcome: result?.outcome ?? null,
    score: result?.score ?? null,
    stats: result?.stats ?? {},
    time,
    moves,
    seats: seatsJson(run, records, moreOfSeat),
    path: isLocal(viewer)
      ? (viewer.runs.has(id) ? viewer.runs : viewer.runs.deleted).folder.runFile(id)
      : null,
  };
}
