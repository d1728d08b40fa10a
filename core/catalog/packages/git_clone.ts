import { Failure } from "../../base/errors.ts";
import { causeOf } from "../../base/files.ts";
import { printable } from "../wording.ts";

export const GIT_PROTOCOLS: readonly string[] = ["https", "http", "ssh", "git", "file"];
const TIME_LIMIT = 120_000;
// Set inside a git hook, where they would point the clone at the hook's own repository.
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE)$/;

/** Text that may hold a URL, without the password or token in it. */
export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s]*@/gi, "$1").replace(/(:\/\/[^/\s:@]*):[^/\s]*@/g, "$1@");
}

/** The repository, and the branch or tag after `#`. */
export function splitGitUrl(location: string): { url: string; ref?: string } {
  const at = location.lastIndexOf("#");
  return at < 0
    ? { url: location }
    : { url: location.slice(0, at), ref: location.slice(at + 1) || undefined };
}

function environment(): Record<string, string> {
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  return {
    ...Object.fromEntries(inherited),
    // Also binds redirects and the user's `insteadOf` rules, so no helper such as `ext::` can run.
    GIT_ALLOW_PROTOCOL: GIT_PROTOCOLS.join(":"),
    // Stored credentials and agents work; whatever would ask a question fails at once.
    GIT_TERMINAL_PROMPT: "0",
    GIT_ASKPASS: "",
    GCM_INTERACTIVE: "never",
    SSH_ASKPASS: "false",
    SSH_ASKPASS_REQUIRE: "force",
    GIT_LFS_SKIP_SMUDGE: "1",
    LC_ALL: "C",
  };
}

function startClone(location: string, into: string): Deno.ChildProcess {
  const { url, ref } = splitGitUrl(location);
  // Line ends stay as they were committed, so that a package has the same hash on every system.
  const settings = ["-c", "core.autocrlf=false", "-c", "core.eol=lf"];
  const flags = ["--quiet", "--depth=1", "--no-local", "--template=", ...ref ? [`--branch=${ref}`] : []];
  try {
    return new Deno.Command("git", {
      args: [...settings, "clone", ...flags, "--", url, into],
      clearEnv: true,
      env: environment(),
      stdin: "null",
      stdout: "null",
      stderr: "piped",
    }).spawn();
  } catch (cause) {
    throw new Failure(`Cannot run git (${causeOf(cause)}): install it, or add a folder or a packed file.`, {
      cause,
    });
  }
}

/** Checks out the newest commit of a repository with the user's own `git`. */
export async function cloneRepository(location: string, into: string, timeLimit = TIME_LIMIT): Promise<void> {
  const git = startClone(location, into);
  const failure = (reason: string): Failure =>
    new Failure(
      `git cannot fetch ${printable(withoutCredentials(location))} (${
        printable(withoutCredentials(reason))
      }): ` +
        "check the address, or clone it yourself and add the folder.",
    );
  // Git's own children can keep the pipe open after it is gone, so the timer cancels the reading too.
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), timeLimit);
  let complaints = "";
  const decoder = new TextDecoder();
  const collect = new WritableStream<Uint8Array>({
    write: (chunk) => void (complaints = (complaints + decoder.decode(chunk, { stream: true })).slice(-4096)),
  });
  try {
    await git.stderr.pipeTo(collect, { signal: timeUp.signal });
  } catch {
    try {
      git.kill();
    } catch {
      // It had ended already.
    }
  }
  clearTimeout(timer);
  const { success, code } = await git.status;
  if (success) return;
  if (timeUp.signal.aborted) throw failure(`not done in ${timeLimit / 1000} seconds`);
  throw failure(/^(?:fatal|error): (.*?)\.?\r?$/m.exec(complaints)?.[1] ?? `exit status ${code}`);
}
