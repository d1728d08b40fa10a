import { Catalog } from "../catalog/catalog.ts";
import { UsageError } from "../base/errors.ts";
import { Keymap, RUNTIME_COMMANDS } from "../engine/match/keymap.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import { parseOption, requireOption, STANDARD_WINDOW, type TypedOptions } from "../engine/game/options.ts";
import { advise, nearest } from "../base/suggest.ts";
import { dataFolder, pluginsFolder, settingsPath } from "../store/paths.ts";
import { loadSettings, locateSetting, type Settings } from "../store/settings/settings.ts";
import type { Arcade } from "./arcade.ts";

/** One person at an arcade: their settings and their runs. */
export interface Player {
  readonly arcade: Arcade;
  readonly data: string;
  readonly settingsPath: string;
  settings: Settings;
  /** What is wrong with the settings file. */
  settingsProblem?: string;
}

/** A place in the settings that names no game, action or option, or holds a value that the game refuses. */
function findMisfit(
  { keys, options }: Settings,
  catalog: Catalog,
): { place: string[]; text: string } | undefined {
  for (const [section, table] of [["keys", keys], ["options", options]] as const) {
    for (const [id, entries] of Object.entries(table)) {
      const manifest = catalog.get(id)?.manifest;
      // An id that is like no other may be that of a plugin that was removed.
      const meant = manifest ? undefined : nearest(id, catalog.games.map((game) => game.manifest.id));
      if (meant) return { place: [section, id], text: `there is no game "${id}": did you mean ${meant}?` };
      for (const [name, value] of manifest ? Object.entries<string | string[]>(entries) : []) {
        const text = Array.isArray(value)
          ? actionProblem(manifest!, name)
          : optionProblem(manifest!, name, value);
        if (text) return { place: [section, id, name], text };
      }
    }
  }
  return undefined;
}

/** The settings, and the first thing that is wrong with them. */
export async function readSettingsFor(
  catalog: Catalog,
  path: string,
): Promise<Pick<Player, "settings" | "settingsProblem">> {
  const { settings, problem } = await loadSettings(path);
  const misfit = problem ? undefined : findMisfit(settings, catalog);
  return {
    settings,
    settingsProblem: misfit ? `${await locateSetting(path, misfit.place)}: ${misfit.text}` : problem,
  };
}

export async function openLocalPlayer(): Promise<Player> {
  const path = settingsPath();
  const catalog = await Catalog.open(pluginsFolder());
  return {
    arcade: { catalog },
    data: dataFolder(),
    settingsPath: path,
    ...await readSettingsFor(catalog, path),
  };
}

/** Why keys cannot be given to this name, if they cannot. */
export function actionProblem(manifest: Manifest, name: string): string | undefined {
  const names = [...Object.keys(manifest.actions), ...Object.keys(RUNTIME_COMMANDS)];
  return names.includes(name)
    ? undefined
    : `${manifest.name} has no action "${name}": ${advise(name, names)}`;
}

/** One game's part of a table that is keyed by game id. */
export function entryFor<Value>(table: Record<string, Value>, id: string): Value | undefined {
  return Object.hasOwn(table, id) ? table[id] : undefined;
}

export function keymapFor({ settings }: Player, manifest: Manifest): Keymap {
  return new Keymap(manifest.actions, {
    preset: settings.preset,
    keys: entryFor(settings.keys, manifest.id),
  });
}

/** Why a game would not take an option as typed, if it would not. */
export function optionProblem(manifest: Manifest, name: string, text: string): string | undefined {
  try {
    requireOption(manifest, name);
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

/** A game's default options from the settings. */
export function preferencesFor({ settings }: Player, manifest: Manifest): TypedOptions {
  return usableOptions(manifest, entryFor(settings.options, manifest.id));
}
