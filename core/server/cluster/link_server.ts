// Where other nodes bring the players whose table is at this one.
import { type AddressInfo, createServer, type Socket } from "node:net";
import { SYSTEM_CLOCK } from "../../base/time/system_clock.ts";
import type { Scene } from "../../terminal/scene.ts";
import type { Log } from "../log.ts";
import { ChannelConnection } from "../ssh/channel_connection.ts";
import { keyText } from "../ssh/keys.ts";
import { type Channel, type Client, type ParsedKey, type Session, ssh2 } from "../ssh/library.ts";
import { awaitLogin } from "../ssh/login.ts";
import type { Visit } from "../visit.ts";
import { type Hello, LINK_ALGORITHMS, LINK_VERSION, LOGIN_TIME, type Message, STALLED } from "./protocol.ts";

const MAX_BYTES_BEFORE_LOGIN = 32 * 1024;
/** Connections that have not logged in. Beyond it the oldest is cut, so that strangers cannot keep nodes out. */
const MAX_WAITING = 2000;

export interface LinkServer {
  port: number;
  /** Cuts every link at once. */
  close(): void;
}

export interface LinkHandler {
  /** The private key that all nodes share. */
  key: string;
  log: Log;
  /** Gives the exit code. `cut` drops the link. */
  visit(visit: Visit, from: string, cut: () => void): Promise<number>;
}

const encoder = new TextEncoder();

/** A relayed player's terminal. */
class RelayedConnection extends ChannelConnection {
  #scene = "";

  tell(message: Message): Promise<void> {
    return this.writeError(encoder.encode(`${JSON.stringify(message)}\n`));
  }

  setScene(scene: Scene): void {
    const text = JSON.stringify(scene);
    if (text !== this.#scene) this.tell({ scene });
    this.#scene = text;
  }
}

function serveSession(session: Session, socket: Socket, handler: LinkHandler): void {
  let stall: PromiseWithResolvers<void> | undefined;
  // Without this, two megabytes of frames could queue up for a player who has stopped reading.
  const connection = new RelayedConnection(session, () => stall?.promise);
  session.on("signal", (_, __, { name }) => {
    stall?.resolve();
    stall = name === STALLED ? Promise.withResolvers() : undefined;
  });
  socket.on("close", () => connection.hangUp());

  async function refuse({ version, node }: Hello): Promise<number> {
    handler.log("problem", {
      message:
        `Node ${node} speaks version ${version} of the link, and this one ${LINK_VERSION}: finish the upgrade.`,
    });
    const sentence =
      "That table is on a machine with another release of ttycade: try again after the upgrade.";
    await connection.tell({ error: `ttycade: ${sentence}${connection.hasPty ? "\r\n" : "\n"}` });
    return 1;
  }

  function visit(hello: Hello): Promise<number> {
    const { node, visit, account, credential, address, inBrowser, words, destination } = hello;
    const sendOn = (moved: Hello["destination"]): void => void connection.tell({ moved });
    const relayed: Visit = {
      credential,
      wishedName: "",
      address,
      command: words,
      connection,
      hasPty: connection.hasPty,
      writeError: (bytes) => connection.tell({ error: new TextDecoder().decode(bytes) }),
      inBrowser,
      relayed: { visit, account, destination, sendOn },
    };
    return handler.visit(relayed, node, () => socket.destroy());
  }

  async function run(channel: Channel, hello: Hello): Promise<void> {
    connection.attach(channel);
    await connection.exit(await (hello.version === LINK_VERSION ? visit(hello) : refuse(hello)));
  }

  session.on("exec", (accept, _, { command }) => {
    const channel = accept();
    // A crash is the host's to log. The other node tries again.
    if (channel) run(channel, JSON.parse(command)).catch((error) => (socket.destroy(), reportError(error)));
  });
}

/** Rejects with the system's error if it cannot listen. */
export async function listenForNodes(
  hostname: string,
  port: number,
  handler: LinkHandler,
): Promise<LinkServer> {
  const allowed = new Set([keyText(ssh2.utils.parseKey(handler.key) as ParsedKey)]);
  const sockets = new Map<string, Socket>();
  const waiting = new Set<Socket>();

  function serve(client: Client, socket: Socket): void {
    client.on("error", () => socket.destroy());
    awaitLogin(client, allowed, () => waiting.delete(socket), () => socket.destroy());
    client.on("session", (accept) => serveSession(accept(), socket, handler));
  }

  const ssh = new ssh2.Server(
    { hostKeys: [handler.key], ident: "ttycade-node", algorithms: LINK_ALGORITHMS },
    (client, { ip, port }) => serve(client, sockets.get(`${ip} ${port}`)!),
  );
  const server = createServer((socket) => {
    socket.on("error", () => socket.destroy());
    const endpoint = `${socket.remoteAddress} ${socket.remotePort}`;
    if (!socket.remoteAddress || sockets.has(endpoint)) return void socket.destroy();
    if (waiting.add(socket).size > MAX_WAITING) waiting.values().next().value!.destroy();
    const cancel = SYSTEM_CLOCK.after(LOGIN_TIME, () => waiting.has(socket) && socket.destroy());
    sockets.set(endpoint, socket.setNoDelay(true));
    socket.on("close", () => (cancel(), sockets.delete(endpoint), waiting.delete(socket)));
    ssh.injectSocket(socket);
    let received = 0;
    socket.on("data", ({ length }) => {
      if (waiting.has(socket) && (received += length) > MAX_BYTES_BEFORE_LOGIN) socket.destroy();
    });
    socket.on("finish", () => socket.destroy());
  });
  await new Promise<void>((resolve, reject) =>
    server.on("error", reject).listen({ host: hostname, port }, resolve)
  );
  return {
    port: (server.address() as AddressInfo).port,
    close(): void {
      server.close();
      for (const socket of sockets.values()) socket.destroy();
    },
  };
}
