import * as v from "valibot";
import { GameFault, messageOf } from "../../base/errors.ts";
import type { PluginPackage } from "../plugin_package.ts";
import { cleanLine, cleanLines } from "./clean.ts";
import { CALL_TIME, GRACE_TIME, MEMORY_BYTES, MESSAGE_BYTES, TRANSLATION_TIME } from "../limits.ts";
import { sizeText } from "../../base/size_text.ts";
import type { Fault, NEEDS, Reply, Report, Requests } from "../protocol.ts";
import { SandboxEnded } from "./sandbox_ended.ts";
import { bootFor, remember } from "./translation_cache.ts";
import { startThread, type StartTransport, type Transport } from "./transport.ts";

export interface SandboxOptions {
  /** Receives each line that the game writes with `console`, cleaned. */
  onLog?(line: string): void;
  /** Default: a thread of this process. */
  start?: StartTransport;
}

/** An answer, with all else that belongs to its request alone. Several players' requests share a sandbox. */
export interface Answer<Value> {
  value: Value;
  /** The unchecked words of the picture that it drew. */
  cells: Int32Array;
  /** The milliseconds that the game spent on it. */
  spent: number;
}

export type Request = { [Name in keyof Requests]: [Name, ...Parameters<Requests[Name]>] }[keyof Requests] | [
  typeof NEEDS,
  path: string,
  source: string,
];

/** What is expected of one request. */
export interface Expectation<Schema> {
  /** What messages call the code that it runs. */
  label: string;
  schema: Schema;
  /** Default: `CALL_TIME`. */
  milliseconds?: number;
  /** The fault's message is laid out in lines, as a failed test's is. */
  multiline?: boolean;
}

// Time is counted in naps, so that a stopped process or a sleeping computer costs the game only one.
const NAP = 200;
const NO_CELLS = new Int32Array();
const STARTING = { label: "starting the sandbox", schema: undefined, milliseconds: 60_000 };
const TRANSLATING = { label: "translating the code", schema: undefined, milliseconds: TRANSLATION_TIME };

function limitMessage(limit: Required<Fault>["limit"], expected: Expectation<unknown>): string {
  const { label, milliseconds = CALL_TIME } = expected;
  switch (limit) {
    case "time":
      return `${label} took more than ${milliseconds / 1000} seconds`;
    case "memory":
      return `${label} used more than ${sizeText(MEMORY_BYTES)} of memory`;
    case "stack":
      return `${label} overflowed the stack`;
    case "size":
      return `${label} has more than ${sizeText(MESSAGE_BYTES)} of data`;
  }
}

/** A request that the worker has yet to answer. */
interface Pending {
  expected: Expectation<unknown>;
  resolve(answer: Answer<string>): void;
  reject(fault: GameFault): void;
}

/** The host's end of one plugin's interpreter. Whatever comes back is checked before anyone sees it. */
export class Sandbox {
  #transport?: Transport;
  #cells = NO_CELLS;
  readonly #options: SandboxOptions;
  readonly #pending: Pending[] = [];
  #watchdog?: ReturnType<typeof setTimeout>;
  /** How long the worker has been on the first pending request. */
  #waited = 0;
  #end?: SandboxEnded;

  /** Starts the interpreter. None of the plugin's code runs yet. */
  static async open(plugin: PluginPackage, options: SandboxOptions = {}): Promise<Sandbox> {
    const sandbox = new Sandbox(options);
    const boot = bootFor(plugin);
    try {
      sandbox.#transport = await (options.start ?? startThread)(boot, {
        receive: (reply) => sandbox.#receive(reply),
        crashed: (reason) => sandbox.#finish(new SandboxEnded(`the sandbox crashed: ${cleanLine(reason)}`)),
      });
    } catch (cause) {
      throw new SandboxEnded(`the sandbox could not start: ${cleanLine(messageOf(cause))}`, { cause });
    }
    const [, { value }] = await Promise.all([sandbox.#expect(STARTING), sandbox.#expect(TRANSLATING)]);
    remember(plugin, JSON.parse(value));
    return sandbox;
  }

  private constructor(options: SandboxOptions) {
    this.#options = options;
  }

  /** It was closed, or the game passed a limit. */
  get ended(): boolean {
    return this.#end !== undefined;
  }

  /** Requests are answered in order. It fails with `GameFault`; after one for a limit, so do all later calls. */
  async call<Schema extends v.GenericSchema>(
    request: Request,
    expected: Expectation<Schema>,
  ): Promise<v.InferOutput<Schema>> {
    return (await this.ask(request, expected)).value;
  }

  /** Like `call`, with the picture and the time. */
  async ask<Schema extends v.GenericSchema>(
    request: Request,
    expected: Expectation<Schema>,
  ): Promise<Answer<v.InferOutput<Schema>>> {
    const { label, schema } = expected;
    const answer = await this.#send(JSON.stringify(request), expected);
    let value: unknown;
    try {
      value = JSON.parse(answer.value);
    } catch {
      throw new GameFault(`${label} gave something that is not JSON`);
    }
    const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
    if (success) return { ...answer, value: output };
    const path = v.getDotPath(issues[0]);
    throw new GameFault(cleanLine(`${label} gave a bad ${path ?? "answer"}: ${issues[0].message}`));
  }

  /** Makes a request whose answer nobody needs. If it ends the sandbox, the next call says so. */
  tell(request: Request): void {
    this.#send(JSON.stringify(request), { label: "the game", schema: undefined }).catch(() => {});
  }

  close(): void {
    this.#finish(new SandboxEnded("the game has been unloaded"));
  }

  #send(request: string, expected: Expectation<unknown>): Promise<Answer<string>> {
    if (this.#end) return Promise.reject(this.#end);
    if (request.length > 2 * MESSAGE_BYTES) {
      return Promise.reject(new GameFault(limitMessage("size", expected)));
    }
    this.#transport!.send(`${expected.milliseconds ?? CALL_TIME}\n${request}`);
    return this.#expect(expected);
  }

  #expect(expected: Expectation<unknown>): Promise<Answer<string>> {
    if (this.#end) return Promise.reject(this.#end);
    this.#watchdog ??= setTimeout(() => this.#checkOnWorker(), NAP);
    return new Promise((resolve, reject) => this.#pending.push({ expected, resolve, reject }));
  }

  #receive(reply: Reply): void {
    if (this.#end) return;
    if (typeof reply !== "string") {
      return void (this.#cells = new Int32Array(reply, 0, reply.byteLength >> 2));
    }
    const { expected, resolve, reject } = this.#pending[0];
    const split = reply.indexOf("\n");
    const { logs, spent, fault }: Report = JSON.parse(reply.slice(0, split));
    for (const line of logs) this.#options.onLog?.(cleanLine(line));
    const where = fault &&
      { place: fault.place && cleanLine(fault.place), calls: fault.calls?.map(cleanLine) };
    if (fault?.limit) {
      const label = fault.callback === undefined ? expected.label : cleanLine(fault.callback);
      return this.#finish(new SandboxEnded(limitMessage(fault.limit, { ...expected, label }), where));
    }
    this.#pending.shift();
    this.#waited = 0;
    const cells = this.#cells;
    this.#cells = NO_CELLS;
    if (!fault) resolve({ value: reply.slice(split + 1), cells, spent });
    else reject(new GameFault((expected.multiline ? cleanLines : cleanLine)(fault.message), where));
  }

  /** The interpreter stops itself between steps, but one built-in call can be a single step. */
  #checkOnWorker(): void {
    this.#watchdog = undefined;
    if (this.#pending.length === 0) return;
    const { expected } = this.#pending[0];
    if ((this.#waited += NAP) <= (expected.milliseconds ?? CALL_TIME) + GRACE_TIME) {
      this.#watchdog = setTimeout(() => this.#checkOnWorker(), NAP);
    } else if (this.#transport!.canKill) this.#finish(new SandboxEnded(limitMessage("time", expected)));
    else {
      this.#finish(
        new SandboxEnded(`${limitMessage("time", expected)} and cannot be stopped`, { stuck: true }),
      );
    }
  }

  #finish(fault: SandboxEnded): void {
    if (this.#end) return;
    this.#end = fault;
    clearTimeout(this.#watchdog);
    this.#transport?.end();
    for (const { reject } of this.#pending.splice(0)) reject(fault);
  }
}
