import { Buffer } from "node:buffer";
import { unreadable } from "../../base/files.ts";
import { checkPluginFile, PluginRestorer } from "../../catalog/packages/transfer.ts";
import { pluginsFolder } from "../../store/paths.ts";
import { type BackupItem, decodeBackup } from "../../store/sql/backup/format.ts";
import { clearUnused, restoreRow } from "../../store/sql/backup/rows.ts";
import { HostStore } from "../../store/sql/host_store.ts";
import { writePluginFile } from "../../store/sql/plugin_files.ts";
import type { Call } from "../command.ts";
import { namedDatabase, Tally } from "./store.ts";

function itemsIn(path: string): AsyncGenerator<BackupItem> {
  try {
    if (!Deno.statSync(path).isFile) throw new Error("it is not a regular file");
    return decodeBackup(Deno.openSync(path).readable, path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

export async function importBackup(call: Call): Promise<void> {
  const { io, args: [path] } = call;
  const database = namedDatabase(call);
  // The whole file is checked before anything is written.
  for await (const item of itemsIn(path!)) {
    if ("file" in item) await checkPluginFile(item.file, Buffer.from(item.base64, "base64"));
  }
  const plugins = new PluginRestorer(pluginsFolder());
  // A host that is running would go on with its old key, and without the imported tables.
  const store = await HostStore.open(database, { alone: true });
  const { tally, hadSecrets } = await store.db.transaction(async (tx) => {
    const [tally, hadSecrets] = [new Tally(), await clearUnused(tx)];
    for await (const item of itemsIn(path!)) {
      if (!("file" in item)) await restoreRow(tx, item.table, tally.count(item).row);
      else if (store.nodes) await writePluginFile(tx, item.file, Buffer.from(item.base64, "base64"));
      else plugins.add(item.file, Buffer.from(item.base64, "base64"));
    }
    // However old the backup is, people get their full time to come back to a table.
    await tx.run("UPDATE game_tables SET used = ?", Date.now());
    return { tally, hadSecrets };
  }).finally(() => store.close());
  plugins.install().forEach((problem) => io.warn(problem));
  io.print(
    `Imported ${tally} into ${store.place}.`,
    ...hadSecrets ? ["The backup's host key has replaced the one made here."] : [],
  );
}
