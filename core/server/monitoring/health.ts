import type { Host } from "../host.ts";

/** Milliseconds that the database has to answer, and for which its answer then stands. */
const PATIENCE = 1000;

/** Whether a node can take players. However often it is asked, the database gets one question at a time. */
export class Health {
  readonly #host: Host;
  #probe?: { answered: Promise<boolean>; until: number };

  constructor(host: Host) {
    this.#host = host;
  }

  /** Why the node cannot serve, if it cannot. Anyone may read this, so it has no details. */
  async problem(): Promise<string | undefined> {
    const { closing, cluster, store } = this.#host;
    if (closing) return "stopping";
    if (cluster?.inContact === false || !await this.databaseAnswers()) return "the database does not answer";
    return store.commits.failing ? "runs are not being saved" : undefined;
  }

  async response(): Promise<Response> {
    const problem = await this.problem();
    const headers = { "cache-control": "no-store" };
    return new Response(`${problem ?? "ok"}\n`, { status: problem ? 503 : 200, headers });
  }

  databaseAnswers(): Promise<boolean> {
    const { clock, store } = this.#host;
    if (this.#probe && clock.now() < this.#probe.until) return this.#probe.answered;
    const { promise: answered, resolve } = Promise.withResolvers<boolean>();
    const probe = this.#probe = { answered, until: Infinity };
    const cancel = clock.after(PATIENCE, () => resolve(false));
    store.db.first("SELECT max(version) FROM schema_versions").then(() => true, () => false).then(
      (worked) => {
        cancel();
        resolve(worked);
        probe.until = clock.now() + PATIENCE;
      },
    );
    return answered;
  }
}
