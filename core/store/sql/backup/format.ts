// A backup is lines of JSON: a header, its items, and the SHA-256 of all the lines before the last.
import { createHash } from "node:crypto";
import * as v from "valibot";
import { Failure } from "../../../base/errors.ts";
import { attempt, concatenate } from "../../../base/files.ts";
import { cleanText } from "../../../sdk/text.ts";
import { MIGRATIONS } from "../schema.ts";

const FORMAT = 1;
/** How every backup begins. */
export const BACKUP_START = '{"ttycade-backup":';
/** Above the largest run and the largest package, as JSON. */
const MAX_LINE_BYTES = 256 << 20;
const LINE_FEED = 10;

const ITEM = v.union([
  v.strictObject({
    table: v.string(),
    row: v.record(v.pipe(v.string(), v.regex(/^[a-z_]+$/)), v.nullable(v.union([v.string(), v.number()]))),
  }),
  v.strictObject({ file: v.string(), base64: v.string() }),
]);

/** A row of the database, or a file that belongs with it. */
export type BackupItem = v.InferOutput<typeof ITEM>;

export async function* encodeBackup(items: AsyncIterable<BackupItem>): AsyncGenerator<string> {
  const hash = createHash("sha256");
  function line(value: object): string {
    const text = `${JSON.stringify(value)}\n`;
    hash.update(text);
    return text;
  }
  yield line({ "ttycade-backup": FORMAT, schema: MIGRATIONS.length });
  for await (const item of items) yield line(item);
  yield `${JSON.stringify({ sha256: hash.digest("hex") })}\n`;
}

/** Each line with its line break, and then whatever follows the last. */
async function* linesIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let [parts, length]: [Uint8Array[], number] = [[], 0];
  for await (let chunk of chunks) {
    for (let end; (end = chunk.indexOf(LINE_FEED) + 1) > 0; chunk = chunk.subarray(end)) {
      yield concatenate([...parts, chunk.subarray(0, end)]);
      [parts, length] = [[], 0];
    }
    parts.push(chunk);
    if ((length += chunk.length) > MAX_LINE_BYTES) break;
  }
  if (length > 0) yield concatenate(parts);
}

/** The items of a backup. It throws a `Failure` as late as the last line, so they count only once it is done. */
export async function* decodeBackup(
  chunks: AsyncIterable<Uint8Array>,
  path: string,
): AsyncGenerator<BackupItem> {
  const refusal = (problem: string): Failure => new Failure(`${cleanText(path)} ${problem}.`);
  const foreign = refusal('is not a backup of an arcade: make one with "ttycade admin backup"');
  const [hash, decoder] = [createHash("sha256"), new TextDecoder()];
  let [number, ended] = [0, false];
  for await (const line of linesIn(chunks)) {
    const value = attempt(() => JSON.parse(decoder.decode(line)));
    if (++number === 1) {
      if (!Number.isInteger(value?.["ttycade-backup"]) || !Number.isInteger(value.schema)) throw foreign;
      if (value["ttycade-backup"] > FORMAT || value.schema > MIGRATIONS.length) {
        throw refusal("was made by a newer ttycade: upgrade ttycade");
      }
    } else if (!ended && value?.sha256 !== undefined) {
      if (value.sha256 !== hash.digest("hex")) {
        throw refusal("has been changed or damaged: use another backup");
      }
      ended = true;
    } else if (!ended && v.is(ITEM, value)) yield value;
    else if (ended || line.at(-1) === LINE_FEED) {
      throw refusal(`is damaged at line ${number}: use another backup`);
    }
    if (!ended) hash.update(line);
  }
  if (!ended) throw number === 0 ? foreign : refusal("is cut short: use another backup");
}
