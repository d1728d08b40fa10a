import { callStack, Failure, GameFault } from "../../base/errors.ts";
import type { Awaitable } from "../../base/work/work.ts";
import type { Machine } from "../../engine/game/machine.ts";
import { loadRemoteGame, type RemoteGame } from "../../sandbox/host/remote_game.ts";
import type { PluginPackage } from "../../sandbox/plugin_package.ts";

export interface CheckResult {
  name: string;
  passed: boolean;
  /** What is wrong, or a figure worth knowing. It is printable, and may have several lines. */
  detail?: string;
  /** Set on a failure that chance found: checking with this seed finds it again. */
  seed?: string;
}

export interface Subject {
  plugin: PluginPackage;
  game: RemoteGame;
  seed: string;
  /** Plays ten times as long. */
  thorough?: boolean;
}

/** Throws `Failure` if the game falls short. It may return a remark on one that does not. */
export type Check = (subject: Subject) => Promise<string | void>;

/** Makes work that several checks read the result of happen once for each subject. */
export function shared<Result>(
  work: (subject: Subject) => Promise<Result>,
): (subject: Subject) => Promise<Result> {
  const results = new WeakMap<Subject, Promise<Result>>();
  return (subject) => results.get(subject) ?? results.set(subject, work(subject)).get(subject)!;
}

/** Gives `use` the game in a new sandbox, which has no past and a thread of its own. */
export async function inNewSandbox<Result>(
  { plugin }: Subject,
  use: (game: RemoteGame) => Promise<Result>,
): Promise<Result> {
  const game = await loadRemoteGame(plugin);
  return use(game).finally(() => game.unload());
}

/** Anything but a failure is a bug in the arcade, and is thrown on. */
function problemOf(error: unknown): string {
  if (!(error instanceof Failure)) throw error;
  return error instanceof GameFault && error.place ? `${error.place}: ${error.message}` : error.message;
}

/** What to tell the author about a failure. */
export function detailOf(error: unknown): string {
  return [problemOf(error), ...callStack(error).map((line) => `  ${line}`)].join("\n");
}

/** Runs `step`, and adds to any failure when it happened. */
export async function noting<Result>(circumstance: string, step: () => Awaitable<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    throw new Failure(`${problemOf(error)} (${circumstance})`, { cause: error });
  }
}

/** A machine whose calls of some methods go through `around`. */
export function intercept(
  machine: Machine,
  methods: readonly (keyof Machine)[],
  around: (method: keyof Machine, call: () => unknown, args: unknown[]) => Promise<unknown>,
): Machine {
  return new Proxy(machine, {
    get: (_, method: keyof Machine) => (...args: unknown[]) => {
      const call = (): unknown => (machine[method] as (...args: unknown[]) => unknown)(...args);
      return methods.includes(method) ? around(method, call, args) : call();
    },
  });
}
