import { dirname, join } from "node:path";
import { Failure, messageOf } from "../../core/base/errors.ts";
import { isSupportedDeno, LEAST_DENO } from "../../core/cli/version.ts";
import { writeBundle } from "./bundler.ts";
import { DENO1_FLAGS, DENO1_VERSION } from "./deno1/options.ts";

export interface CompileOptions {
  /** One of the targets of `deno compile`. Default: this computer. */
  target?: string;
  /** The Deno that compiles. Default: the running one. */
  deno?: string;
}

const WAYS_OUT = [
  "Ways out:",
  "  - try again where dl.deno.land can be reached (HTTPS_PROXY names a proxy);",
  "  - set DENORT_BIN to a denort of the same version, from Deno's releases;",
  `  - compile with Deno ${DENO1_VERSION}, which needs no download: deno task compile --deno PATH;`,
  "  - do without an executable: deno task bundle, or deno task install.",
].join("\n");

function run(
  command: string,
  args: string[],
  env: Record<string, string> = {},
): { success: boolean; text: string } {
  try {
    const options = { args, env: { ...env, NO_COLOR: "1" }, stdin: "null" } as const;
    const { success, stdout, stderr } = new Deno.Command(command, options).outputSync();
    return { success, text: new TextDecoder().decode(success ? stdout : stderr).trim() };
  } catch (error) {
    return { success: false, text: messageOf(error) };
  }
}

function identify(deno: string, scratch: string): { version: string; path: string } {
  const script = "console.log(Deno.version.deno, Deno.execPath())";
  const { success, text } = run(deno, ["eval", "--no-config", script], { DENO_DIR: scratch });
  const [, version, path] = /^(\d\S*) (.+)$/.exec(text) ?? [];
  if (success && path) return { version, path };
  throw new Failure(`${deno} does not run as Deno: give --deno the path of a deno executable.`);
}

/** What to give `deno compile`. Deno 1 gets a bundle of its own, with the shim. */
async function inputFor(
  { deno, target }: CompileOptions,
  bundle: string,
  scratch: string,
): Promise<{ args: string[]; env?: Record<string, string> }> {
  if (deno === undefined) return { args: [bundle] };
  const { version, path } = identify(deno, scratch);
  if (isSupportedDeno(version)) return { args: [bundle] };
  if (version !== DENO1_VERSION) {
    throw new Failure(
      `Deno ${version} cannot compile ttycade: use ${LEAST_DENO} or later, or ${DENO1_VERSION}.`,
    );
  }
  const shimmed = join(scratch, "ttycade.js");
  await writeBundle(shimmed, { deno1: true });
  // It is its own runtime, and its cache would clash with a later Deno's.
  const runtime = isNative(target) && { DENORT_BIN: Deno.env.get("DENORT_BIN") ?? path };
  return { args: [...DENO1_FLAGS, shimmed], env: { DENO_DIR: scratch, ...runtime } };
}

function isNative(target: string | undefined): boolean {
  return target === undefined || target === Deno.build.target;
}

/** A compile can succeed and give plain Deno, if DENORT_BIN names the wrong file. */
function assertAnswersAsBundle(executable: string, bundle: string): void {
  const expected = run(Deno.execPath(), ["run", "-A", "--no-config", bundle, "--version"]).text;
  const { text } = run(executable, ["--version"]);
  if (text === expected && /^ttycade \d\S*$/.test(text)) return;
  const [answer] = text.split("\n");
  throw new Failure(
    `The compiled file answers --version with "${answer}", so it is not ttycade and was removed: ` +
      "if DENORT_BIN is set, make it name the denort of the compiler's version.",
  );
}

/** Compiles a bundle into an executable beside it, and gives its path. A failure leaves the old one there. */
export async function compile(bundle: string, { target, deno }: CompileOptions = {}): Promise<string> {
  const name = (target ?? Deno.build.target).includes("windows") ? "ttycade.exe" : "ttycade";
  const scratch = Deno.makeTempDirSync({ dir: dirname(bundle), prefix: "compile-" });
  try {
    const draft = join(scratch, name);
    const flags = [
      "--no-config",
      "--no-check",
      "-A",
      "--output",
      draft,
      ...target ? ["--target", target] : [],
    ];
    const { args, env } = await inputFor({ deno, target }, bundle, scratch);
    const { success, text } = run(deno ?? Deno.execPath(), ["compile", ...flags, ...args], env);
    if (!success && /dl\.deno\.land|download/i.test(text)) {
      throw new Failure(
        `Deno could not download denort, the runtime that an executable is built on. ${WAYS_OUT}`,
      );
    }
    if (!success) throw new Failure(`deno compile failed:\n${text}`);
    if (isNative(target)) assertAnswersAsBundle(draft, bundle);
    const executable = join(dirname(bundle), name);
    // Older versions leave it writable by everyone.
    if (Deno.build.os !== "windows") Deno.chmodSync(draft, 0o755);
    Deno.renameSync(draft, executable);
    return executable;
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
