// Fills a host's database with copies of a few real runs, since playing as many would take too long.
import { DAY, dayOf } from "../../core/base/time/days.ts";
import { ending, header, moves, unexpected } from "../core/store/support.ts";

export const GAMES = ["snake", "polarity", "peg-solitaire", "mines"];
const [DAYS, ACCOUNTS] = [10, 1000];

async function original(store, account, changes) {
  const writer = store.runsOf(account).create(header(changes), unexpected, [...moves(1), ending(0)]);
  await writer.close();
  return writer.id;
}

/** `own` of the copies are the account's. With `spread` they were played on several days, of which today is one. */
async function copy(tx, id, { count, own, spread }) {
  const numbers =
    `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})`;
  const [copyId, points, age] = [`'${id}-' || n`, "(n % 9973 * 7919 % 9973)", spread ? `(n % ${DAYS})` : "0"];
  const statements = [
    `INSERT INTO runs (id, game, daily, at_table, finished, by_person, summary, bytes)
     SELECT ${copyId}, game, daily, 0, 1, 1, replace(replace(summary, id, ${copyId}), '"score":0', '"score":' || ${points}), 0
     FROM runs, numbers WHERE id = ?`,
    `INSERT INTO run_players (run, account, played, day, settled, best_key, not_won, cost, duration)
     SELECT ${copyId}, CASE WHEN n <= ${own} THEN account ELSE 'other' || (1 + n % ${ACCOUNTS}) END, -n, day, 1, best_key,
     not_won, -${points}, duration FROM run_players, numbers WHERE run = ?`,
    `INSERT INTO scores (run, leaderboard, outcome, not_won, cost, duration, began, began_day)
     SELECT ${copyId}, leaderboard, outcome, not_won, -${points}, duration, began - ${age} * ${DAY}, began_day - ${age}
     FROM scores, numbers WHERE run = ?`,
  ];
  for (const sql of statements) await tx.run(`${numbers} ${sql}`, id);
  await tx.run(
    `UPDATE leaderboards SET lost = lost + ?, day_count = day_count + ?
     WHERE id = (SELECT leaderboard FROM scores WHERE run = ?)`,
    ...[count, spread ? Math.floor(count / DAYS) : count, id],
  );
}

/**
 * Adds about `total` finished runs of a thousand accounts, on two leaderboards for each game: nine in ten on its
 * usual one, and the rest on today's daily. `own` are the account's. Gives a run that is near the last on its leaderboard.
 */
export async function addRuns(store, account, total, own) {
  const now = Date.now();
  await store.db.run(
    `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${ACCOUNTS})
     INSERT INTO accounts (id, name, spelling_key, shape_key, guest, created, seen)
     SELECT 'other' || n, 'other' || n, 'other' || n, 'other' || n, 0, 0, 0 FROM numbers`,
  );
  const each = total / GAMES.length;
  let last;
  for (const game of GAMES) {
    const date = new Date(now).toISOString();
    const daily = await original(store, account, { game, date, daily: dayOf(now) });
    last = await original(store, account, { game, date });
    await store.db.concurrent(async (tx) => {
      await copy(tx, daily, { count: Math.round(0.1 * each) - 1, own: 0 });
      await copy(tx, last, { count: Math.round(0.9 * each) - 1, own: own / GAMES.length, spread: true });
    });
  }
  return last;
}
