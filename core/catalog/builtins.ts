import { GameFault, messageOf } from "../base/errors.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import type { Listing } from "./listing.ts";
import { importShipped, readShipped, readShippedText } from "../base/shipped.ts";

async function load(manifest: Manifest): Promise<LoadedGame> {
  const folder = `plugins/${manifest.id}`;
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

/** The ids in plugins/manifest.json, each of which is also a folder's name. */
export function builtinIds(): string[] {
  return JSON.parse(readShippedText("plugins/manifest.json")).games;
}

/** Built-in manifests are validated by the tests, which keeps the validator out of start-up. */
export function builtinGame(id: string): Listing {
  const manifest: Manifest = JSON.parse(readShippedText(`plugins/${id}/plugin.json`));
  return { manifest, builtin: true, load: () => load(manifest) };
}
