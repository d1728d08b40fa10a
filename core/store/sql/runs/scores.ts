// Leaderboards. A score has a row only while it counts, and each leaderboard keeps its own totals, so that
// showing a page never reads the rest.
import { parseGameId } from "../../../engine/game/game_id.ts";
import { outcomeFor } from "../../../engine/run/log.ts";
import {
  compareLeaderboards,
  type Leaderboard,
  leaderboardKey,
  type Page,
  type Rank,
} from "../../run_store.ts";
import { isByPerson, type RunSummary } from "../../run_summary.ts";
import { insert, pageValues, type Reader, type Transaction, type Value } from "../database.ts";

/** The columns that rank a score. In each, less is better. */
const RANKING = "not_won, cost, duration, began, run, seat";
const OUTCOMES = ["won", "lost", "draw"] as const;

async function addToTotals(
  tx: Transaction,
  leaderboard: string,
  outcome: string,
  count: number,
): Promise<void> {
  const sql = "UPDATE leaderboards SET won = won + ?, lost = lost + ?, draw = draw + ? WHERE id = ?";
  await tx.run(sql, ...OUTCOMES.map((each) => each === outcome ? count : 0), leaderboard);
}

/** Takes the scores of a run or an account off the leaderboards. */
export async function unrank(tx: Transaction, column: "run" | "account", id: string): Promise<void> {
  const sql = `DELETE FROM scores WHERE ${column} = ? RETURNING leaderboard, outcome`;
  for (const { leaderboard, outcome } of await tx.all<{ leaderboard: string; outcome: string }>(sql, id)) {
    await addToTotals(tx, leaderboard, outcome, -1);
  }
}

async function addScore(
  tx: Transaction,
  run: RunSummary,
  account: string,
  seat: number | null,
): Promise<void> {
  const { game, ranking, result, daily, marks } = run;
  const id = leaderboardKey(run);
  const board = { id, game, builtin: Number(run.package === undefined), daily: daily ?? null };
  await tx.run(...insert(
    "leaderboards",
    { ...board, options: ranking.table, assisted: Number(marks.length > 0), label: ranking.label },
    "ON CONFLICT (id) DO UPDATE SET label = excluded.label",
  ));
  const outcome = outcomeFor(result!, seat ?? undefined);
  const { score } = result!.seats?.[seat ?? -1] ?? result!;
  await tx.run(...insert("scores", {
    run: run.id,
    seat: seat ?? 0,
    account,
    leaderboard: id,
    outcome,
    not_won: Number(outcome !== "won"),
    cost: ranking.better === "higher" ? -score : score,
    duration: run.time,
    began: Date.parse(run.date),
  }));
  await addToTotals(tx, id, outcome, 1);
}

/** Brings the scores of a run or an account into line with the runs. Guests and banned players have none. */
export async function rerank(tx: Transaction, column: "run" | "account", id: string): Promise<void> {
  await unrank(tx, column, id);
  const rows = await tx.all<{ summary: string; account: string; seat: number | null }>(
    `SELECT summary, account, seat FROM run_players JOIN runs ON runs.id = run JOIN accounts ON accounts.id = account
     WHERE ${column} = ? AND finished = 1 AND guest = 0 AND banned = 0 ORDER BY played`,
    id,
  );
  for (const { summary, account, seat } of rows) await addScore(tx, JSON.parse(summary), account, seat);
}

/** The tests on the columns `game` and `builtin` for `ID`, `builtin:ID` or `plugin:ID`. */
export function gameTests(game: string | undefined, isBuiltin: string): [string, ...Value[]][] {
  if (game === undefined) return [];
  const { id, builtin } = parseGameId(game);
  return [[builtin === undefined ? "game = ?" : `game = ? AND ${builtin ? "" : "NOT "}(${isBuiltin})`, id]];
}

interface BoardRow extends Record<"won" | "lost" | "draw" | "assisted", number> {
  id: string;
  game: string;
  daily: string | null;
  options: string;
  label: string;
}

async function scoresOn(db: Reader, leaderboard: string, page: Page): Promise<RunSummary[]> {
  const rows = await db.all<{ summary: string; name: string; at_table: number; seat: number }>(
    `SELECT summary, name, at_table, seat
     FROM (SELECT * FROM scores WHERE leaderboard = ? ORDER BY ${RANKING} LIMIT ? OFFSET ?) AS page
     JOIN runs ON runs.id = run JOIN accounts ON accounts.id = account ORDER BY ${RANKING}`,
    leaderboard,
    ...pageValues(page),
  );
  return rows.map(({ summary, name, at_table, seat }) => {
    const run: RunSummary = JSON.parse(summary);
    // Not the name in the run, which may be an old one, or any that was typed for a seat.
    if (isByPerson(run)) run.player = name;
    if (at_table) {
      const { score } = run.result!.seats?.[seat] ?? run.result!;
      run.result = { ...run.result, score, outcome: outcomeFor(run.result!, seat) };
    }
    return run;
  });
}

export async function listLeaderboards(db: Reader, query: { game?: string } & Page): Promise<Leaderboard[]> {
  const [test, ...values] = gameTests(query.game, "builtin = 1")[0] ?? ["1 = 1"];
  const rows = await db.all<BoardRow>(
    `SELECT * FROM leaderboards WHERE ${test} AND won + lost + draw > 0`,
    ...values,
  );
  const boards = await Promise.all(rows.map(async (row) => ({
    game: row.game,
    table: row.options,
    label: row.label,
    daily: row.daily ?? undefined,
    assisted: row.assisted === 1,
    count: row.won + row.lost + row.draw,
    mixedOutcomes: OUTCOMES.filter((outcome) => row[outcome] > 0).length > 1,
    runs: await scoresOn(db, row.id, query),
  })));
  return boards.sort(compareLeaderboards);
}

/** Of a table's scores, it is the account's own if it has one. */
export async function rankRun(db: Reader, run: string, account: string): Promise<Rank | undefined> {
  const score = await db.first<Record<string, Value>>(
    `SELECT leaderboard, ${RANKING}, won + lost + draw AS total FROM scores JOIN leaderboards ON id = leaderboard
     WHERE run = ? AND (account = ? OR NOT EXISTS (SELECT 1 FROM run_players WHERE run = ? AND account = ?))
     ORDER BY ${RANKING} LIMIT 1`,
    ...[run, account, run, account],
  );
  if (!score) return undefined;
  const { place } = (await db.first<{ place: number }>(
    `SELECT count(*) AS place FROM scores WHERE leaderboard = ? AND (${RANKING}) <= (?, ?, ?, ?, ?, ?)`,
    score.leaderboard,
    ...RANKING.split(", ").map((column) => score[column]),
  ))!;
  return { rank: place, of: score.total as number };
}
