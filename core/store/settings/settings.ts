import { linkTarget, replaceFile } from "../../base/atomic_file.ts";
import { Failure } from "../../base/errors.ts";
import { causeOf, decodeText, fixFor, isMissing, readLimited } from "../../base/files.ts";
import { cleanText } from "../../sdk/text.ts";
import type { Json } from "../../sdk/values.ts";
import { acquireLock } from "../../base/file_lock.ts";
import { defaultSettings, MAX_SETTINGS_BYTES, readSettings, type Settings } from "./schema.ts";
import { parseQuickly } from "./syntax.ts";

export type { Settings };

/** Where one player's settings are kept. */
export interface SettingsStore {
  /** Never rejects: what is wrong comes back as `problem`, and the rest, or else the defaults, apply. */
  load(): Promise<{ settings: Settings; problem?: string }>;
  /**
   * Sets one value, or removes it if it is `undefined`. Rejects with a `UsageError` if the value is at fault,
   * and with another `Failure` if the store is.
   */
  save(keyPath: string[], value: Json | undefined): Promise<void>;
  /** Where a setting stands, to begin a message about it. */
  locate(keyPath: string[]): Promise<string>;
}

/** Milliseconds to wait for other processes that are saving settings. */
const LOCK_PATIENCE = 20_000;

/** Settings as JSON with comments. The full parser is slow to load, so only edits and mistakes load it. */
export class SettingsFile implements SettingsStore {
  /** `login` is the player's name until they set one. */
  constructor(readonly path: string, readonly login = "") {}

  async load(): Promise<{ settings: Settings; problem?: string }> {
    const defaults = defaultSettings(this.login);
    let text;
    try {
      text = this.#read();
    } catch (error) {
      return { settings: defaults, problem: (error as Failure).message };
    }
    const quick = parseQuickly(text);
    if (quick !== undefined) {
      const { settings, flaws } = readSettings(quick, defaults);
      if (flaws.length === 0) return { settings };
    }
    return (await import("./diagnosis.ts")).diagnose(text, this.path, defaults);
  }

  async save(keyPath: string[], value: Json | undefined): Promise<void> {
    const { editSettings } = await import("./editor.ts");
    const edit = (): string | undefined => {
      const text = this.#read();
      const edited = editSettings(text, this.path, keyPath, value);
      return edited === text ? undefined : edited;
    };
    // A change that is refused, or is no change, needs neither the lock nor a writable folder.
    if (edit() === undefined) return;
    let lock;
    try {
      lock = await acquireLock(`${linkTarget(this.path)}.lock`, LOCK_PATIENCE);
      if (!lock) {
        throw new Failure("The setting was not saved, as another ttycade is busy saving: try again.");
      }
      const edited = edit();
      if (edited !== undefined) replaceFile(this.path, edited);
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure(
        `The setting was not saved (${causeOf(error)}): ${fixFor(error, cleanText(this.path))}.`,
      );
    } finally {
      lock?.release();
    }
  }

  async locate(keyPath: string[]): Promise<string> {
    const { lineOfSetting } = await import("./diagnosis.ts");
    return `${cleanText(this.path)}, line ${lineOfSetting(this.#read(), keyPath)}`;
  }

  /** The text without a byte-order mark; empty if there is no file. */
  #read(): string {
    try {
      return decodeText(readLimited(this.path, MAX_SETTINGS_BYTES));
    } catch (error) {
      if (isMissing(error)) return "";
      throw new Failure(
        `${cleanText(this.path)} cannot be read as settings (${causeOf(error)}): fix or remove it.`,
      );
    }
  }
}
