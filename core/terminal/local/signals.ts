// The signals that end a process unless it listens, by number. Those that a faulty instruction raises are left
// to the watchdog, since a listener would have that instruction tried again for ever.
// deno-fmt-ignore
const POSIX = {
  SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGABRT: 6, SIGALRM: 14, SIGTERM: 15, SIGXCPU: 24, SIGXFSZ: 25,
  SIGVTALRM: 26, SIGPROF: 27,
};
const FATAL: Record<string, number> = Deno.build.os === "windows"
  ? { SIGINT: 2, SIGBREAK: 21 }
  : Deno.build.os === "linux"
  ? { ...POSIX, SIGUSR1: 10, SIGUSR2: 12, SIGSTKFLT: 16, SIGIO: 29, SIGPWR: 30, SIGSYS: 31 }
  : { ...POSIX, SIGSYS: 12, SIGUSR1: 30, SIGUSR2: 31 };

export const FILE_SIZE_CODE = 128 + POSIX.SIGXFSZ;

export interface SignalHandlers {
  ended(code: number): void;
  suspending(): void;
  continued(): void;
  resized(): void;
}

/** Returns a function that stops listening. */
export function listenForSignals({ ended, suspending, continued, resized }: SignalHandlers): () => void {
  const listeners = Object.entries({
    ...Object.fromEntries(Object.entries(FATAL).map(([name, number]) => [name, () => ended(128 + number)])),
    ...Deno.build.os !== "windows" &&
      { SIGTSTP: suspending, SIGCONT: continued, SIGWINCH: resized },
  }) as [Deno.Signal, () => void][];
  for (const [name, listener] of listeners) Deno.addSignalListener(name, listener);
  return () => listeners.forEach(([name, listener]) => Deno.removeSignalListener(name, listener));
}
