// Runs inside the interpreter, beside the game, and answers the host's requests.
import { GameFault, messageOf } from "../../base/errors.ts";
import { running } from "../../engine/game/guard.ts";
import { type AssetReader, localGame } from "../../engine/game/local_game.ts";
import { LocalMachine } from "../../engine/game/local_machine.ts";
import type { DrawRequest, LoadedGame, Machine, Picture } from "../../engine/game/machine.ts";
import type { Game } from "../../sdk/contract.ts";
import { pluginModule } from "../module_names.ts";
import type { Bridge, Requests } from "../protocol.ts";
import { bridge, importLater, setBridge } from "./bridge.ts";
import { installGlobals, whileLoading } from "./globals.ts";
import type * as Audits from "./audits.ts";
import type * as Harness from "./harness.ts";

export { running };

function noAsset(): never {
  throw new Error("a bot has no assets: import a .ts or .js file that exports the data");
}

const NO_ASSETS = { bytes: noAsset, text: noAsset, json: noAsset };

/** Gives the function that answers requests. */
export function connect(given: Bridge): (request: string) => string {
  setBridge(given);
  installGlobals();
  const assets: AssetReader = {
    bytes: (name) => new Uint8Array(bridge.assetBytes(name)),
    text: (name) => JSON.parse(bridge.assetText(name)),
  };
  const machines = new Map<number, Machine>();
  let definition: Game;
  let game: LoadedGame;

  function importFile(path: string): { default?: unknown } {
    let exports;
    try {
      exports = whileLoading(() => bridge.require(pluginModule(path)).exports);
    } catch (cause) {
      throw new GameFault(`loading threw: ${messageOf(cause)}`, { cause });
    }
    if (!exports) throw new GameFault(`${path} or a file that it imports uses await outside a function`);
    return exports;
  }

  const requests: Requests = {
    load(manifest) {
      definition = importFile(manifest.entry).default as Game;
      game = localGame(manifest, definition, assets);
      return game.features;
    },
    loadBot(entry, name) {
      const bot = importFile(entry).default;
      if (typeof bot !== "function") throw new GameFault(`${entry} must "export default" a function`);
      if (bot.constructor.name.startsWith("Async")) {
        throw new GameFault("a bot cannot be async: return the move, or yield to think for longer");
      }
      const createMachine = (): Machine => new LocalMachine({ bots: { [name]: bot } } as Game, NO_ASSETS, 2);
      game = { createMachine } as LoadedGame;
    },
    create(id, audit) {
      const audited = audit &&
        importLater<typeof Audits>("audits.ts").AUDITS[audit](definition, game.manifest);
      machines.set(id, (audited ? localGame(game.manifest, audited, assets) : game).createMachine());
    },
    call(id, method, args) {
      if (method === "dispose") return void machines.delete(id);
      const machine = machines.get(id)!;
      if (method !== "draw") return (machine[method] as (...args: unknown[]) => unknown)(...args);
      const { cells, ...rest } = machine.draw(...args as [number, DrawRequest]) as Picture;
      bridge.sendCells(cells.words.buffer);
      return rest;
    },
    listTests: (file) => importLater<typeof Harness>("harness.ts").collectTests(game, () => importFile(file)),
    runTest: (index) => importLater<typeof Harness>("harness.ts").runTest(index),
  };

  return (request) => {
    running.callback = undefined;
    const [name, ...args]: [keyof Requests, ...unknown[]] = JSON.parse(request);
    const answer = (requests[name] as (...args: unknown[]) => unknown)(...args);
    try {
      return JSON.stringify(answer) ?? "null";
    } catch (cause) {
      throw new GameFault(`the game gave something that is not JSON: ${messageOf(cause)}`, { cause });
    }
  };
}
