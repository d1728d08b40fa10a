// What `--database` names. A URL may hold a password, so no part of one is ever quoted.
import { UsageError } from "../../base/errors.ts";
import { dataFolder } from "../paths.ts";

type Location = { path: string } | { url: string };

/** What is more likely a slip than a file's name: another URL, USER:PASSWORD@, HOST:PORT/NAME, libpq's words. */
const NO_FILE = [
  /^:memory:$/,
  /^\s*[a-z][\w+.:-]+:\//i,
  /:[^\\/]*@/,
  /^[^\\/]+:\d+(\/|$)/,
  /\b(password|host|dbname)=/i,
];

function postgresUrl(url: string): string {
  const [, afterHost] = /^postgres(?:ql)?:\/\/[^/?#]*(.*)$/is.exec(url) ?? [];
  // With a bare / ? or # in a password, the rest of it would be taken for a host or a database.
  const isClear = afterHost !== undefined && !/[@#]/.test(afterHost);
  // A URL for a Unix socket has no host.
  if (isClear && URL.canParse(url.replace(/@(?=\/)/, "@socket"))) return url;
  throw new UsageError(
    "The database's URL cannot be read: write postgres://USER:PASSWORD@HOST:PORT/NAME, with / ? # and @ " +
      "in a password as %2F, %3F, %23 and %40.",
  );
}

/** An SQLite file, given as a path or as `sqlite:` and a path, or a PostgreSQL server. */
export function locateDatabase(text: string | undefined): Location {
  if (!text) return { path: `${dataFolder()}/arcade.sqlite` };
  if (/^\s*postgres(ql)?:/i.test(text)) return { url: postgresUrl(text.trim()) };
  const path = text.replace(/^(sqlite|file):(\/\/)?/i, "");
  if (path === "" || NO_FILE.some((pattern) => pattern.test(path))) {
    throw new UsageError(
      "The database must be an SQLite file or PostgreSQL: give a path, or a postgres:// URL.",
    );
  }
  return { path };
}
