// Leaderboards. A score has a row only while it counts, and each leaderboard keeps its own totals, so that
// showing a page never reads the rest.
import { dayNumberOf } from "../../../base/time/days.ts";
import { parseGameId } from "../../../engine/game/game_id.ts";
import { costOf } from "../../../engine/game/score.ts";
import {
  compareLeaderboards,
  type Leaderboard,
  type LeaderboardQuery,
  type Page,
  type Rank,
  termsOf,
} from "../../run_store.ts";
import type { RunSummary } from "../../run_summary.ts";
import { hashOf, insert, pageValues, type Reader, type Transaction, type Value } from "../database.ts";
import { namedRuns, type PlayerRow } from "./names.ts";

/** The columns that rank a score. In each, less is better. */
export const RANKING = "not_won, cost, duration, began, run";
const OUTCOMES = ["won", "lost", "draw"] as const;
/** Any visitor can ask for a list, and the others wait while it is read. */
export const MAX_LISTED_RUNS = 5000;
const MAX_LISTED_BOARDS = 500;
/** A rank is found by counting the scores above it, so the count stops here. */
export const MAX_RANK = 10_000;

interface CountedScore {
  leaderboard: string;
  outcome: string;
  began_day: number;
}

async function addToTotals(tx: Transaction, score: CountedScore, count: number): Promise<void> {
  const { leaderboard, outcome, began_day: day } = score;
  await tx.run(
    `UPDATE leaderboards SET won = won + ?, lost = lost + ?, draw = draw + ?,
     day_count = CASE WHEN last_day = ? THEN day_count + ? WHEN last_day < ? THEN 1 ELSE day_count END,
     last_day = CASE WHEN last_day < ? THEN ? ELSE last_day END WHERE id = ?`,
    ...OUTCOMES.map((each) => each === outcome ? count : 0),
    ...[day, count, day, day, day, leaderboard],
  );
}

/** Takes a run's score off its leaderboard. */
export async function unrank(tx: Transaction, run: string): Promise<void> {
  const sql = "DELETE FROM scores WHERE run = ? RETURNING leaderboard, outcome, began_day";
  const score = await tx.first<CountedScore>(sql, run);
  if (score) await addToTotals(tx, score, -1);
}

async function addScore(tx: Transaction, run: RunSummary): Promise<void> {
  const { outcome, score } = run.result!;
  const { id: terms, game, builtin, daily = null, revision, level = null, table, assisted, label } = termsOf(
    run,
  );
  const id = hashOf(terms);
  const board = { id, terms, game, builtin: Number(builtin), daily, revision, level, label };
  await tx.run(...insert(
    "leaderboards",
    { ...board, options: table, assisted: Number(assisted) },
    "ON CONFLICT (id) DO UPDATE SET label = excluded.label",
  ));
  const began = Date.parse(run.date);
  const counted = { leaderboard: id, outcome, began_day: dayNumberOf(began) };
  await tx.run(...insert("scores", {
    run: run.id,
    ...counted,
    not_won: Number(outcome !== "won"),
    cost: costOf(run.ranking, score),
    duration: run.time,
    began,
  }));
  await addToTotals(tx, counted, 1);
}

/** Gives a run a score if it is finished and not deleted, and one of its players is neither a guest nor banned. */
export async function rerank(tx: Transaction, run: string): Promise<void> {
  await unrank(tx, run);
  const ranked = await tx.first<{ summary: string }>(
    `SELECT summary FROM run_players JOIN runs ON runs.id = run JOIN accounts ON accounts.id = account
     WHERE run = ? AND finished = 1 AND deleted IS NULL AND guest = 0 AND banned = 0 LIMIT 1`,
    run,
  );
  if (ranked) await addScore(tx, JSON.parse(ranked.summary));
}

export async function rerankAccount(tx: Transaction, account: string): Promise<void> {
  const sql = "SELECT run FROM run_players WHERE account = ? ORDER BY played";
  for (const { run } of await tx.all<{ run: string }>(sql, account)) await rerank(tx, run);
}

/** The tests on the columns `game` and `builtin` for `ID`, `builtin:ID` or `plugin:ID`. */
export function gameTests(game: string | undefined, isBuiltin: string): [string, ...Value[]][] {
  if (game === undefined) return [];
  const { id, builtin } = parseGameId(game);
  return [[builtin === undefined ? "game = ?" : `game = ? AND ${builtin ? "" : "NOT "}(${isBuiltin})`, id]];
}

interface BoardRow
  extends Record<"won" | "lost" | "draw" | "total" | "assisted" | "builtin" | "revision", number> {
  id: string;
  terms: string;
  game: string;
  daily: string | null;
  level: string | null;
  options: string;
  label: string;
}

async function scoresOn(db: Reader, leaderboard: string, page: Page): Promise<RunSummary[]> {
  const rows = await db.all<PlayerRow>(
    `SELECT run, summary, name, seat, guest, banned
     FROM (SELECT * FROM scores WHERE leaderboard = ? ORDER BY ${RANKING} LIMIT ? OFFSET ?) AS page
     JOIN run_players USING (run) JOIN runs ON runs.id = run JOIN accounts ON accounts.id = account
     ORDER BY ${RANKING.replace(/\w+/g, "page.$&")}`,
    leaderboard,
    ...pageValues(page),
  );
  return namedRuns(rows);
}

/** The most runs that each leaderboard may give. What the small ones do not need is shared among the rest. */
function runsPerBoard(counts: number[]): number {
  let left = MAX_LISTED_RUNS;
  for (const [done, count] of counts.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (counts.length - done));
    if (count > share) return share;
    left -= count;
  }
  return MAX_LISTED_RUNS;
}

/** Of too many leaderboards, those of earlier days are left out first, and then the smallest. */
export async function listLeaderboards(db: Reader, query: LeaderboardQuery): Promise<Leaderboard[]> {
  const [test, ...values] = query.id !== undefined
    ? ["id = ?", hashOf(query.id)]
    : gameTests(query.game, "builtin = 1")[0] ?? ["1 = 1"];
  const rows = await db.all<BoardRow>(
    `SELECT id, terms, game, builtin, daily, revision, level, options, assisted, label, won, lost, draw,
     won + lost + draw AS total FROM leaderboards WHERE ${test} AND won + lost + draw > 0
     ORDER BY coalesce(daily, (SELECT max(daily) FROM leaderboards)) DESC, total DESC, terms LIMIT ?`,
    ...values,
    MAX_LISTED_BOARDS,
  );
  const limit = Math.min(query.limit ?? Infinity, runsPerBoard(rows.map(({ total }) => total)));
  const boards = await Promise.all(rows.map(async (row) => ({
    id: row.terms,
    game: row.game,
    builtin: row.builtin === 1,
    revision: row.revision,
    level: row.level ?? undefined,
    table: row.options,
    label: row.label,
    daily: row.daily ?? undefined,
    assisted: row.assisted === 1,
    count: row.total,
    mixedOutcomes: OUTCOMES.filter((outcome) => row[outcome] > 0).length > 1,
    runs: await scoresOn(db, row.id, { ...query, limit }),
  })));
  // Another process may have emptied one meanwhile.
  const wantsFirst = query.limit !== 0 && !query.offset;
  return boards.filter(({ runs }) => runs.length > 0 || !wantsFirst).sort(compareLeaderboards);
}

export async function rankRun(db: Reader, run: string): Promise<Rank | undefined> {
  const score = await db.first<Record<string, Value>>(
    `SELECT leaderboard, ${RANKING}, won + lost + draw AS total
     FROM scores JOIN leaderboards ON id = leaderboard WHERE run = ?`,
    run,
  );
  if (!score) return undefined;
  const { place } = (await db.first<{ place: number }>(
    `SELECT count(*) AS place FROM (
       SELECT 1 FROM scores WHERE leaderboard = ? AND (${RANKING}) <= (?, ?, ?, ?, ?)
       ORDER BY ${RANKING} LIMIT ${MAX_RANK + 1}
     ) AS above`,
    score.leaderboard,
    ...RANKING.split(", ").map((column) => score[column]),
  ))!;
  const of = score.total as number;
  return place > MAX_RANK ? { rank: MAX_RANK, of, beyond: true } : { rank: place, of };
}
