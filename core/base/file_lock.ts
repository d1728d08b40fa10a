// The one way to claim something: the operating system's lock on a file, which ends with its process.
import { attempt, discard, folderOf, makeFolder } from "./files.ts";

export interface Lock {
  release(options?: { keepFile?: boolean }): void;
}

const RETRY_DELAY = 10;
/** How long a lock may take to come, where it can only be waited for, before it counts as someone else's. */
const ANSWER_TIME = 200;

type Lockable = Deno.FsFile & { tryLockSync?(exclusive: boolean): boolean };

/** Locks a file, or else closes it. On a disk that has no locks, everyone gets one. */
async function lockOrClose(file: Lockable, exclusive: boolean): Promise<boolean> {
  if (typeof file.tryLockSync === "function") {
    const locked = attempt(() => file.tryLockSync(exclusive)) ?? true;
    if (!locked) file.close();
    return locked;
  }
  // Deno 2.4 can only wait for a lock.
  const waiting = file.lock(exclusive).then(() => true, () => true);
  const { promise: late, resolve } = Promise.withResolvers<boolean>();
  const timer = setTimeout(resolve, ANSWER_TIME, false);
  const locked = await Promise.race([waiting, late]);
  clearTimeout(timer);
  if (!locked) waiting.then(() => file.close());
  return locked;
}

function isStillAt(path: string, file: Deno.FsFile): boolean {
  return attempt(() => Deno.statSync(path).ino) === file.statSync().ino;
}

function lockOf(path: string, file: Deno.FsFile): Lock {
  return {
    release({ keepFile = false } = {}): void {
      if (!keepFile && isStillAt(path, file)) discard(path);
      file.close();
    },
  };
}

/** Waits up to `patience` milliseconds for a lock. Throws if its file cannot be made. */
export async function acquireLock(path: string, patience: number): Promise<Lock | undefined> {
  makeFolder(folderOf(path));
  for (const deadline = performance.now() + patience;;) {
    const file = Deno.openSync(path, { read: true, write: true, create: true });
    if (await lockOrClose(file, true)) {
      if (isStillAt(path, file)) return lockOf(path, file);
      // The last holder removed this file after we had opened it, so its lock keeps nobody out.
      file.close();
    } else if (performance.now() > deadline) return undefined;
    else await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
  }
}

/** Takes, without waiting, a lock whose name nobody else knows yet. Returns nothing if the name is in use. */
export function createLock(path: string): Lock | undefined {
  makeFolder(folderOf(path));
  try {
    const file = Deno.openSync(path, { read: true, write: true, createNew: true });
    attempt(() => file.lockSync(true));
    return lockOf(path, file);
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return undefined;
    throw error;
  }
}

/** Waits for a lock that many may hold at once, and that keeps `acquireLock` out. Throws if it cannot be made. */
export async function shareLock(path: string): Promise<{ close(): void }> {
  makeFolder(folderOf(path));
  for (;;) {
    const file = Deno.openSync(path, { read: true, write: true, create: true });
    await file.lock(false).catch(() => {});
    if (isStillAt(path, file)) return file;
    file.close();
  }
}

/** Whether a living process, perhaps this one, holds a lock. */
export async function isLocked(path: string): Promise<boolean> {
  const file = attempt(() => Deno.openSync(path));
  if (!file) return false;
  if (!await lockOrClose(file, false)) return true;
  file.close();
  return false;
}
