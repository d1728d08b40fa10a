import type { GenericSchema, InferOutput } from "valibot";
import { GameFault } from "../../base/errors.ts";
import type {
  Advance,
  Machine,
  Picture,
  Questions,
  Refused,
  Setup,
  Slice,
  Standing,
  View,
} from "../../engine/game/machine.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import { seatsOf } from "../../engine/game/seats.ts";
import { CellBuffer } from "../../sdk/cells.ts";
import type { Description, Input, Json, NamedMove } from "../../sdk/values.ts";
import { ANSWERS, SLICES } from "./answers.ts";
import { copyCleanCells } from "./clean.ts";
import { CANVAS } from "../limits.ts";
import type { Sandbox } from "./sandbox.ts";

/** A machine that lives in a sandbox. The game can tamper with the engine there, so no answer is trusted. */
export class RemoteMachine implements Machine {
  readonly #sandbox: Sandbox;
  readonly #id: number;
  readonly #manifest: Manifest;
  #seatCount = Infinity;
  #due?: number;
  #cells = new CellBuffer(0, 0);
  #question = { label: "hint", schema: SLICES.hint };

  constructor(sandbox: Sandbox, id: number, manifest: Manifest) {
    this.#sandbox = sandbox;
    this.#id = id;
    this.#manifest = manifest;
  }

  start(setup: Setup): Standing | Refused {
    this.#seatCount = seatsOf(this.#manifest, setup.options)?.length ?? Infinity;
    const answer = this.#call("start", [setup], ANSWERS.standingOrRefused);
    return "refused" in answer ? answer : this.#stand(answer, 0);
  }

  apply(move: Json, now: number): Standing | Refused {
    const answer = this.#call("apply", [move, now], ANSWERS.standingOrRefused);
    return "refused" in answer ? answer : this.#stand(answer, now);
  }

  advance(until: number, maxTicks: number): Advance {
    const answer = this.#call("advance", [until, maxTicks], ANSWERS.advance, "tick");
    // The engine calls this until no tick is due, so an answer that made no progress would hang it.
    const reached = answer.now >= Math.min(this.#due ?? until, until) && answer.now <= until;
    if (!reached || answer.ticks > maxTicks) throw new GameFault("the game lost count of its ticks");
    return this.#stand(answer, answer.now + 1);
  }

  checksum(): string {
    return this.#call("checksum", [], ANSWERS.checksum, "the state");
  }

  snapshot(): string {
    return this.#call("snapshot", [], ANSWERS.snapshot, "the state");
  }

  restore(snapshot: string): Standing {
    return this.#stand(this.#call("restore", [snapshot], ANSWERS.standing, "createUi or status"), 0);
  }

  watch(): void {
    this.#call("watch", [], ANSWERS.nothing, "createUi");
  }

  react(time: number): number {
    return this.#call("react", [time], ANSWERS.react) ?? 0;
  }

  input(input: Input, time: number): { move?: Json } | Refused {
    return this.#call("input", [input, time], ANSWERS.input);
  }

  typing(): boolean {
    return this.#call("typing", [], ANSWERS.typing);
  }

  draw(view: View): Picture {
    const width = Math.min(view.width, CANVAS.width);
    const height = Math.min(view.height, CANVAS.height);
    const picture = this.#call("draw", [{ ...view, width, height }], ANSWERS.picture);
    if (this.#cells.width !== width || this.#cells.height !== height) {
      this.#cells = new CellBuffer(width, height);
    }
    copyCleanCells(this.#sandbox.cells, this.#cells);
    return { ...picture, cells: this.#cells };
  }

  moves(): NamedMove[] {
    return this.#call("moves", [], ANSWERS.moves);
  }

  describe(): Description {
    return this.#call("describe", [], ANSWERS.description);
  }

  think<Kind extends keyof Questions>(kind: Kind, ask: Questions[Kind]["ask"]): Slice {
    const label = kind === "bot" ? `the bot ${(ask as Questions["bot"]["ask"]).name}` : kind;
    this.#question = { label, schema: SLICES[kind] };
    return this.#call("think", [kind, ask], SLICES[kind], label) as Slice;
  }

  thinkOn(): Slice {
    return this.#call("thinkOn", [], this.#question.schema, this.#question.label) as Slice;
  }

  dispose(): void {
    if (!this.#sandbox.ended) this.#call("dispose", [], ANSWERS.nothing);
  }

  #call<Schema extends GenericSchema>(
    method: keyof Machine,
    args: unknown[],
    schema: Schema,
    label: string = method,
  ): InferOutput<Schema> {
    return this.#sandbox.call(["call", this.#id, method, args], { label, schema });
  }

  #stand<Answer extends Standing>(answer: Answer, earliestDue: number): Answer {
    const { status: { turn = 0, winners = [], outcome }, due } = answer;
    const seat = Math.max(turn, ...winners);
    if (seat >= this.#seatCount) {
      throw new GameFault(`status names the seat ${seat}, but they run from 0 to ${this.#seatCount - 1}`);
    }
    if (due !== undefined && (due < earliestDue || outcome)) {
      throw new GameFault(`a tick cannot be due at ${due}`);
    }
    this.#due = due;
    return answer;
  }
}
