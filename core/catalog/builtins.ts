import { GameFault, messageOf } from "../base/errors.ts";
import { parseGameId } from "../engine/game/game_id.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import type { Listing } from "./listing.ts";
import { importShipped, readShipped, readShippedText } from "../base/shipped.ts";

async function load(folder: string, manifest: Manifest): Promise<LoadedGame> {
  const [{ localGame }, module, assets] = await Promise.all([
    import("../engine/game/local_game.ts"),
    importShipped(`${folder}/${manifest.entry}`).catch((cause) => {
      throw new GameFault(`${manifest.name} failed to load: ${messageOf(cause)}`, { cause });
    }),
    import("../sandbox/assets.ts").then(({ assetReader }) =>
      assetReader((name) => readShipped(`${folder}/${name}`))
    ),
  ]);
  return localGame(manifest, module.default, assets);
}

/** The games that come with ttycade. Each id is also the name of a folder in plugins/. */
export interface Builtins {
  ids: readonly string[];
  /** The games of the first release. Any other id may have been a plugin's first, so a plugin may have it. */
  reserved: readonly string[];
  game(id: string, listedAs: string): Listing;
}

export function shippedGames(): Builtins {
  const { games, reserved } = JSON.parse(readShippedText("plugins/manifest.json"));
  return { ids: games, reserved, game: builtinGame };
}

export function builtinIds(): readonly string[] {
  return shippedGames().ids;
}

/** Built-in manifests are validated by the tests, which keeps the validator out of start-up. */
export function builtinGame(id: string, listedAs = id): Listing {
  const manifest: Manifest = { ...JSON.parse(readShippedText(`plugins/${id}/plugin.json`)), id: listedAs };
  // The plugin that has its id may well have its name too.
  if (parseGameId(listedAs).builtin) manifest.name += " (built in)";
  return { manifest, builtin: true, load: () => load(`plugins/${id}`, manifest) };
}
