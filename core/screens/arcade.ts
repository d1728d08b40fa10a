import { Catalog } from "../catalog/catalog.ts";
import { UsageError } from "../engine/errors.ts";
import { Keymap } from "../engine/keymap.ts";
import type { Manifest } from "../engine/manifest.ts";
import { parseOption, STANDARD_WINDOW, type TypedOptions } from "../engine/options.ts";
import { dataFolder, pluginsFolder, settingsPath } from "../store/paths.ts";
import { loadSettings, type Settings } from "../store/settings.ts";

/** The games, the player's files and the settings: what every screen and command works with. */
export interface Arcade {
  readonly catalog: Catalog;
  readonly data: string;
  readonly settingsPath: string;
  settings: Settings;
  /** What is wrong with the settings file. */
  settingsProblem?: string;
}

export async function openArcade(): Promise<Arcade> {
  const path = settingsPath();
  const { settings, problem } = await loadSettings(path);
  const catalog = new Catalog(pluginsFolder());
  return { catalog, data: dataFolder(), settingsPath: path, settings, settingsProblem: problem };
}

/** One game's part of a table that is keyed by game id. */
export function entryFor<Value>(table: Record<string, Value>, id: string): Value | undefined {
  return Object.hasOwn(table, id) ? table[id] : undefined;
}

export function keymapFor({ settings }: Arcade, manifest: Manifest): Keymap {
  return new Keymap(manifest.actions, {
    preset: settings.preset,
    keys: entryFor(settings.keys, manifest.id),
  });
}

/** Why a game would not take an option as typed, if it would not. */
export function optionProblem(manifest: Manifest, name: string, text: string): string | undefined {
  if (!Object.hasOwn(manifest.options ?? {}, name)) return `${manifest.name} has no option --${name}.`;
  try {
    parseOption(manifest, name, text, { window: STANDARD_WINDOW, player: "Player" });
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

/** Stored choices without those that the game would refuse, so that it always starts. */
export function usableOptions(manifest: Manifest, stored: TypedOptions = {}): TypedOptions {
  return Object.fromEntries(
    Object.entries(stored).filter(([name, text]) => !optionProblem(manifest, name, text)),
  );
}

/** A game's default options from the settings, and what is wrong with them or with the file. */
export function preferencesFor(
  arcade: Arcade,
  manifest: Manifest,
): { options: TypedOptions; problem?: string } {
  const stored = entryFor(arcade.settings.options, manifest.id) ?? {};
  const refused = Object.entries(stored).map(([name, text]) => optionProblem(manifest, name, text)).find(
    Boolean,
  );
  const problem = refused && `In ${arcade.settingsPath}, under "${manifest.id}": ${refused}`;
  return { options: usableOptions(manifest, stored), problem: arcade.settingsProblem ?? problem };
}
