import { Failure, UsageError } from "../../../base/errors.ts";
import { sizeText } from "../../../base/size_text.ts";
import { charactersOf, isNameTooLong, MAX_NAME_LENGTH, normalizeName } from "../../../base/names.ts";
import { secretText } from "../../../base/random_text.ts";
import { DAY } from "../../../base/time/days.ts";
import { RANDOM_BOT } from "../../../engine/game/manifest.ts";
import {
  changesSoFar,
  countChange,
  type Database,
  insert,
  placeholders,
  type Transaction,
} from "../database.ts";
import { removeRunsOf } from "../runs/removal.ts";
import { rerankAccount } from "../runs/scores.ts";
import { nameKeys, passesForBot } from "./name_keys.ts";

export interface Account {
  /** It never changes, and is no secret. */
  readonly id: string;
  readonly name: string;
  /** Has no key or cookie, is on no leaderboard, and is removed by `sweep`. */
  readonly guest: boolean;
  readonly banned: boolean;
  /** In milliseconds since 1970, like `seen`. */
  readonly created: number;
  readonly seen: number;
  readonly storedBytes: number;
  /** Whether others may watch its games. */
  readonly watchable: boolean;
}

export interface AccountRules {
  /** The time, in milliseconds since 1970. */
  now(): number;
  /** The names that no player may pass for. */
  botNames(): readonly string[];
  /** The bytes of runs that one account may store; 0 for no limit. */
  maxStoredBytes: number;
}

const GUEST_LIFE = DAY;
const COLUMNS = "id, name, guest, banned, created, seen, stored_bytes, watchable";
const IDS_PER_QUERY = 100;

type Row =
  & Omit<Account, "guest" | "banned" | "storedBytes" | "watchable">
  & Record<"guest" | "banned" | "stored_bytes" | "watchable", number>;

function accountOf({ guest, banned, stored_bytes, watchable, ...row }: Row): Account {
  return {
    ...row,
    guest: guest === 1,
    banned: banned === 1,
    storedBytes: stored_bytes,
    watchable: watchable === 1,
  };
}

export function storageFull(limit: number): string {
  return `your account has reached this arcade's limit of ${
    sizeText(limit)
  } of runs; ask the operator for room.`;
}

export async function removeAccount(tx: Transaction, id: string): Promise<void> {
  await removeRunsOf(tx, id);
  await tx.run("DELETE FROM accounts WHERE id = ?", id);
  await countChange(tx, "accounts");
}

export class Accounts {
  readonly #db: Database;
  readonly #rules: AccountRules;

  constructor(db: Database, rules: AccountRules) {
    this.#db = db;
    this.#rules = rules;
  }

  async get(id: string): Promise<Account | undefined> {
    const row = await this.#db.first<Row>(`SELECT ${COLUMNS} FROM accounts WHERE id = ?`, id);
    return row && accountOf(row);
  }

  /** Those of some accounts that exist, by id. */
  async getAll(ids: readonly string[]): Promise<Map<string, Account>> {
    const sql = `SELECT ${COLUMNS} FROM accounts WHERE id IN (${placeholders(IDS_PER_QUERY)})`;
    const found = new Map<string, Account>();
    for (let from = 0; from < ids.length; from += IDS_PER_QUERY) {
      const some = Array.from({ length: IDS_PER_QUERY }, (_, at) => ids[from + at] ?? null);
      for (const row of await this.#db.all<Row>(sql, ...some)) found.set(row.id, accountOf(row));
    }
    return found;
  }

  /** The account with this name, in any case. */
  async named(name: string): Promise<Account | undefined> {
    const sql = `SELECT ${COLUMNS} FROM accounts WHERE spelling_key = ?`;
    const row = await this.#db.first<Row>(sql, nameKeys(name).spelling);
    return row && accountOf(row);
  }

  /** The account seen last comes first. */
  async list(): Promise<(Account & { runs: number })[]> {
    const rows = await this.#db.all<Row & { runs: number }>(
      `SELECT ${COLUMNS}, (SELECT count(*) FROM run_players WHERE account = accounts.id) AS runs
       FROM accounts ORDER BY seen DESC, id`,
    );
    return rows.map((row) => ({ ...accountOf(row), runs: row.runs }));
  }

  /** Adds an account with the name that is wished for, or else the nearest that is free. Gives its id. */
  async add(tx: Transaction, wished: string, guest: boolean): Promise<string> {
    const [id, now] = [secretText(16), this.#rules.now()];
    let stem = charactersOf(normalizeName(wished.slice(0, 400))).slice(0, MAX_NAME_LENGTH);
    if (this.#nameProblem(stem.join(""))) stem = [..."Player"];
    for (let tries = 1;; tries++) {
      // Counting on would take ever longer for a name such as "root".
      const number = tries < 10 ? tries : Math.floor(Math.random() * 10 ** Math.min(tries - 7, 9));
      const ending = tries === 1 ? "" : String(number);
      const name = stem.slice(0, MAX_NAME_LENGTH - ending.length).join("").trim() + ending;
      if (this.#nameProblem(name)) {
        stem = [..."Player"];
        continue;
      }
      const { spelling, shape } = nameKeys(name);
      const row = { id, name, spelling_key: spelling, shape_key: shape, created: now, seen: now };
      if (await tx.run(...insert("accounts", { ...row, guest: Number(guest) }, "ON CONFLICT DO NOTHING"))) {
        return id;
      }
    }
  }

  /** A guest does not pick a name, so that passers-by cannot use up those that players want. */
  async addGuest(): Promise<Account> {
    return (await this.get(await this.#db.transaction((tx) => this.add(tx, "Guest", true))))!;
  }

  /** Rejects with a `UsageError` if the name is unfit or taken. */
  async rename(id: string, typed: string): Promise<void> {
    const name = normalizeName(typed);
    const problem = this.#nameProblem(name);
    if (problem) throw new UsageError(problem);
    const { spelling, shape } = nameKeys(name);
    await this.#db.transaction(async (tx) => {
      const rival = await tx.first<{ name: string }>(
        "SELECT name FROM accounts WHERE (spelling_key = ? OR shape_key = ?) AND id <> ?",
        ...[spelling, shape, id],
      );
      if (rival) {
        const clash = rival.name === name ? "is taken" : `is too like that of the player "${rival.name}"`;
        throw new UsageError(`The name "${name}" ${clash}: choose another.`);
      }
      const sql = "UPDATE accounts SET name = ?, spelling_key = ?, shape_key = ? WHERE id = ?";
      await tx.run(sql, name, spelling, shape, id);
      await countChange(tx, "accounts");
    });
  }

  /** A ban takes the account's scores off the leaderboards, and lifting it puts them back. */
  setBanned(id: string, banned: boolean): Promise<void> {
    return this.#db.transaction(async (tx) => {
      await tx.run("UPDATE accounts SET banned = ? WHERE id = ?", Number(banned), id);
      await rerankAccount(tx, id);
      await countChange(tx, "accounts");
    });
  }

  setWatchable(id: string, watchable: boolean): Promise<void> {
    return this.#db.transaction(async (tx) => {
      await tx.run("UPDATE accounts SET watchable = ? WHERE id = ?", Number(watchable), id);
      await countChange(tx, "accounts");
    });
  }

  /** Removes an account and all that it has. A table's run stays for the others who played it. */
  remove(id: string): Promise<void> {
    return this.#db.transaction((tx) => removeAccount(tx, id));
  }

  /** Removes lapsed link codes, and the guests whom no node has seen for a day. `connected` are this node's. */
  async sweep(connected: ReadonlySet<string> = new Set()): Promise<void> {
    const now = this.#rules.now();
    await this.#db.run("DELETE FROM link_codes WHERE expires <= ?", now);
    const sql = "SELECT id, seen FROM accounts WHERE guest = 1 AND seen < ?";
    for (const { id, seen } of await this.#db.all<Row>(sql, now - GUEST_LIFE / 2)) {
      if (connected.has(id)) await this.#db.run("UPDATE accounts SET seen = ? WHERE id = ?", now, id);
      else if (seen < now - GUEST_LIFE) await this.remove(id);
    }
  }

  /** Rejects with a `Failure` if the account may store no more. */
  async requireRoom(id: string): Promise<void> {
    const limit = this.#rules.maxStoredBytes;
    if (limit > 0 && ((await this.get(id))?.storedBytes ?? 0) >= limit) {
      throw new Failure(`This game could not be saved: ${storageFull(limit)}`);
    }
  }

  /** A number that changes whenever any process changes or removes an account. It is cheap to ask for. */
  revision(): Promise<number> {
    return changesSoFar(this.#db, "accounts");
  }

  #nameProblem(name: string): string | undefined {
    if (isNameTooLong(name) || nameKeys(name).shape === "") {
      return `A name needs 1 to ${MAX_NAME_LENGTH} characters that can be seen.`;
    }
    if (/[&,]/.test(name.normalize("NFKC"))) {
      return `The name "${name}" would pass for several players: leave out "&" and ",".`;
    }
    if (nameKeys(name).spelling === nameKeys("you").spelling) {
      return `The name "${name}" would pass for whoever reads it: choose another.`;
    }
    return passesForBot(name, [RANDOM_BOT, ...this.#rules.botNames()])
      ? `The name "${name}" would pass for a bot's: choose another.`
      : undefined;
  }
}
