// Where this process stands among the jobs of a shell.

interface Job {
  group: number;
  /** The terminal's foreground group. After a hang-up there is none, and it is 0 or less. */
  foreground: number;
  /** A job-control shell starts each job in a new process group, which therefore leads no session. */
  leadsSession: boolean;
}

function jobFromProc(): Job {
  const [, , group, session, , foreground] = Deno.readTextFileSync("/proc/self/stat").split(") ").at(-1)!
    .split(" ").map(Number);
  return { group, foreground, leadsSession: group === session };
}

function ps(field: string, pid: number): string {
  const args = ["-o", `${field}=`, "-p", String(pid)];
  return new TextDecoder().decode(new Deno.Command("ps", { args }).outputSync().stdout).trim();
}

/** For systems without /proc, such as macOS. Its ps shows no session ids, but marks their leaders with "s". */
function jobFromPs(): Job {
  const group = Number(ps("pgid", Deno.pid));
  if (!(group > 0)) throw new Error("ps does not know this process");
  return { group, foreground: Number(ps("tpgid", Deno.pid)), leadsSession: ps("stat", group).includes("s") };
}

function currentJob(): Job | undefined {
  for (const source of Deno.build.os === "windows" ? [] : [jobFromProc, jobFromPs]) {
    try {
      return source();
    } catch {
      // The next source may know.
    }
  }
  return undefined;
}

/** Whether a shell is known to be there to say `fg`. Without one, a stopped process would stay so for ever. */
export function hasJobControl(): boolean {
  return currentJob()?.leadsSession === false;
}

/** Whether another process, such as npx or deno task, is the one that the shell watches. */
export function isWrapped(): boolean {
  return currentJob()?.group !== Deno.pid;
}

export function isInForeground(): boolean {
  const job = currentJob();
  // After a hang-up, the next read must be free to find that out.
  return !job || job.group === job.foreground || !(job.foreground > 0);
}

/** Stops the whole process group: stopping this process alone would hang the shell under npx or deno task. */
export function stopJob(): void {
  Deno.kill(0, "SIGSTOP");
}
