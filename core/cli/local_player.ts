// The person at this machine: the one place where the environment decides whose files are used.
import { loadPlayerSettings, type Player } from "../arcade/player.ts";
import { Background } from "../base/work/background.ts";
import { SYSTEM_CLOCK } from "../base/time/system_clock.ts";
import { Catalog } from "../catalog/catalog.ts";
import { FileRunStore } from "../store/files/file_store.ts";
import { checkOptionFile, optionFileExists, readOptionFile } from "./files/option_file.ts";
import { dataFolder, settingsPath } from "../store/paths.ts";
import { LastChoicesFile } from "../store/settings/last_choices.ts";
import { SettingsFile } from "../store/settings/settings.ts";

export interface LocalPlayer extends Player {
  readonly runs: FileRunStore;
  readonly settingsStore: SettingsFile;
}

export function isLocal(player: Player): player is LocalPlayer {
  return player.runs instanceof FileRunStore;
}

function loginName(): string {
  return ["USER", "LOGNAME", "USERNAME"].map((name) => Deno.env.get(name)).find(Boolean) ?? "";
}

export async function openLocalPlayer(
  { data = dataFolder(), settings = settingsPath(), login = loginName(), clock = SYSTEM_CLOCK } = {},
): Promise<LocalPlayer> {
  const arcade = { catalog: new Catalog(`${data}/plugins`), background: new Background(clock) };
  const settingsStore = new SettingsFile(settings, login);
  return {
    arcade,
    runs: new FileRunStore(data),
    settingsStore,
    lastChoices: new LastChoicesFile(`${data}/last-choices.json`),
    files: {
      read: readOptionFile,
      check: checkOptionFile,
      exists: optionFileExists,
      addBots: async (game, addresses, onLog) => {
        const { addBots, readBots } = await import("../bots/mod.ts");
        return addBots(game, readBots(addresses), { onLog });
      },
    },
    ...await loadPlayerSettings(arcade, settingsStore),
  };
}
