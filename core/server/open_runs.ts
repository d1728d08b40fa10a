// A connection that has died can look alive for a minute. Its player must not have to wait to go on with their run.
import type { Entry, Recording, RunHeader } from "../engine/run/log.ts";
import type { HostStore } from "../store/sql/host_store.ts";
import type { RunStore, RunWriter, SaveFailureListener } from "../store/run_store.ts";

interface OpenRun {
  account: string;
  writer: RunWriter;
  /** Ends the visit that is playing it. */
  evict(): void;
  released: Promise<void>;
}

/** The runs that are being played at a node. An account's newest connection, at any node, may take one. */
export class OpenRuns {
  readonly #runs = new Set<OpenRun>();
  readonly #store: HostStore;

  constructor(store: HostStore) {
    this.#store = store;
  }

  /** Ends the visits whose runs another node has taken. They would otherwise find out at their next move. */
  async evictTaken(): Promise<void> {
    const stored = [...this.#runs].filter(({ writer }) => writer.saved);
    const held = await this.#store.heldRuns();
    for (const run of stored.filter(({ writer }) => !held.has(writer.id))) {
      if (await this.#store.isTaken(run.writer.id) && this.#runs.has(run)) run.evict();
    }
  }

  /** One visit's runs. `evict` must end that visit, and `ended` settles when it has. */
  storeFor(account: string, evict: () => void, ended: Promise<void>): RunStore {
    const store = this.#store;
    const stored = store.runsOf(account);
    const own = new Set<OpenRun>();
    const elsewhere = (id: string): OpenRun | undefined =>
      [...this.#runs].find((run) => run.account === account && run.writer.id === id && !own.has(run));
    const track = (writer: RunWriter): RunWriter => {
      const { promise: released, resolve } = Promise.withResolvers<void>();
      const run = { account, writer, evict, released };
      const close = writer.close.bind(writer);
      writer.close = async (): Promise<void> => {
        await close();
        for (const runs of [this.#runs, own]) runs.delete(run);
        resolve();
      };
      for (const runs of [this.#runs, own]) runs.add(run);
      return writer;
    };
    // After a crash, nothing else would give up the run.
    ended.then(() => own.forEach(({ writer }) => writer.close()));

    const overrides: Partial<RunStore> = {
      create: (header: RunHeader, onFailure: SaveFailureListener, entries?: readonly Entry[]) =>
        track(stored.create(header, onFailure, entries)),
      async reopen(id, onFailure): Promise<{ recording: Recording; writer: RunWriter }> {
        const run = elsewhere(id);
        run?.evict();
        await run?.released;
        if (![...own].some(({ writer }) => writer.id === id)) await store.takeRun(account, id);
        const { recording, writer } = await stored.reopen(id, onFailure);
        return { recording, writer: track(writer) };
      },
      async latestUnfinished(game) {
        const [latest] = await stored.list({ game, finished: false, byPerson: true, limit: 1 });
        const canBeTaken = latest && (elsewhere(latest.id) || await store.isTaken(latest.id));
        return canBeTaken ? latest : stored.latestUnfinished(game);
      },
    };
    return new Proxy(stored, {
      get: (_, name: keyof RunStore) => overrides[name] ?? stored[name]?.bind(stored),
    });
  }
}
