// Carries one player's terminal to the node that has their table.
import type { Buffer } from "node:buffer";
import { connect, type Socket } from "node:net";
import type { Readable } from "node:stream";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import { RESCUE } from "../../terminal/modes.ts";
import type { Address } from "../public_addresses.ts";
import { VARIABLES } from "../ssh/channel_connection.ts";
import { type ClientChannel, type ParsedKey, ssh2 } from "../ssh/library.ts";
import type { HostClient } from "../client.ts";
import type { Destination } from "../tables/errors.ts";
import { FLOWING, type Hello, LINK_ALGORITHMS, LOGIN_TIME, type Message, STALLED } from "./protocol.ts";

/** A player who has not taken some output after so many milliseconds has stalled. */
const STALL_TIME = 100;

/** How a relay has ended. Without a destination, the player had gone back to the launcher. */
export type RelayEnd =
  | { type: "exited"; code: number }
  | { type: "moved" | "broken" | "unreachable"; destination?: Destination };

const encoder = new TextEncoder();

export class Relay {
  readonly #client: HostClient;
  readonly #hello: Hello;
  readonly #key: string;
  readonly #socket: Socket;
  #destination?: Destination;
  #end?: RelayEnd;
  #arrived = false;
  #shown = false;

  constructor({ hostname, port }: Address, key: string, client: HostClient, hello: Hello) {
    [this.#client, this.#hello, this.#key, this.#destination] = [client, hello, key, hello.destination];
    this.#socket = connect({ host: hostname, port }).setNoDelay(true).on("error", () => this.cut());
  }

  cut(): void {
    this.#socket.destroy();
  }

  async run(): Promise<RelayEnd> {
    const { connection, visit: { hasPty }, words } = this.#client;
    const stopListening = connection.onCut(() => this.cut());
    const channel = await this.#open();
    if (channel) {
      channel.on("exit", (code) => this.#end ??= { type: "exited", code });
      connection.open(({ type }) => {
        if (type === "resized") channel.setWindow(connection.size.height, connection.size.width, 0, 0);
      });
      const closed = new Promise((resolve) => channel.on("close", resolve));
      await Promise.allSettled([this.#passOutput(channel), this.#passMessages(channel.stderr), closed]);
      connection.close();
      connection.dismissReader();
    }
    stopListening();
    this.cut();
    if (this.#end) return this.#end;
    // The other node had no chance to put the terminal back.
    const tidy = hasPty && !words.includes("--plain") ? RESCUE : hasPty ? "\r\n" : "\n";
    if (this.#shown) await connection.write(encoder.encode(tidy));
    return { type: channel ? "broken" : "unreachable", destination: this.#destination };
  }

  /** Logs in, and starts the command. Gives nothing if that fails, or if the other side is not a node. */
  #open(): Promise<ClientChannel | undefined> {
    const { connection: { env, size }, visit: { hasPty } } = this.#client;
    const publicKey = (ssh2.utils.parseKey(this.#key) as ParsedKey).getPublicSSH();
    const options = {
      env: Object.fromEntries(
        VARIABLES.flatMap((name) => env(name) === undefined ? [] : [[name, env(name)!]]),
      ),
      pty: hasPty ? { term: env("TERM") ?? "", cols: size.width, rows: size.height } : undefined,
    };
    const ssh = new ssh2.Client();
    return new Promise((resolve) => {
      this.#socket.on("close", () => resolve(undefined));
      ssh.on("error", () => this.cut()).on("ready", () => {
        ssh.exec(
          JSON.stringify(this.#hello),
          options,
          (error, channel) => error ? this.cut() : resolve(channel),
        );
      });
      ssh.connect({
        sock: this.#socket,
        username: "node",
        privateKey: this.#key,
        hostVerifier: (key: Buffer) => key.equals(publicKey),
        algorithms: LINK_ALGORITHMS,
        readyTimeout: LOGIN_TIME,
      });
    });
  }

  async #passOutput(channel: ClientChannel): Promise<void> {
    const { connection, visit: { hasPty } } = this.#client;
    for await (const bytes of channel.iterator({ destroyOnReturn: false })) {
      // Until now the other node might have sent the player on, and their input would have been lost.
      if (!this.#shown) this.#passInput(channel);
      this.#shown = true;
      let stalled = false;
      // A pipe is made to wait instead, and could send no signal after the end of its input.
      const cancel = hasPty &&
        SYSTEM_CLOCK.after(STALL_TIME, () => (stalled = true, channel.signal(STALLED)));
      await connection.write(bytes);
      if (cancel) cancel();
      if (stalled) channel.signal(FLOWING);
    }
  }

  async #passInput(channel: ClientChannel): Promise<void> {
    const { connection } = this.#client;
    channel.on("error", () => this.cut());
    for (let bytes; !this.#socket.destroyed && (bytes = await connection.read());) {
      await new Promise((resolve) => channel.write(bytes!.slice(), resolve));
    }
    if (!this.#socket.destroyed && !this.#end) channel.end();
  }

  async #passMessages(stream: Readable): Promise<void> {
    let unfinished = "";
    for await (const text of stream.setEncoding("utf8")) {
      const lines = (unfinished + text).split("\n");
      unfinished = lines.pop()!;
      for (const line of lines) this.#receive(JSON.parse(line));
    }
  }

  #receive({ error, scene, moved }: Message): void {
    const { connection, visit } = this.#client;
    if (moved) this.#end = { type: "moved", destination: moved };
    if (error) (visit.writeError ?? connection.write.bind(connection))(encoder.encode(error));
    if (!scene) return;
    connection.setScene?.(scene);
    // The way back, should the link break.
    const verb = scene.command?.[0] === "watch" ? "watch" : "join";
    this.#arrived ||= scene.table !== undefined;
    if (this.#arrived) this.#destination = scene.table ? { code: scene.table, verb, again: true } : undefined;
  }
}
