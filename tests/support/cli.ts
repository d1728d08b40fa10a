import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** The command that starts the arcade from source. */
export const FROM_SOURCE = [Deno.execPath(), "run", "-A", `${ROOT}mod.ts`];

const scratchRoot = Deno.makeTempDirSync({ prefix: "ttycade-test-" });
addEventListener("unload", () => Deno.removeSync(scratchRoot, { recursive: true }));

/** A new folder that goes when the tests end. */
export function scratchFolder() {
  return Deno.makeTempDirSync({ dir: scratchRoot });
}

/** An environment that does not depend on the terminal, locale or home of whoever runs the tests. */
export function cleanEnvironment(home, extra = {}) {
  const personal = /^(NO_COLOR|FORCE_COLOR|COLORTERM|COLORFGBG|WT_SESSION|LC_.*|TTYCADE_.*)$/;
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => !personal.test(name));
  const own = { TERM: "xterm-256color", LANG: "C.UTF-8", USER: "ada", LOGNAME: "ada", TTYCADE_HOME: home };
  return { ...Object.fromEntries(inherited), DENO_NO_UPDATE_CHECK: "1", ...own, ...extra };
}

/** Runs a command without a terminal. */
export async function ttycade(
  args,
  { home = scratchFolder(), input = "", env, cwd = home, program = FROM_SOURCE } = {},
) {
  const child = new Deno.Command(program[0], {
    args: [...program.slice(1), ...args],
    cwd,
    env: cleanEnvironment(home, env),
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // A command may exit without reading its input.
  const feeding = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), feeding]);
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** What a command prints with --json. It must succeed. */
export async function ttycadeJson(args, options = {}) {
  const { code, stdout, stderr } = await ttycade([...args, "--json"], options);
  if (code !== 0) throw new Error(`ttycade ${args.join(" ")} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
