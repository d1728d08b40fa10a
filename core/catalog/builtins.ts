import { GameFault, messageOf } from "../engine/errors.ts";
import type { LoadedGame } from "../engine/machine.ts";
import type { Manifest } from "../engine/manifest.ts";
import type { Listing } from "./listing.ts";
import { importShipped, readShipped, readShippedText } from "./shipped.ts";

async function load(manifest: Manifest): Promise<LoadedGame> {
  const folder = `plugins/${manifest.id}`;
  const [{ localGame }, module, assets] = await Promise.all([
    import("../engine/local_game.ts"),
    importShipped(`${folder}/${manifest.entry}`).catch((cause) => {
      throw new GameFault(`${manifest.name} failed to load: ${messageOf(cause)}`, { cause });
    }),
    import("./assets.ts").then(({ assetReader }) =>
      assetReader(manifest, (name) => readShipped(`${folder}/${name}`))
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
