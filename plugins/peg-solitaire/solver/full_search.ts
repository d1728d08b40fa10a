import type { Jump } from "../board.ts";
import { type Field, MAX_JUMPS } from "./field.ts";
import type { Pagodas } from "./pagodas.ts";
import { PositionCache } from "./position_cache.ts";

const JUMPS_PER_SLICE = 8192;
const PROBES_PER_ROUND = 3;
const FIRST_CACHE_BITS = 16;
// 48 MiB.
const LAST_CACHE_BITS = 22;

/** A depth-first search of every line of play, a slice at a time. */
export class FullSearch {
  /** Once the search is over: a winning line, or `null` if there is none. */
  result?: Jump[] | null;
  readonly #field: Field;
  readonly #pagodas: Pagodas;
  readonly #pegs: Int32Array;
  /** The jumps of each position on the current line, one list after another. */
  readonly #codes: Int32Array;
  /** By depth: where its list ends, and the jump in it that is being tried. Lists are tried from the end. */
  readonly #ends: Int32Array;
  readonly #tried: Int32Array;
  #depth = 0;
  /** No pagoda function was found for the positions on the current line, down to this depth. */
  #probedDepth = 0;
  #cacheBits = FIRST_CACHE_BITS;
  // A position met again is lost: it has fewer pegs than any still being searched, and a win ends the search.
  #met = new PositionCache(FIRST_CACHE_BITS);
  #metCount = 0;

  constructor(field: Field, pagodas: Pagodas) {
    this.#field = field;
    this.#pagodas = pagodas;
    this.#pegs = field.start.slice();
    this.#codes = new Int32Array(field.pegCount * MAX_JUMPS);
    this.#ends = new Int32Array(field.pegCount);
    this.#tried = new Int32Array(field.pegCount);
    this.#tried[0] = this.#ends[0] = field.listJumps(this.#pegs, this.#codes, 0);
  }

  *run(slices: number): Generator<void, void> {
    for (let slice = 0; slice < slices && this.result === undefined; slice++) {
      if (this.#metCount >> this.#cacheBits - 1 > 0 && this.#cacheBits < LAST_CACHE_BITS) {
        this.#met = new PositionCache(this.#cacheBits += 3);
      }
      this.#advance();
      yield;
      if (this.result === undefined && slice % 2 === 0) yield* this.#probe();
    }
  }

  #advance(): void {
    const field = this.#field;
    const pegs = this.#pegs;
    const codes = this.#codes;
    const ends = this.#ends;
    const tried = this.#tried;
    let depth = this.#depth;
    for (let count = 0; count < JUMPS_PER_SLICE; count++) {
      if (tried[depth] === (depth > 0 ? ends[depth - 1] : 0)) {
        if (depth === 0) {
          this.result = null;
          return;
        }
        field.flip(pegs, codes[tried[--depth]]);
        if (depth < this.#probedDepth) this.#probedDepth = depth;
        continue;
      }
      const code = codes[--tried[depth]];
      field.flip(pegs, code);
      if (depth === field.pegCount - 2 && field.coversTarget(pegs)) {
        this.result = Array.from(tried.subarray(0, depth + 1), (at) => field.decode(codes[at]));
        return;
      }
      if (this.#pagodas.refute(pegs) || !this.#met.add(pegs)) field.flip(pegs, code);
      else {
        this.#metCount++;
        tried[depth + 1] = ends[depth + 1] = field.listJumps(pegs, codes, ends[depth]);
        depth++;
      }
    }
    this.#depth = depth;
  }

  /** Looks for a pagoda function that cuts the current line off, as near its start as possible. */
  *#probe(): Generator<void, void> {
    const pegs = this.#field.start.slice();
    let probes = PROBES_PER_ROUND;
    for (let depth = 1; depth <= this.#depth; depth++) {
      this.#field.flip(pegs, this.#codes[this.#tried[depth - 1]]);
      if (depth <= this.#probedDepth) continue;
      if (this.#pagodas.learn(pegs) || --probes === 0) return;
      this.#probedDepth = depth;
      yield;
    }
  }
}
