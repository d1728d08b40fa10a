// Tests that need more than Deno. .ci/run installs all of it, and sets TTYCADE_CI so that none is left out.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const reported = new Set();

/** For a test's `ignore`: says once what is left out, and is an error in CI. */
export function leaveOut(reason) {
  if (Deno.env.get("TTYCADE_CI")) throw new Error(`No test may be left out in CI, but ${reason}.`);
  if (!reported.has(reason)) addEventListener("unload", () => console.error(`Tests left out: ${reason}.`));
  reported.add(reason);
  return true;
}

/** For a test's `ignore`: whether a program is missing from the PATH. */
export function lacks(program) {
  const found = Deno.env.get("PATH").split(delimiter).some((folder) => existsSync(join(folder, program)));
  return !found && leaveOut(`${program} is not installed`);
}
