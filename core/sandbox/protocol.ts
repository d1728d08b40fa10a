// What passes between the host, the worker and the guest: the code inside the interpreter.
import type { Machine } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import { isLibrary } from "./module_names.ts";

/** The code that the interpreter runs for a module, or why it cannot run. */
export type Translation = string | { message: string; place?: string };
export type Translations = [module: string, Translation][];

export interface Translated {
  runtime: Translations;
  plugin: Translations;
}

/**
 * The worker's first message. It replies once that it has started, and then with the parts of `Translated` that
 * it had to make. Each later message is the milliseconds allowed, a line break and a request. Replies come in
 * order: the cells if a picture was drawn, then the text.
 */
export interface Boot {
  manifest: Manifest;
  files: ReadonlyMap<string, Uint8Array>;
  /** The source of the arcade's own modules that run inside, by their shipped path, unless they are translated. */
  runtime: Map<string, string>;
  translated: Partial<Translated>;
}

/** The one request that the worker answers itself: the `Needs` of a path and its source. */
export const NEEDS = "needs";

/** What a file asks for when it runs. */
export interface Needs {
  how: "import" | "require";
  specifiers: string[];
}

export type Reply = string | ArrayBuffer;

/** A rule of the contract that a machine can be made to enforce, or `blind`, to draw without keeping cells. */
export type Audit = "plain-state" | "portable-maths" | "api-1" | "mistakes" | "blind";

/** What the guest can be asked. A request is the JSON of a name and its arguments. */
export interface Requests {
  load(manifest: Manifest): unknown;
  /** Loads a file whose default export is a bot, as a game that has nothing but that bot. */
  loadBot(entry: string, name: string): unknown;
  create(id: number, audit: Audit | null): unknown;
  call(id: number, method: keyof Machine, args: unknown[]): unknown;
  /** Imports a file of the author's tests and gives their names. */
  listTests(file: string): unknown;
  /** Runs a test of the file that was listed last. */
  runTest(index: number): unknown;
}

export interface Fault {
  /** Without one the message is the game's own, and the sandbox can go on. */
  limit?: "time" | "memory" | "stack" | "size";
  message: string;
  place?: string;
  calls?: string[];
  /** The callback of the game that was running. */
  callback?: string;
}

/** The first line of a reply, written by the worker. The rest is the guest's answer, as JSON. */
export interface Report {
  logs: string[];
  /** The milliseconds that the request took, without the time that it waited behind others. */
  spent: number;
  fault?: Fault;
}

/** All that the guest can reach outside the interpreter. A game's code is never handed it. */
export interface Bridge {
  /** Evaluates a module named by `pluginModule` or `runtimeModule`, and gives its exports if it finished. */
  require(name: string): { exports?: unknown };
  /** The function that a CommonJS or JSON file of the plugin was made into. */
  compile(path: string): (exports: unknown, require: (specifier: string) => unknown, module: object) => void;
  /** The module that a `require` in one of the plugin's files means. It throws if there is none. */
  resolve(path: string, specifier: string): string;
  assetBytes(name: string): ArrayBuffer;
  /** As a JSON string, since a bare one would end at a NUL. */
  assetText(name: string): string;
  sendCells(words: ArrayBufferLike): void;
  log(line: string): void;
}

export function isTestFile(path: string): boolean {
  return /[._]test\.[jt]s$/.test(path) && !isLibrary(path);
}

/** Whether a file is of the kinds that belong to a plugin even if nothing imports them. */
export function isModule(path: string): boolean {
  return /\.[jt]s$/.test(path) && !isLibrary(path);
}
