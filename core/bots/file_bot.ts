import { BotFault, GameFault } from "../base/errors.ts";
import type { DetachedBot } from "../engine/bots/detached.ts";
import type { Machine } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import { ANSWERS } from "../sandbox/host/answers.ts";
import { RemoteMachine } from "../sandbox/host/remote_machine.ts";
import { Sandbox, type SandboxOptions } from "../sandbox/host/sandbox.ts";
import { SandboxedBot } from "../sandbox/host/sandboxed_bot.ts";
import type { BotFiles } from "./bot_files.ts";

/** The sandbox words its faults for the author of a plugin. */
function blameBot(error: unknown, entry: string): never {
  if (!(error instanceof GameFault) || error instanceof BotFault) throw error;
  const message = error.message.replace(/\b(a|the) plugin\b/g, "$1 bot");
  throw new BotFault(message, { place: error.place ?? entry, stuck: error.stuck, cause: error });
}

/** A bot that knew the game's seed could work out every secret, so it gets a hash of it. */
async function hashed(seed: string): Promise<string> {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(seed))).join("-");
}

/** A sandbox with one file bot in it, and nothing of the game. */
export class BotSandbox {
  readonly #sandbox: Sandbox;
  readonly #entry: string;
  #machines = 0;

  static async open(
    name: string,
    { entry, files }: BotFiles,
    manifest: Manifest,
    options?: SandboxOptions,
  ): Promise<BotSandbox> {
    const sandbox = await Sandbox.open({ manifest, files, hash: "" }, options);
    try {
      await sandbox.call(["loadBot", entry, name], { label: "loading", schema: ANSWERS.nothing });
    } catch (error) {
      sandbox.close();
      blameBot(error, entry);
    }
    return new BotSandbox(sandbox, entry);
  }

  private constructor(sandbox: Sandbox, entry: string) {
    this.#sandbox = sandbox;
    this.#entry = entry;
  }

  /** The bot, with an empty memory, for one game. */
  async seat(game: Machine, seed: string): Promise<DetachedBot> {
    const createMachine = (): Machine => {
      this.#sandbox.tell(["create", ++this.#machines, null]);
      return new RemoteMachine(this.#sandbox, this.#machines);
    };
    const blame = (error: unknown): never => blameBot(error, this.#entry);
    return new SandboxedBot({ game, createMachine, seed: await hashed(seed), moves: true, blame });
  }

  close(): void {
    this.#sandbox.close();
  }
}
