import type { AuthRequest, Client } from "./library.ts";
import { isSigned, keyText, offeredKey } from "./keys.ts";

/** An agent may hold many keys, and each takes two requests. */
const MAX_REQUESTS = 40;

/** Who is at the other end. A guest has no key. */
export interface Login {
  user: string;
  key?: string;
}

/** Lets a client log in. With `allowed`, only those keys get in, and no guest. */
export function awaitLogin(
  client: Client,
  allowed: ReadonlySet<string> | undefined,
  done: (login: Login) => void,
  onTooManyTries: () => void,
): void {
  const methods = allowed ? ["publickey"] : ["publickey", "keyboard-interactive"];
  let requests = 0;
  let login: Login;

  function judge(request: AuthRequest): void {
    const user = request.username;
    if (request.method === "keyboard-interactive" && !allowed) {
      // Clients try this after their keys. Since it asks nothing, a guest sees no prompt.
      login = { user };
      return request.accept();
    }
    const key = request.method === "publickey" ? offeredKey(request) : undefined;
    if (!key || allowed?.has(keyText(key)) === false) {
      return request.reject(methods);
    }
    // Anyone can offer a key. Accepting an offer only invites the client to sign.
    if (!request.signature) return request.accept();
    if (!isSigned(key, request)) return request.reject(methods);
    login = { user, key: keyText(key) };
    request.accept();
  }

  client.on("authentication", (request) => ++requests > MAX_REQUESTS ? onTooManyTries() : judge(request));
  client.on("ready", () => done(login));
}
