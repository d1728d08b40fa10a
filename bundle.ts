// Behind the tasks bundle, compile and install.
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Failure, messageOf, UsageError } from "./core/base/errors.ts";
import { ROOT, writeBundle } from "./tools/build/bundler.ts";
import { compile } from "./tools/build/compiler.ts";
import { defaultRoot, installBundle, installExecutable, isOnPath } from "./tools/build/installer.ts";

const USAGE = `deno task bundle  [--out DIR]                             writes DIR/ttycade.js (default: dist)
deno task compile [--out DIR] [--deno PATH] [--target T]  writes DIR/ttycade too, compiled by the Deno at PATH
deno task install [--out DIR] [--deno PATH] [--root DIR]  puts ttycade in the bin folder of the root`;

type Flags = Partial<
  Record<"compile" | "install" | "help", boolean> & Record<"out" | "deno" | "target" | "root", string>
>;

function readFlags(): Flags {
  const [on, text] = [{ type: "boolean" }, { type: "string" }] as const;
  const options = { compile: on, install: on, help: on, out: text, deno: text, target: text, root: text };
  try {
    const { values } = parseArgs({ args: Deno.args, options });
    const applies = { deno: values.compile || values.install, target: values.compile, root: values.install };
    const stray = Object.entries(applies).find(([name, applies]) => name in values && !applies);
    if (stray) throw new Error(`--${stray[0]} does not apply to this task`);
    return values;
  } catch (error) {
    throw new UsageError(`${messageOf(error)}\n${USAGE}`);
  }
}

/** A task runs in the checkout, but a path means what it did where it was typed. */
function typedPath(path: string): string {
  return resolve(Deno.env.get("INIT_CWD") ?? ".", path);
}

async function install(bundle: string, root: string, deno: string | undefined): Promise<void> {
  let executable;
  try {
    executable = await compile(bundle, { deno });
  } catch (error) {
    // Whoever names a compiler wants an executable.
    if (!(error instanceof Failure) || deno !== undefined) throw error;
    console.log("No executable could be built (deno task compile says why), so ttycade will run on Deno.");
  }
  const command = executable ? installExecutable(executable, root) : installBundle(bundle, root);
  console.log(`Installed ${command}`);
  if (!isOnPath(dirname(command))) console.log(`${dirname(command)} is not on your PATH: add it there.`);
}

async function main(): Promise<void> {
  const flags = readFlags();
  if (flags.help) return console.log(USAGE);
  const bundle = join(flags.out === undefined ? join(ROOT, "dist") : typedPath(flags.out), "ttycade.js");
  const deno = flags.deno !== undefined && /[\\/]/.test(flags.deno) ? typedPath(flags.deno) : flags.deno;
  await writeBundle(bundle);
  console.log(`Wrote ${bundle}`);
  if (flags.install) await install(bundle, typedPath(flags.root ?? defaultRoot()), deno);
  else if (flags.compile) console.log(`Wrote ${await compile(bundle, { target: flags.target, deno })}`);
}

try {
  await main();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  Deno.exit(error instanceof UsageError ? 2 : 1);
}
