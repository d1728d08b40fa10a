// Runs before any package is known to be there, so nothing that it imports statically may need one.
import { Failure } from "../../base/errors.ts";
import { fetchPackages } from "../../base/shipped.ts";
import { LocalOutput } from "./output.ts";
import { isSupportedDeno, LEAST_DENO } from "../version.ts";

/** Makes sure that the arcade can run, and then runs a command line. Gives the exit code. */
export async function start(words: string[]): Promise<number> {
  // A host starts one of these for each plugin in use.
  if (words[0] === "--sandbox-process") return (await import("./sandbox_process.ts")).runSandboxProcess();
  const output = new LocalOutput();
  if (!isSupportedDeno(Deno.version.deno)) {
    output.warn(`This needs Deno ${LEAST_DENO} or later, not ${Deno.version.deno}: run "deno upgrade".`);
    return 1;
  }
  try {
    await fetchPackages();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    output.warn(error.message);
    return 1;
  }
  const { main } = await import("../main.ts");
  return main(words);
}
