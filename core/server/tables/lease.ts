import { isOutage } from "../../store/sql/database.ts";
import type { TableRecord } from "../../store/sql/host_store.ts";
import type { TableContext } from "./context.ts";
import { TableMoved } from "./errors.ts";

const RETRY_DELAY = 250;

/** This node's hold on a table, and all writes to the table's record. It makes one at a time. */
export class TableLease {
  readonly holder: string;
  /** A write has failed, and is being tried again. */
  retrying = false;
  /** Is called when `retrying` changes. */
  onChange = (): void => {};
  readonly #context: TableContext;
  readonly #code: string;
  /** As JSON, unless what is stored is not known. */
  #saved?: string;
  #savedSeats?: string;
  #patient = true;

  constructor(context: TableContext, { code, seats }: TableRecord, holder: string) {
    this.#context = context;
    this.#code = code;
    this.#savedSeats = seats.join();
    this.holder = holder;
  }

  /** Tries a write for as long as the database is down. The write must do no harm if it was committed before. */
  async retry<Result>(write: () => Promise<Result>): Promise<Result> {
    const { clock } = this.#context.arcade.background;
    try {
      for (;;) {
        try {
          return await write();
        } catch (error) {
          if (!(isOutage(error) && this.#patient)) throw error;
        }
        this.#setRetrying(true);
        await new Promise<void>((resolve) => clock.after(RETRY_DELAY, resolve));
      }
    } finally {
      this.#setRetrying(false);
    }
  }

  /** From now on each write gets one try. */
  stopRetrying(): void {
    this.#patient = false;
  }

  /** Makes the next `save` write even if nothing has changed, and so find out whether the lease still holds. */
  forgetSaved(): void {
    this.#saved = undefined;
  }

  /** Throws `TableMoved` if another node has taken the table. */
  async save(record: TableRecord): Promise<void> {
    const [text, seats] = [JSON.stringify(record), record.seats.join()];
    if (text === this.#saved) return;
    const { tables } = this.#context.store;
    if (!await this.retry(() => tables.save(record, this.holder, seats !== this.#savedSeats))) {
      throw new TableMoved(this.#code);
    }
    [this.#saved, this.#savedSeats] = [text, seats];
    this.#context.onChange("tables");
  }

  /** If this fails, the node releases the table when it next compares what it has with the database. */
  async release(): Promise<void> {
    await this.#context.store.tables.release(this.#code, this.holder).catch(() => {});
    this.#context.onChange("tables");
  }

  async remove(): Promise<void> {
    await this.retry(() => this.#context.store.tables.remove(this.#code, this.holder));
    this.#context.onChange("tables");
  }

  #setRetrying(retrying: boolean): void {
    if (retrying === this.retrying) return;
    this.retrying = retrying;
    this.onChange();
  }
}
