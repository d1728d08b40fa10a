import { Failure } from "../../base/errors.ts";
import { fetchPackages } from "../../base/shipped.ts";
import type { Call } from "../command.ts";
import { serveFlags } from "../serve/flags.ts";
import { isSupportedDeno, LEAST_DENO } from "../version.ts";

export async function serve(call: Call): Promise<void> {
  if (!isSupportedDeno(Deno.version.deno)) {
    throw new Failure(
      `This executable was compiled by Deno 1, which cannot serve: use Deno ${LEAST_DENO} or later.`,
    );
  }
  const flags = serveFlags(call);
  await fetchPackages("./core/server/");
  return (await import("../serve/run_host.ts")).runHost(call, flags);
}
