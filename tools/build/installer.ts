import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { replaceFile } from "../../core/base/atomic_file.ts";
import { Failure } from "../../core/base/errors.ts";
import { causeOf } from "../../core/base/files.ts";

const WINDOWS = Deno.build.os === "windows";
const RUN = "run -A --no-config";

export function isOnPath(folder: string): boolean {
  return (Deno.env.get("PATH") ?? "").split(delimiter).some((entry) => entry && resolve(entry) === folder);
}

/** The folder in whose `bin` to install: one that is on the path already, where there is one. */
export function defaultRoot(): string {
  const roots = (WINDOWS ? [".deno"] : [".local", ".deno"]).map((name) => join(homedir(), name));
  return Deno.env.get("DENO_INSTALL_ROOT") || (roots.find((root) => isOnPath(join(root, "bin"))) ?? roots[0]);
}

/** Replaces a file in one step, which also works while the old one is running. */
function place(path: string, bytes: Uint8Array, mode: number): string {
  try {
    // Made here, since unlike a player's folders these may be for everyone.
    Deno.mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, bytes, { mode });
    return path;
  } catch (cause) {
    throw new Failure(`Cannot write to ${path} (${causeOf(cause)}): name another folder with --root.`, {
      cause,
    });
  }
}

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The Deno that installs may be in a cache that gets cleared, so the script knows two more. */
function shellLauncher(bundle: string): string {
  const deno = shellQuote(Deno.execPath());
  return `#!/bin/sh
set -- ${RUN} ${shellQuote(bundle)} "$@"
if [ -x ${deno} ]; then exec ${deno} "$@"; fi
if command -v deno >/dev/null; then exec deno "$@"; fi
exec npx -y deno@${Deno.version.deno} "$@"
`;
}

function batchLauncher(): string {
  const deno = `"${Deno.execPath().replaceAll("%", "%%")}"`;
  const args = `${RUN} "%~dp0..\\lib\\ttycade\\ttycade.js" %*`;
  return [
    "@echo off",
    "setlocal",
    `set deno=${deno}`,
    "if not exist %deno% set deno=deno",
    `%deno% ${args}`,
    "",
  ].join("\r\n");
}

/** Gives the path of the command. */
export function installExecutable(executable: string, root: string): string {
  return place(resolve(root, "bin", basename(executable)), Deno.readFileSync(executable), 0o755);
}

/** Installs a copy of the bundle and a script that runs it. Gives the path of the command. */
export function installBundle(bundle: string, root: string): string {
  const copy = place(resolve(root, "lib", "ttycade", "ttycade.js"), Deno.readFileSync(bundle), 0o644);
  const [name, script] = WINDOWS ? ["ttycade.cmd", batchLauncher()] : ["ttycade", shellLauncher(copy)];
  return place(resolve(root, "bin", name), new TextEncoder().encode(script), 0o755);
}
