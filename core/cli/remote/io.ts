import type { Player } from "../../arcade/player.ts";
import { Failure } from "../../base/errors.ts";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import type { Work } from "../../base/work/work.ts";
import type { Session } from "../../screens/session.ts";
import type { Size } from "../../sdk/grid.ts";
import { TableMoved } from "../../server/tables/errors.ts";
import type { RemoteCall } from "../../server/visit.ts";
import type { Connection, Environment } from "../../terminal/connection.ts";
import { type Lines, linesOver } from "../../terminal/lines.ts";
import type { Screen } from "../../ui/screen.ts";
import type { Io } from "../command.ts";
import { Output, OutputClosed } from "../output.ts";
import { respell } from "./hints.ts";

const encoder = new TextEncoder();

/** A remote player's streams and terminal. */
export class RemoteIo extends Output implements Io {
  /** Set once they are let in. */
  player?: Player;
  /** Settles once all that was printed is sent, or need not be. */
  sent = Promise.resolve();
  readonly #remote: RemoteCall;

  constructor(remote: RemoteCall) {
    super();
    this.#remote = remote;
  }

  get windowSize(): Size {
    return this.#remote.connection.size;
  }

  get env(): Environment {
    return this.#remote.connection.env;
  }

  spell(command: string): string {
    return this.#remote.spell(command);
  }

  override print(...lines: string[]): void {
    super.print(...lines.map((line) => this.#respell(line)));
  }

  override warn(sentence: string): void {
    super.warn(this.#respell(sentence));
  }

  printBytes(bytes: Uint8Array): void {
    this.sent = this.#remote.connection.write(this.#withLineEnds(bytes));
  }

  withProgress<Result>(work: Work<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const task = this.player!.arcade.background.start(work, resolve, reject);
      this.#remote.connection.onCut(() => {
        reject(new OutputClosed());
        task.cancel();
      });
    });
  }

  lines(): Promise<Lines> {
    const { connection, hasPty } = this.#remote;
    const lines = linesOver(connection, hasPty ? "raw" : "pipe", SYSTEM_CLOCK);
    return Promise.resolve({ ...lines, ended: new Promise((resolve) => connection.onCut(resolve)) });
  }

  screen(): Connection {
    const { connection, hasPty } = this.#remote;
    if (!hasPty) {
      throw new Failure("There is no terminal: use ssh -t, or play a turn-based game with --plain.");
    }
    if (connection.env("TERM") !== "dumb") return connection;
    throw new Failure(
      "This terminal (TERM=dumb) cannot move its cursor: play a turn-based game with --plain.",
    );
  }

  async runSession(session: Session, first: Screen): Promise<number> {
    const { code, error } = await session.run(first);
    if (!(error instanceof TableMoved)) this.print(...session.farewell);
    if (error !== undefined) throw error;
    return code;
  }

  protected writeError(text: string): void {
    const { connection, hasPty, writeError } = this.#remote;
    const bytes = encoder.encode(text);
    // On a terminal the streams are one, as with any pty, so that their order is kept.
    if (hasPty || !writeError) this.printBytes(bytes);
    else this.sent = connection.untilCut(writeError(bytes));
  }

  #respell(text: string): string {
    return respell(text, this.#remote.spell, this.player?.account?.guest === true);
  }

  /** There is no kernel in between to add carriage returns. */
  #withLineEnds(bytes: Uint8Array): Uint8Array {
    if (!this.#remote.hasPty) return bytes;
    return encoder.encode(new TextDecoder().decode(bytes).replaceAll("\n", "\r\n"));
  }
}
