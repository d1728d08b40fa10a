import { writeFileSync } from "node:fs";
import { startMatch } from "../../../core/arcade/matches.ts";
import { openLocalPlayer } from "../../../core/cli/local_player.ts";
import { scratchFolder } from "../../support/cli.ts";

export const WINDOW = { width: 80, height: 24 };
export const DUEL = { size: "7x7", rounds: "1" };

/** A server on loopback that notes each request, and answers with JSON or with a whole `Response`. */
export function botServer(answer) {
  const requests = [];
  let release;
  const closing = new Promise((resolve) => release = resolve);
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname: path, search } = new URL(request.url);
    const { method, headers } = request;
    const seen = { method, path, search, login: headers.get("authorization") };
    requests.push(seen);
    if (method === "POST") seen.body = await request.json().catch(() => undefined);
    const reply = await answer(seen, closing);
    return reply instanceof Response ? reply : Response.json(reply ?? {});
  });
  const host = `127.0.0.1:${server.addr.port}`;
  const close = () => (release(), server.shutdown());
  return { host, url: `http://${host}`, requests, close, [Symbol.asyncDispose]: close };
}

/** Writes files into a new folder, and gives the path of the first. */
export function botFile(files) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
  return `${folder}/${Object.keys(files)[0]}`;
}

export function newPlayer(more = {}) {
  const data = scratchFolder();
  return openLocalPlayer({ data, settings: `${data}/settings.json`, login: "Ada", ...more });
}

export function start(player, game, request) {
  return startMatch(player, player.arcade.catalog.find(game), request, WINDOW);
}

export async function until(condition, step = () => {}) {
  for (const end = Date.now() + 30_000; !condition(); step()) {
    if (Date.now() > end) throw new Error(`never: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}
