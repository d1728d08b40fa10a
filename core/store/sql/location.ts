import { UsageError } from "../../base/errors.ts";
import { dataFolder } from "../paths.ts";

/** The SQLite file for `--database`: a path, or `sqlite:` and a path. A URL may hold a password, so none is quoted. */
export function databaseFile(url: string | undefined): string {
  if (!url) return `${dataFolder()}/arcade.sqlite`;
  if (/^\s*postgres(ql)?:/i.test(url)) {
    throw new UsageError("PostgreSQL is not supported yet: give the path of an SQLite file, or no database.");
  }
  const path = url.replace(/^(sqlite|file):(\/\/)?/i, "");
  if (path === "" || /^:memory:$|^\s*[a-z][\w+.:-]+:\/|:[^\\/]*@|password=/i.test(path)) {
    throw new UsageError("The database must be an SQLite file: give its path, or sqlite:PATH.");
  }
  return path;
}
