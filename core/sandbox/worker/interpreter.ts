import type { QuickJSContext, QuickJSHandle, VmCallResult } from "quickjs-emscripten-core";
import { GameFault, messageOf } from "../../base/errors.ts";
import type { AssetReader } from "../../engine/game/local_game.ts";
import { CELL_WORDS } from "../../sdk/cells.ts";
import { callsIn, describeCalls, placeOf } from "../call_stack.ts";
import { explainAbsence } from "./absent_globals.ts";
import type { Allocator, Heap } from "./heap.ts";
import { CANVAS, LINE_LENGTH, LOG_LINES, MESSAGE_BYTES, STACK_BYTES } from "../limits.ts";
import type { Modules } from "./modules.ts";
import { pluginModule, runtimeModule } from "../module_names.ts";
import type { Bridge, Fault, Report } from "../protocol.ts";
import type { QuickJs } from "./quickjs.ts";

const GUEST = runtimeModule("core/sandbox/guest/mod.ts");
// A stopped process or a sleeping computer costs the game at most this many milliseconds.
const LONGEST_GAP = 500;
const CANVAS_BYTES = CANVAS.width * CANVAS.height * CELL_WORDS * 4;
const REFUSED_MODULE = "refused";
// The collector cannot be called, but this much garbage sets it off.
const COLLECT = "for (let count = 0; count < 5e4; count++) { const cycle = {}; cycle.self = cycle; }";

interface Parts {
  modules: Modules;
  assets: AssetReader;
  sendCells(cells: ArrayBuffer): void;
}

/** QuickJS with the guest running in it. Values cross only as strings and bytes. */
export class Interpreter {
  readonly #context: QuickJSContext;
  readonly #heap: Heap;
  readonly #allocator: Allocator;
  readonly #parts: Parts;
  readonly #serve: QuickJSHandle;
  /** Where the guest notes which callback of the game it is in. */
  readonly #running: QuickJSHandle;
  #timeLeft = Infinity;
  #lookedAt = 0;
  #logs: string[] = [];
  /** Why a module could not be loaded. The interpreter's own account of it would lose the place. */
  #refusal?: GameFault;

  constructor({ context, heap, allocator }: QuickJs, parts: Parts) {
    this.#context = context;
    this.#heap = heap;
    this.#allocator = allocator;
    this.#parts = parts;
    const { modules } = parts;
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => heap.exhausted || this.#isOutOfTime());
    context.runtime.setModuleLoader(
      (name) => this.#unlessRefused(() => modules.source(name)) ?? { error: new Error("refused") },
      (importer, specifier) =>
        this.#unlessRefused(() => modules.resolve(importer, specifier)) ?? REFUSED_MODULE,
    );
    const guest = context.getProp(context.unwrapResult(this.#require(GUEST)), "exports");
    this.#running = context.getProp(guest, "running");
    const connect = context.getProp(guest, "connect");
    this.#serve = context.unwrapResult(context.callFunction(connect, context.undefined, this.#bridge()));
  }

  /** Puts a request to the guest. */
  ask(request: string, milliseconds: number): { report: Report; answer: string } {
    this.#timeLeft = milliseconds;
    const began = this.#lookedAt = performance.now();
    const logs = this.#logs = [];
    this.#refusal = undefined;
    let outcome: string | Fault;
    try {
      outcome = this.#call(request);
    } catch (error) {
      // Native recursion, as in parsing deep JSON, overflows this thread's stack and not the interpreter's.
      outcome = { limit: error instanceof RangeError ? "stack" : "memory", message: messageOf(error) };
    }
    const limit = this.#heap.exhausted ? "memory" : this.#timeLeft <= 0 ? "time" : undefined;
    if (limit) {
      const callback = limit === "time" ? this.#field(this.#running, "callback") : undefined;
      outcome = { ...typeof outcome === "string" ? { message: "" } : outcome, limit, callback };
    }
    const spent = performance.now() - began;
    return typeof outcome === "string"
      ? { report: { logs, spent }, answer: outcome }
      : { report: { logs, spent, fault: outcome }, answer: "" };
  }

  #isOutOfTime(): boolean {
    const now = performance.now();
    this.#timeLeft -= Math.min(now - this.#lookedAt, LONGEST_GAP);
    this.#lookedAt = now;
    return this.#timeLeft <= 0;
  }

  #call(request: string): string | Fault {
    const context = this.#context;
    this.#heap.tidy(this.#allocator, () => context.evalCode(COLLECT).dispose());
    const result = context.newString(request)
      .consume((text) => context.callFunction(this.#serve, context.undefined, text));
    if (result.error) return result.error.consume((error) => this.#explain(error));
    return result.value.consume((text) => this.#string(text, MESSAGE_BYTES)) ??
      { limit: "size", message: "" };
  }

  #explain(error: QuickJSHandle): Fault {
    if (this.#refusal) return { message: this.#refusal.message, place: this.#refusal.place };
    const stack = this.#field(error, "cause", "stack") ?? this.#field(error, "stack") ?? "";
    const message = this.#field(error, "message") ?? "the game threw something that cannot be shown";
    const calls = callsIn(stack);
    return {
      message: explainAbsence(this.#parts.modules.reword(message)),
      place: placeOf(calls) ?? this.#parts.modules.placeOfMissingExport(message),
      calls: describeCalls(calls),
    };
  }

  /** The text at a path of properties, if it is text of a sane length. */
  #field(handle: QuickJSHandle, ...[key, ...rest]: string[]): string | undefined {
    if (key === undefined) return this.#string(handle, MESSAGE_BYTES / 16);
    const context = this.#context;
    if (context.typeof(handle) !== "object" || context.sameValue(handle, context.null)) return undefined;
    return context.getProp(handle, key).consume((value) => this.#field(value, ...rest));
  }

  /** Measures a string before copying it out. */
  #string(handle: QuickJSHandle, maxLength: number): string | undefined {
    const context = this.#context;
    if (context.typeof(handle) !== "string") return undefined;
    const length = context.getProp(handle, "length").consume((value) => context.getNumber(value));
    return length <= maxLength ? context.getString(handle) : undefined;
  }

  #unlessRefused(step: () => string): string | undefined {
    try {
      return this.#refusal ? undefined : step();
    } catch (error) {
      this.#refusal = error instanceof GameFault ? error : new GameFault(messageOf(error));
      return undefined;
    }
  }

  #require(name: string): VmCallResult<QuickJSHandle> {
    this.#parts.modules.enter(name);
    // Importing it, unlike evaluating its source, runs a module once however often it is asked for.
    const code = `import * as exports from ${JSON.stringify(name)}; export { exports };`;
    return this.#context.evalCode(code, runtimeModule("require"), { type: "module" });
  }

  #bridge(): QuickJSHandle {
    const context = this.#context;
    const { modules, assets, sendCells } = this.#parts;
    const text = (handle: QuickJSHandle): string => this.#string(handle, LINE_LENGTH) ?? "";
    const functions: Record<keyof Bridge, Parameters<QuickJSContext["newFunction"]>[1]> = {
      require: (name) => this.#require(text(name)),
      compile(path) {
        const name = pluginModule(text(path));
        return context.evalCode(modules.source(name), name, { type: "global" });
      },
      resolve: (path, specifier) =>
        context.newString(modules.resolve(pluginModule(text(path)), text(specifier))),
      assetBytes: (name) => context.newArrayBuffer(assets.bytes(text(name)).slice().buffer),
      assetText: (name) => context.newString(JSON.stringify(assets.text(text(name)))),
      sendCells: (words) =>
        context.getArrayBuffer(words).consume(({ value }) => sendCells(value.slice(0, CANVAS_BYTES).buffer)),
      log: (line) => {
        if (this.#logs.length < LOG_LINES) this.#logs.push(text(line));
      },
    };
    const bridge = context.newObject();
    for (const [name, body] of Object.entries(functions)) {
      context.setProp(bridge, name, context.newFunction(name, body));
    }
    return bridge;
  }
}
