// Who is writing which run. A process claims a run with a file of its own in locks/, and then looks for rivals.
// Of two that race, at least one sees the other, so they never both win. Nobody ever takes over a claim, so
// clearing away those of the dead cannot hurt the living.
import { attempt, discard, namesIn, randomText } from "../../base/files.ts";

/** RUN.PID.BIRTH.PROOF.NONCE, where PROOF says whether the owner holds the system's lock on the file. */
const CLAIM = /^(.+)\.(\d+)\.(\w+)\.(locked|plain)\.\w+$/;
const UNKNOWN_BIRTH = "unknown";
const TRIES = 6;

export interface Lock {
  release(): void;
}

type Lockable = Deno.FsFile & { tryLockSync?: (exclusive: boolean) => boolean };

function locksFolder(data: string): string {
  return `${data}/locks`;
}

/** On Linux, what tells a living process from every other that has had its pid: its boot and start time. */
function birthOf(pid: number): string | undefined {
  return attempt(() => {
    const status = Deno.readTextFileSync(`/proc/${pid}/stat`);
    const fields = status.slice(status.lastIndexOf(")") + 2).split(" ");
    const boot = Deno.readTextFileSync("/proc/sys/kernel/random/boot_id").slice(0, 8);
    return fields[0] === "Z" ? undefined : `${boot}_${fields[19]}`;
  });
}

function pidExists(pid: number): boolean {
  if (Deno.build.os === "windows") {
    const args = ["/nh", "/fo", "csv", "/fi", `PID eq ${pid}`];
    const listed = attempt(() => new Deno.Command("tasklist", { args }).outputSync().stdout);
    return new TextDecoder().decode(listed).includes(`"${pid}"`);
  }
  // Older versions of Deno cannot send signal 0. Processes ignore this one.
  return pid > 0 && attempt(() => (Deno.kill(pid, "SIGURG"), true)) === true;
}

/** Whether someone holds the system's lock on a file; `undefined` if this Deno or this disk cannot tell. */
function isSystemLocked(path: string): boolean | undefined {
  const file: Lockable | undefined = attempt(() => Deno.openSync(path));
  const free = attempt(() => file?.tryLockSync?.(false));
  file?.close();
  return free === undefined ? undefined : !free;
}

function isAlive(path: string, [, , pid, birth, proof]: RegExpExecArray): boolean {
  return (proof === "locked" ? isSystemLocked(path) : undefined) ??
    (birth === UNKNOWN_BIRTH ? pidExists(Number(pid)) : birthOf(Number(pid)) === birth);
}

function liveClaims(data: string): { id: string; path: string }[] {
  return namesIn(locksFolder(data)).flatMap((name) => {
    const path = `${locksFolder(data)}/${name}`;
    const claim = CLAIM.exec(name);
    if (!claim) return [];
    if (isAlive(path, claim)) return [{ id: claim[1], path }];
    discard(path);
    return [];
  });
}

/** The ids of the runs that living processes hold, this one included. */
export function heldRuns(data: string): Set<string> {
  return new Set(liveClaims(data).map(({ id }) => id));
}

function claim(data: string, id: string): Lock & { path: string } {
  const owner = `${locksFolder(data)}/${id}.${Deno.pid}.${birthOf(Deno.pid) ?? UNKNOWN_BIRTH}`;
  const nonce = randomText(8);
  // It may be called locked only once it is, or a rival would take it for a dead one.
  const [plain, locked] = [`${owner}.plain.${nonce}`, `${owner}.locked.${nonce}`];
  Deno.mkdirSync(locksFolder(data), { recursive: true });
  const file: Lockable = Deno.openSync(plain, { write: true, createNew: true });
  const path = attempt(() => file.tryLockSync?.(true) && (Deno.renameSync(plain, locked), locked)) || plain;
  return {
    path,
    release(): void {
      attempt(() => file.close());
      discard(path);
    },
  };
}

/** Takes a run's lock, unless a living process has it. Throws if the folder cannot be written. */
export function lockRun(data: string, id: string): Lock | undefined {
  for (let round = 1; round <= TRIES; round++) {
    const lock = claim(data, id);
    if (!liveClaims(data).some((other) => other.id === id && other.path !== lock.path)) return lock;
    lock.release();
    // Racing rivals may all have stood back. Waits of random length let one of them through.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 2 ** round);
  }
  return undefined;
}
