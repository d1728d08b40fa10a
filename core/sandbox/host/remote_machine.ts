import type { GenericSchema, InferOutput } from "valibot";
import { GameFault } from "../../base/errors.ts";
import {
  type Advance,
  type DrawRequest,
  type Machine,
  type Picture,
  type Progress,
  type Question,
  type Refused,
  type Setup,
  type Slice,
  thinkerOf,
} from "../../engine/game/machine.ts";
import { CellBuffer } from "../../sdk/cells.ts";
import type { Description, Input, Json, NamedMove } from "../../sdk/values.ts";
import { CALL_TIME, CANVAS, THINKING_TIME } from "../limits.ts";
import { ANSWERS, SLICES } from "./answers.ts";
import { copyCleanCells } from "./clean.ts";
import type { Answer, Sandbox } from "./sandbox.ts";
import { SandboxEnded } from "./sandbox_ended.ts";

// Milliseconds of a slice's way to the sandbox and back that count as thinking, so that empty slices add up too.
const MAX_ROUND_TRIP = 1;

/** A machine that lives in a sandbox. The game can tamper with the engine there, so no answer is trusted. */
export class RemoteMachine implements Machine {
  readonly #sandbox: Sandbox;
  readonly #id: number;
  #due?: number;
  readonly #canvases = new Map<number, CellBuffer>();
  readonly #thoughts = new Map<number, { question: Question; spent: number }>();

  constructor(sandbox: Sandbox, id: number) {
    this.#sandbox = sandbox;
    this.#id = id;
  }

  async start(setup: Setup): Promise<Progress | Refused> {
    const answer = await this.#call("start", [setup], ANSWERS.progressOrRefused);
    return "refused" in answer ? answer : this.#note(answer, 0);
  }

  async apply(move: Json, now: number, seat: number): Promise<Progress | Refused> {
    const answer = await this.#call("apply", [move, now, seat], ANSWERS.progressOrRefused);
    return "refused" in answer ? answer : this.#note(answer, now);
  }

  async advance(until: number, maxTicks: number): Promise<Advance> {
    const answer = await this.#call("advance", [until, maxTicks], ANSWERS.advance, "tick");
    // The engine calls this until no tick is due, so an answer that made no progress would hang it.
    const reached = answer.now >= Math.min(this.#due ?? until, until) && answer.now <= until;
    if (!reached || answer.ticks > maxTicks) throw new GameFault("the game lost count of its ticks");
    return this.#note(answer, answer.now + 1);
  }

  checksum(): Promise<string> {
    return this.#call("checksum", [], ANSWERS.checksum, "the state");
  }

  snapshot(): Promise<string> {
    return this.#call("snapshot", [], ANSWERS.snapshot, "the state");
  }

  async restore(snapshot: string): Promise<Progress> {
    return this.#note(await this.#call("restore", [snapshot], ANSWERS.progress, "status"), 0);
  }

  moves(seat: number): Promise<NamedMove[]> {
    return this.#call("moves", [seat], ANSWERS.moves);
  }

  async addViewer(viewer: number, seat?: number): Promise<void> {
    // In a list, JSON would turn a missing seat into `null`.
    await this.#call(
      "addViewer",
      seat === undefined ? [viewer] : [viewer, seat],
      ANSWERS.nothing,
      "createUi",
    );
  }

  removeViewer(viewer: number): void {
    this.#canvases.delete(viewer);
    this.#tell("removeViewer", viewer);
  }

  async resetViewers(): Promise<void> {
    await this.#call("resetViewers", [], ANSWERS.nothing, "createUi");
  }

  async react(viewer: number, time: number): Promise<number> {
    return await this.#call("react", [viewer, time], ANSWERS.react) ?? 0;
  }

  describe(viewer: number): Promise<Description> {
    return this.#call("describe", [viewer], ANSWERS.description);
  }

  input(viewer: number, input: Input, time: number): Promise<{ move?: Json } | Refused> {
    return this.#call("input", [viewer, input, time], ANSWERS.input);
  }

  typing(viewer: number): Promise<boolean> {
    return this.#call("typing", [viewer], ANSWERS.typing);
  }

  async draw(viewer: number, request: DrawRequest): Promise<Picture> {
    const width = Math.min(request.width, CANVAS.width);
    const height = Math.min(request.height, CANVAS.height);
    const drawn = await this.#ask("draw", [viewer, { ...request, width, height }], ANSWERS.picture);
    let cells = this.#canvases.get(viewer);
    if (cells?.width !== width || cells.height !== height) {
      this.#canvases.set(viewer, cells = new CellBuffer(width, height));
    }
    copyCleanCells(drawn.cells, cells);
    return { ...drawn.value, cells };
  }

  think(thought: number, question: Question): Promise<Slice> {
    this.#thoughts.set(thought, { question, spent: 0 });
    return this.#slice("think", thought, question);
  }

  thinkOn(thought: number): Promise<Slice> {
    return this.#slice("thinkOn", thought);
  }

  dropThought(thought: number): void {
    this.#thoughts.delete(thought);
    this.#tell("dropThought", thought);
  }

  dispose(): void {
    this.#tell("dispose");
  }

  async #slice(method: "think" | "thinkOn", thought: number, ...rest: unknown[]): Promise<Slice> {
    const record = this.#thoughts.get(thought)!;
    const { question } = record;
    const label = thinkerOf(question);
    const began = performance.now();
    const answer = await this.#ask(method, [thought, ...rest], SLICES[question.kind], label);
    const slice = answer.value as Slice;
    const roundTrip = Math.min(performance.now() - began, MAX_ROUND_TRIP);
    // A longer wait was a stopped process or a sleeping computer.
    record.spent += Math.max(roundTrip, Math.min(answer.spent, CALL_TIME));
    const limit = (THINKING_TIME as Record<string, number>)[question.kind] ?? Infinity;
    if (slice.done) this.#thoughts.delete(thought);
    else if (record.spent > limit) {
      throw new SandboxEnded(`${label} took more than ${limit / 1000} seconds over one answer`);
    }
    return slice;
  }

  async #call<Schema extends GenericSchema>(
    method: keyof Machine,
    args: unknown[],
    schema: Schema,
    label?: string,
  ): Promise<InferOutput<Schema>> {
    return (await this.#ask(method, args, schema, label)).value;
  }

  #ask<Schema extends GenericSchema>(
    method: keyof Machine,
    args: unknown[],
    schema: Schema,
    label: string = method,
  ): Promise<Answer<InferOutput<Schema>>> {
    return this.#sandbox.ask(["call", this.#id, method, args], { label, schema });
  }

  #tell(method: keyof Machine, ...args: unknown[]): void {
    this.#sandbox.tell(["call", this.#id, method, args]);
  }

  #note<Answer extends Progress>(answer: Answer, earliestDue: number): Answer {
    const { status: { outcome }, due } = answer;
    if (due !== undefined && (due < earliestDue || outcome)) {
      throw new GameFault(`a tick cannot be due at ${due}`);
    }
    this.#due = due;
    return answer;
  }
}
