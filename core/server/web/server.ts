// The host's web side: the page, the cookie that is a browser's account, and the WebSocket.
import { Failure } from "../../base/errors.ts";
import { newBrowserToken } from "../../store/sql/host_store.ts";
import type { Host, Listener } from "../host.ts";
import { describeCrash } from "../log.ts";
import { Health } from "../monitoring/health.ts";
import type { Proxies } from "../proxy/proxies.ts";
import { Assets, CONTENT_POLICY } from "./assets.ts";
import { type Caller, callerOf, cookieFor } from "./caller.ts";
import { Gate } from "./gate.ts";
import type { Tunnel } from "./tunnel.ts";
import { serveSocket } from "./socket.ts";

/** Connections that are not yet a player's. */
const MAX_WAITING = 1000;
/** A browser loads a page over as many as six connections. */
const CONNECTIONS_PER_PAGE = 6;
/** Bytes that may arrive without completing a request or a message. */
const MAX_UNFINISHED = 64 * 1024;
const MAX_LINK_CODE_BYTES = 100;

const GUARD_HEADERS = {
  "content-security-policy": CONTENT_POLICY,
  "x-content-type-options": "nosniff",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  // With "no-referrer", a browser would leave the origin out of the page's own requests.
  "referrer-policy": "same-origin",
};

function refusal(status: number, sentence: string): Response {
  return new Response(sentence, { status });
}

class Site {
  readonly #host: Host;
  readonly #health: Health;
  readonly #assets: Assets;

  constructor(host: Host) {
    this.#host = host;
    this.#health = new Health(host);
    this.#assets = new Assets(host.name);
  }

  async answer(request: Request, tunnel: Tunnel): Promise<Response> {
    const path = URL.parse(request.url)?.pathname ?? "";
    // A balancer's check may name any host, or none.
    if (path === "/healthz") return this.#health.response();
    const hostname = this.#host.addresses.http?.hostname ?? "localhost";
    const { address, isProxied, believesForwardedFor } = tunnel;
    const names = [hostname, `${hostname}.local`];
    const caller = callerOf(request.headers, address, { isProxied, believesForwardedFor, names });
    if (!caller) {
      return refusal(
        421,
        "This arcade does not go by that name: its operator can add it with --http-address.",
      );
    }
    const route = `${request.method} ${path}`;
    if (["GET /socket", "POST /cookie", "POST /link"].includes(route) && !caller.fromPage) {
      return refusal(
        403,
        "Only the arcade's own page may ask that. Behind a proxy, the host needs --trust-proxy.",
      );
    }
    if (route === "GET /socket") return this.#upgrade(request, caller, tunnel);
    if (route === "POST /cookie") return await this.#giveCookie(caller);
    if (route === "POST /link") return await this.#link(request, caller);
    const reads = request.method === "GET" || request.method === "HEAD";
    return reads && await this.#assets.answer(request, path) || refusal(404, "There is no such page.");
  }

  #upgrade(request: Request, caller: Caller, tunnel: Tunnel): Response {
    try {
      // The page's pings and the gate find dead links.
      const { socket, response } = Deno.upgradeWebSocket(request, { idleTimeout: 0 });
      serveSocket(this.#host, socket, caller, tunnel);
      return response;
    } catch {
      return refusal(400, "This address is for a WebSocket.");
    }
  }

  /** Nothing is stored: a token gets its account when it first plays. Each visit renews the cookie. */
  async #giveCookie({ token = newBrowserToken(), secure }: Caller): Promise<Response> {
    // The page asks before each socket, and after a 503 it keeps trying.
    if (!await this.#health.databaseAnswers()) return refusal(503, "The database does not answer.");
    const response = await this.#host.allows({ token }) ? new Response(null, { status: 204 }) : refusal(
      401,
      'This arcade is for its members. Run "link" there over SSH, with your key, to get a code.',
    );
    response.headers.set("set-cookie", cookieFor(token, secure));
    return response;
  }

  async #link(request: Request, { token, address }: Caller): Promise<Response> {
    if (token === undefined) {
      return refusal(400, "This browser keeps no cookie: allow them, and reload the page.");
    }
    if (!(Number(request.headers.get("content-length") ?? NaN) <= MAX_LINK_CODE_BYTES)) {
      return refusal(413, "That is too long for a link code.");
    }
    // It counts as a connection, which limits the rate of guessing.
    this.#host.connect(address)();
    await this.#host.store.credentials.link(await request.text().catch(() => ""), { token });
    return new Response(null, { status: 204 });
  }
}

export function listenWeb(host: Host, hostname: string, port: number, proxies?: Proxies): Listener {
  const listener = Deno.listen({ hostname, port });
  const requestTime = 1000 * host.limits.loginSeconds || Infinity;
  const gate = new Gate(listener, {
    perAddress: CONNECTIONS_PER_PAGE * host.limits.perAddress,
    waiting: MAX_WAITING,
    requestTime,
    unfinishedBytes: MAX_UNFINISHED,
    proxies,
    onRefusal: (address, reason) => host.logRefusal(address, reason),
  });
  const site = new Site(host);
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request, { remoteAddr }) => {
      const tunnel = gate.tunnelOf(remoteAddr);
      if (!tunnel) return refusal(421, "This port is the host's own.");
      tunnel.noteMessage(requestTime);
      const response = await site.answer(request, tunnel).catch((error) => {
        if (error instanceof Failure) return refusal(400, error.message);
        host.log("crash", { address: tunnel.address, error: describeCrash(error) });
        return refusal(500, "It crashed: tell the operator, whose log has the details.");
      });
      if (response.status === 101) return response;
      for (const [name, value] of Object.entries(GUARD_HEADERS)) response.headers.set(name, value);
      return response;
    },
  );
  gate.relayTo(server.addr);
  return {
    port: listener.addr.port,
    close(): Promise<void> {
      gate.close();
      return server.shutdown();
    },
  };
}
