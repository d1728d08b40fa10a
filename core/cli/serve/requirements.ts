import { Failure } from "../../base/errors.ts";
import { fetchPackages } from "../../base/shipped.ts";
import { isSupportedDeno, LEAST_DENO } from "../version.ts";

/** Makes sure that a host's code can run, with the packages of these scopes, and then loads some of it. */
export async function loadHostCode<Module>(scopes: string[], load: () => Promise<Module>): Promise<Module> {
  if (!isSupportedDeno(Deno.version.deno)) {
    throw new Failure(
      `This executable was compiled by Deno 1, which cannot serve: use Deno ${LEAST_DENO} or later.`,
    );
  }
  for (const scope of scopes) await fetchPackages(scope);
  return load();
}
