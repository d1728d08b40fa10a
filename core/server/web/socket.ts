// One page's WebSocket: its messages are checked, and its hello starts a visit.
import * as v from "valibot";
import { messageOf } from "../../base/errors.ts";
import { PRINTS } from "../public_addresses.ts";
import type { Host } from "../host.ts";
import { MAX_COMMAND_LENGTH } from "../limits/limits.ts";
import { TokenBucket } from "../limits/token_bucket.ts";
import type { Caller } from "./caller.ts";
import type { Tunnel } from "./tunnel.ts";
import type { Hello, PageMessage } from "./protocol.ts";
import { SocketConnection } from "./socket_connection.ts";

export const MAX_MESSAGE_BYTES = 8192;
const MESSAGES_PER_SECOND = 300;
const MESSAGE_BURST = 1000;
/** A page pings every few seconds, but a browser wakes a hidden one only once a minute. */
const LONGEST_SILENCE = 150_000;
/** The page closes the socket after "exit". Closing it here, with input unread, could lose the last output. */
const CLOSING_TIME = 5000;

const SIZE = v.object({ width: v.number(), height: v.number() });
const MESSAGE: v.GenericSchema<PageMessage> = v.variant("type", [
  v.object({
    type: v.literal("hello"),
    words: v.pipe(v.array(v.string()), v.check((words) => words.join(" ").length <= MAX_COMMAND_LENGTH)),
    size: v.optional(SIZE),
  }),
  v.object({ type: v.literal("resize"), size: SIZE }),
  v.object({ type: v.literal("ping") }),
]);
const MESSAGE_TEXT = v.pipe(v.string(), v.parseJson(), MESSAGE);

export function serveSocket(
  host: Host,
  socket: WebSocket,
  { address, token }: Caller,
  tunnel: Tunnel,
): void {
  const connection = new SocketConnection(socket);
  const rate = new TokenBucket(host.clock, MESSAGES_PER_SECOND, MESSAGE_BURST);
  let state: "new" | "visiting" | "ended" = "new";

  function end(code: number): void {
    state = "ended";
    connection.tell({ type: "exit", code });
    connection.hangUp();
    tunnel.admitted = false;
    tunnel.closeAfter(CLOSING_TIME);
  }

  function refuse(reason: string): void {
    host.logRefusal(address, reason);
    connection.sayLast(reason);
    end(1);
  }

  async function visit({ words, size }: Hello): Promise<void> {
    let leave;
    try {
      leave = host.connect(address);
    } catch (error) {
      connection.sayLast(messageOf(error));
      return end(1);
    }
    state = "visiting";
    tunnel.admitted = true;
    if (size) connection.resize(size);
    const code = await host.visit({
      credential: token === undefined ? undefined : { token },
      wishedName: "player",
      address,
      command: size || PRINTS.test(words.join(" ")) ? words : [...words, "--plain"],
      connection,
      hasPty: size !== undefined,
      inBrowser: true,
    }).finally(leave);
    end(code);
  }

  function receive(data: string | ArrayBuffer): void {
    if (!rate.take()) return refuse("Too much input came too fast: connect again.");
    if ((typeof data === "string" ? data.length : data.byteLength) > MAX_MESSAGE_BYTES) {
      return refuse(`That message is too long: the limit is ${MAX_MESSAGE_BYTES} bytes.`);
    }
    if (typeof data !== "string" && state === "visiting") return connection.receive(new Uint8Array(data));
    const { success, output: message } = v.safeParse(MESSAGE_TEXT, data);
    if (!success || (message.type === "hello") !== (state === "new")) {
      refuse("The page and the host do not understand each other: reload the page.");
    } else if (message.type === "hello") visit(message);
    else if (message.type === "resize") connection.resize(message.size);
    else connection.tell({ type: "pong" });
  }

  socket.binaryType = "arraybuffer";
  socket.onclose = socket.onerror = () => connection.hangUp();
  socket.onmessage = ({ data }) => {
    if (state === "ended") return;
    tunnel.noteMessage(LONGEST_SILENCE);
    receive(data);
  };
}
