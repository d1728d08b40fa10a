import * as v from "valibot";
import { GameFault } from "../../base/errors.ts";
import type { PluginPackage } from "../plugin_package.ts";
import { readShippedText, startShippedWorker } from "../../base/shipped.ts";
import { Channel } from "../channel.ts";
import { cleanLine, cleanLines } from "./clean.ts";
import { CALL_TIME, GRACE_TIME, megabytes, MEMORY_BYTES, MESSAGE_BYTES } from "../limits.ts";
import type { Boot, Fault, Report, Requests } from "../protocol.ts";
import { guestPaths, WORKER } from "../shipped_parts.ts";

export interface SandboxOptions {
  /** Receives each line that the game writes with `console`, cleaned. */
  onLog?(line: string): void;
}

export type Request = { [Name in keyof Requests]: [Name, ...Parameters<Requests[Name]>] }[keyof Requests];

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

function limitMessage(limit: Required<Fault>["limit"], label: string, milliseconds: number): string {
  switch (limit) {
    case "time":
      return `${label} took more than ${milliseconds / 1000} seconds`;
    case "memory":
      return `${label} used more than ${megabytes(MEMORY_BYTES)} of memory`;
    case "stack":
      return `${label} overflowed the stack`;
    case "size":
      return `${label} has more than ${megabytes(MESSAGE_BYTES)} of data`;
  }
}

/** The host's end of one plugin's interpreter. Whatever comes back is checked before anyone sees it. */
export class Sandbox {
  readonly #worker: Worker;
  readonly #channel: Channel;
  readonly #options: SandboxOptions;
  #end?: GameFault;

  /** Starts the interpreter. None of the plugin's code runs yet. */
  static async open({ manifest, files }: PluginPackage, options: SandboxOptions = {}): Promise<Sandbox> {
    const worker = await startShippedWorker(WORKER);
    const channel = new Channel("host");
    await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = (event) => {
        event.preventDefault();
        worker.terminate();
        reject(new GameFault(`the sandbox could not start: ${cleanLine(event.message)}`));
      };
      const runtime = new Map(guestPaths().map((path) => [path, readShippedText(path)]));
      worker.postMessage({ memory: channel.memory, manifest, files, runtime } satisfies Boot);
    });
    return new Sandbox(worker, channel, options);
  }

  private constructor(worker: Worker, channel: Channel, options: SandboxOptions) {
    this.#worker = worker;
    this.#channel = channel;
    this.#options = options;
  }

  /** It was closed, or the game passed a limit. */
  get ended(): boolean {
    return this.#end !== undefined;
  }

  /** The unchecked words of the last picture. */
  get cells(): Int32Array {
    return this.#channel.cells;
  }

  /** Runs a request to its end. Throws `GameFault`; after one for a limit, every later call throws it too. */
  call<Schema extends v.GenericSchema>(
    request: Request,
    expected: Expectation<Schema>,
  ): v.InferOutput<Schema> {
    const { label, schema } = expected;
    const answer = this.#exchange(JSON.stringify(request), expected);
    let value: unknown;
    try {
      value = JSON.parse(answer);
    } catch {
      throw new GameFault(`${label} gave something that is not JSON`);
    }
    const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
    if (success) return output;
    const path = v.getDotPath(issues[0]);
    throw new GameFault(cleanLine(`${label} gave a bad ${path ?? "answer"}: ${issues[0].message}`));
  }

  close(): void {
    this.#finish(new GameFault("the game has been unloaded"));
  }

  #exchange(request: string, { label, milliseconds = CALL_TIME, multiline }: Expectation<unknown>): string {
    if (this.#end) throw this.#end;
    const channel = this.#channel;
    if (!channel.send(request)) throw new GameFault(limitMessage("size", label, milliseconds));
    if (!this.#wait(milliseconds)) {
      channel.interrupt();
      // The interpreter looks up between steps, but one built-in call can be a single step.
      if (!this.#wait(GRACE_TIME)) {
        const message = `${limitMessage("time", label, milliseconds)} and cannot be stopped`;
        throw this.#finish(new GameFault(message, { stuck: true }));
      }
    }
    const reply = channel.receive();
    const split = reply.indexOf("\n");
    const { logs, fault }: Report = JSON.parse(reply.slice(0, split));
    for (const line of logs) this.#options.onLog?.(cleanLine(line));
    // The worker may have finished just as it was told to stop, and would refuse whatever came next.
    const limit = fault?.limit ?? (channel.interrupted ? "time" : undefined);
    const place = fault?.place === undefined ? undefined : cleanLine(fault.place);
    if (limit) throw this.#finish(new GameFault(limitMessage(limit, label, milliseconds), { place }));
    if (fault) throw new GameFault((multiline ? cleanLines : cleanLine)(fault.message), { place });
    return reply.slice(split + 1);
  }

  #wait(milliseconds: number): boolean {
    for (let waited = 0; waited < milliseconds; waited += NAP) if (this.#channel.wait(NAP)) return true;
    return false;
  }

  #finish(fault: GameFault): GameFault {
    if (!this.#end) {
      this.#channel.close();
      this.#worker.terminate();
    }
    return this.#end ??= fault;
  }
}
