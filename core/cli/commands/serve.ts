import type { Call } from "../command.ts";
import { serveFlags } from "../serve/flags.ts";
import { loadHostCode } from "../serve/requirements.ts";

export async function serve(call: Call): Promise<void> {
  const flags = serveFlags(call);
  const scopes = ["./core/server/", "./core/store/sql/"];
  return (await loadHostCode(scopes, () => import("../serve/run_host.ts"))).runHost(call, flags);
}
