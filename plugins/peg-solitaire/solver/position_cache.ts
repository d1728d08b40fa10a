import type { Pegs } from "./field.ts";

const WORDS = 3;
const PROBES = 4;

/**
 * A set of positions in bounded memory. It may forget a position, but it stores every bit of those that it
 * keeps, so it never claims one that was not added.
 */
export class PositionCache {
  readonly #words: Int32Array;
  readonly #shift: number;

  /** It has room for about 2 to the power of `bits` positions. */
  constructor(bits: number) {
    this.#words = new Int32Array(((1 << bits) + PROBES) * WORDS);
    this.#shift = 32 - bits;
  }

  clear(): void {
    this.#words.fill(0);
  }

  /** Adds a position that has a peg, and returns whether it is new. */
  add(pegs: Pegs): boolean {
    const words = this.#words;
    const top = pegs[0] | pegs[1] << 9 | pegs[2] << 18;
    const middle = pegs[3] | pegs[4] << 9 | pegs[5] << 18;
    const bottom = pegs[6] | pegs[7] << 9 | pegs[8] << 18;
    let hash = Math.imul(top, 0x9e3779b1) ^ Math.imul(middle, 0x85ebca6b) ^ Math.imul(bottom, 0xc2b2ae35);
    hash = Math.imul(hash ^ hash >>> 15, 0x2c1b3c6d);
    const first = (hash >>> this.#shift) * WORDS;
    let slot = first + (hash & PROBES - 1) * WORDS;
    for (let at = first; at < first + PROBES * WORDS; at += WORDS) {
      if (words[at] === top && words[at + 1] === middle && words[at + 2] === bottom) return false;
      if ((words[at] | words[at + 1] | words[at + 2]) === 0) {
        slot = at;
        break;
      }
    }
    words[slot] = top;
    words[slot + 1] = middle;
    words[slot + 2] = bottom;
    return true;
  }
}
