// On a host, all matches of one plugin package share one process.
import { Alarm, type Clock } from "../../base/time/clock.ts";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import type { LoadedGame, Machine } from "../../engine/game/machine.ts";
import { withBotsApart } from "../host/bots_apart.ts";
import { loadRemoteGame, type RemoteGame } from "../host/remote_game.ts";
import { SandboxEnded } from "../host/sandbox_ended.ts";
import type { StartTransport } from "../host/transport.ts";
import type { PluginPackage } from "../plugin_package.ts";
import { startProcess } from "./parent.ts";

/** Milliseconds that a process outlives its last user, since starting one takes a third of a second. */
export const IDLE_TIME = 30_000;

interface Shared {
  loading: Promise<RemoteGame>;
  game?: RemoteGame;
  users: number;
  idle: Alarm;
}

/** One user's hold on a shared game. Unloading it frees that user's machines, and nobody else's. */
function borrow({ sandbox: _, ...game }: RemoteGame, giveBack: () => void): LoadedGame {
  const machines = new Set<Machine>();
  let unloaded = false;
  return {
    ...game,
    createMachine(): Machine {
      if (unloaded) throw new SandboxEnded("the game has been unloaded");
      const machine = game.createMachine();
      const dispose = machine.dispose.bind(machine);
      machine.dispose = () => void (machines.delete(machine) && dispose());
      machines.add(machine);
      return machine;
    },
    unload(): void {
      if (unloaded) return;
      unloaded = true;
      for (const machine of machines) machine.dispose();
      giveBack();
    },
  };
}

export class SandboxPool {
  readonly #clock: Clock;
  readonly #start: StartTransport;
  readonly #shared = new Map<string, Shared>();
  #closed = false;

  constructor(clock: Clock = SYSTEM_CLOCK, start: StartTransport = startProcess) {
    this.#clock = clock;
    this.#start = start;
  }

  /** Like `loadSandboxed`. `read` is called only if no process has the package. */
  async load(hash: string, read: () => Promise<PluginPackage>): Promise<LoadedGame> {
    return withBotsApart(await this.#borrow(hash, read), () => this.#borrow(`bots of ${hash}`, read));
  }

  /** Ends every process. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#shared].map(([key, shared]) => this.#end(key, shared)));
  }

  async #borrow(key: string, read: () => Promise<PluginPackage>): Promise<LoadedGame> {
    if (this.#closed) throw new SandboxEnded("the arcade is closing");
    const running = this.#shared.get(key);
    const shared = running && !running.game?.sandbox.ended ? running : this.#open(key, read);
    shared.users++;
    shared.idle.set(undefined);
    try {
      return borrow(shared.game = await shared.loading, () => {
        if (--shared.users > 0 || shared.game!.sandbox.ended) return;
        shared.idle.set(this.#clock.now() + IDLE_TIME);
      });
    } catch (error) {
      this.#end(key, shared);
      throw error;
    }
  }

  #open(key: string, read: () => Promise<PluginPackage>): Shared {
    this.#shared.get(key)?.idle.set(undefined);
    const shared: Shared = {
      loading: read().then((plugin) => loadRemoteGame(plugin, { start: this.#start })),
      users: 0,
      idle: new Alarm(this.#clock, () => this.#end(key, shared)),
    };
    this.#shared.set(key, shared);
    return shared;
  }

  #end(key: string, shared: Shared): Promise<void> {
    if (this.#shared.get(key) === shared) this.#shared.delete(key);
    shared.idle.set(undefined);
    return shared.loading.then((game) => game.unload(), () => {});
  }
}
