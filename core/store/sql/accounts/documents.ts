// An account's settings and last choices, each kept as one piece of JSON.
import { Failure, messageOf, UsageError } from "../../../base/errors.ts";
import { byteLength, sizeText } from "../../../base/size_text.ts";
import type { Json } from "../../../sdk/values.ts";
import { editJsonc } from "../../settings/jsonc_edit.ts";
import { type LastChoicesStore, parseLastChoices } from "../../settings/last_choices.ts";
import { defaultSettings, MAX_SETTINGS_BYTES, readSettings } from "../../settings/schema.ts";
import type { SettingsStore } from "../../settings/settings.ts";
import { type Database, insert, type Reader, type Transaction } from "../database.ts";
import type { Accounts } from "./accounts.ts";

async function load(db: Reader, account: string, name: string): Promise<string> {
  const sql = "SELECT json FROM documents WHERE account = ? AND name = ?";
  return (await db.first<{ json: string }>(sql, account, name))?.json ?? "{}";
}

async function save(tx: Transaction, account: string, name: string, json: string): Promise<void> {
  if (byteLength(json) > MAX_SETTINGS_BYTES) {
    throw new Failure(`The ${name} were not saved, as they would pass ${sizeText(MAX_SETTINGS_BYTES)}.`);
  }
  const orReplace = "ON CONFLICT (account, name) DO UPDATE SET json = excluded.json";
  await tx.run(...insert("documents", { account, name, json }, orReplace));
}

/** The setting `name` is the account's name, which must stay unique. */
export function accountSettings(db: Database, accounts: Accounts, id: string): SettingsStore {
  let name = "";
  return {
    async load() {
      try {
        name = (await accounts.get(id))?.name ?? name;
        const { settings, flaws } = readSettings(JSON.parse(await load(db, id, "settings")));
        return { settings: { ...settings, name }, problem: flaws[0]?.text };
      } catch (error) {
        return { settings: defaultSettings(name), problem: messageOf(error) };
      }
    },
    async save(keyPath: string[], value: Json | undefined) {
      if (keyPath[0] === "name") {
        if ((await accounts.get(id))?.guest) {
          throw new UsageError("A guest cannot pick a name: connect with an SSH key or a browser.");
        }
        return accounts.rename(id, keyPath.length === 1 && typeof value === "string" ? value : "");
      }
      await db.transaction(async (tx) => {
        const edited = JSON.parse(editJsonc(await load(tx, id, "settings"), keyPath, value));
        const [flaw] = readSettings(edited).flaws;
        if (flaw) throw new UsageError(`The setting was not saved: ${flaw.text}`);
        await save(tx, id, "settings", JSON.stringify(edited));
      });
    },
    locate: () => Promise.resolve("Your settings"),
  };
}

export function accountChoices(db: Database, id: string): LastChoicesStore {
  return {
    load: () => load(db, id, "choices").catch(() => "").then(parseLastChoices),
    save: (choices) => save(db, id, "choices", JSON.stringify(choices)).catch(() => {}),
  };
}
