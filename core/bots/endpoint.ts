import { Buffer } from "node:buffer";
import { messageOf, UsageError } from "../base/errors.ts";
import { attempt, concatenate } from "../base/files.ts";
import { sizeText } from "../base/size_text.ts";
import { isPlainUrlPath, withoutCredentials } from "../engine/game/bot_address.ts";
import { isShallow } from "../sandbox/host/answers.ts";
import { THINKING_TIME } from "../sandbox/limits.ts";
import type { OutsideRequest } from "../sdk/contract.ts";
import type { Json } from "../sdk/values.ts";

export const DEFAULT_TIMEOUT = 500;
const MAX_REPLY_BYTES = 64 << 10;

/** The JSON that came back, or why none did. */
export type Reply = { json: Json; problem?: undefined } | { json?: undefined; problem: string };

async function readReply(response: Response): Promise<Reply> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of response.body ?? []) {
    if ((size += part.length) > MAX_REPLY_BYTES) {
      return { problem: `its reply was over ${sizeText(MAX_REPLY_BYTES)}` };
    }
    parts.push(part);
  }
  if (!response.ok) return { problem: `it answered with status ${response.status}` };
  const json: Json | undefined = attempt(() => JSON.parse(new TextDecoder().decode(concatenate(parts))));
  if (json === undefined) return { problem: "its reply was not JSON" };
  return isShallow(json) ? { json } : { problem: "its reply was nested too deeply" };
}

/** The runtime's own account of a failure may quote the URL, with its query. */
function connectionProblem(error: unknown): string {
  const text = `${messageOf(error)} ${messageOf((error as Error).cause)}`;
  if (/refused/i.test(text)) return "it refused the connection";
  if (/certificate/i.test(text)) return "its certificate is not trusted";
  return /dns error/i.test(text) ? "its host was not found" : "the connection failed";
}

/** The URL that a player gave for a bot. Requests go to it or below it, and nowhere else. */
export class Endpoint {
  readonly #url: URL;
  readonly #headers: Record<string, string> = {};

  constructor(address: string) {
    const url = attempt(() => new URL(address));
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new UsageError(
        `"${withoutCredentials(address)}" cannot be a bot: use a URL such as http://localhost:8000.`,
      );
    }
    if (url.username || url.password) {
      const login = `${url.username}:${url.password}`;
      this.#headers.authorization = `Basic ${
        Buffer.from(attempt(() => decodeURIComponent(login)) ?? login).toString("base64")
      }`;
    }
    url.username = url.password = url.hash = "";
    this.#url = url;
  }

  /** It never rejects. Redirects are not followed. */
  async send(
    { path, body, timeout = DEFAULT_TIMEOUT }: OutsideRequest,
    signal?: AbortSignal,
  ): Promise<Reply> {
    if (!isPlainUrlPath(path)) return { problem: "the game asked for a path that is not below the URL" };
    const url = new URL(this.#url);
    if (path !== "") url.pathname = `${url.pathname.replace(/\/$/, "")}/${path.replace(/^\//, "")}`;
    const limit = Math.min(timeout, THINKING_TIME.bot);
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const timer = setTimeout(abort, limit);
    signal?.addEventListener("abort", abort);
    try {
      const post = body !== undefined && { method: "POST", body: JSON.stringify(body) };
      const headers = { ...this.#headers, ...post && { "content-type": "application/json" } };
      return await readReply(
        await fetch(url, { ...post, headers, redirect: "manual", signal: controller.signal }),
      );
    } catch (error) {
      return {
        problem: controller.signal.aborted ? `it took more than ${limit} ms` : connectionProblem(error),
      };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}
