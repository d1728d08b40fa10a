// What the screens that list things ask of a host's store.
import { loadPlayerSettings } from "../../core/arcade/player.ts";
import { today } from "../../core/arcade/progress/daily.ts";
import { hostArcade, HostCatalog } from "../../core/cli/serve/host_arcade.ts";
import { levelCounts } from "../../core/screens/launcher/items.ts";
import { ScoresBrowser } from "../../core/screens/scores/browser.ts";
import { LobbyState } from "../../core/server/lobby/lobby_state.ts";

/** Each starts from nothing, with no copy kept from the last time. `home` is a folder without plugins. */
export async function listReads(store, account, home) {
  const arcade = hostArcade(new HostCatalog(undefined, home));
  const runs = store.runsOf(account);
  const player = { arcade, runs, ...await loadPlayerSettings(arcade, store.settingsOf(account)) };
  return {
    async lobby() {
      const lobby = new LobbyState(arcade, store);
      await Promise.all([lobby.refresh(), runs.latestUnfinished(), levelCounts(player)]);
      return lobby.overview;
    },
    today: () => today(player),
    leaderboard: () => ScoresBrowser.open(player),
    bests: () => Promise.all([runs.bests("builtin:snake"), runs.lastSaved("builtin:snake")]),
  };
}
