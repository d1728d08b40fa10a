/** The only source of chance in a game. The same seed gives the same numbers on every machine. */
export interface Random {
  /** A fraction from 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from 0 up to, but not including, `bound`. */
  int(bound: number): number;
  /** True with the given probability. */
  chance(probability: number): boolean;
  /** One item of a list that is not empty. */
  pick<Item>(items: readonly Item[]): Item;
  /** Shuffles a list in place and returns it. */
  shuffle<Item>(items: Item[]): Item[];
}

export type RandomState = [number, number, number, number];

/** xoshiro128**. Stored runs depend on every detail of this class, so none of its numbers may change. */
export class SeededRandom implements Random {
  #a = 0x243f6a88;
  #b = 0x13198a2e;
  #c = 0x03707344;
  #d = 0x299f31d0;
  readonly #strict: boolean;

  /** With `strict`, `int(min, max)` is an error. Games of api 1 may depend on its giving `int(min)`. */
  constructor(seed: string, strict = false) {
    this.#strict = strict;
    for (let at = 0; at < seed.length; at++) {
      // The multiplication keeps related seeds from giving related streams: the generator alone is linear.
      this.#a = Math.imul(this.#a ^ seed.charCodeAt(at), 0x9e3779b1);
      this.#b ^= this.#word();
    }
    for (let round = 0; round < 16; round++) this.#a = this.#word() + this.#a | 0;
  }

  get state(): RandomState {
    return [this.#a, this.#b, this.#c, this.#d];
  }

  set state([a, b, c, d]: RandomState) {
    this.#a = a;
    this.#b = b;
    this.#c = c;
    this.#d = d;
  }

  next(): number {
    return (this.#word() >>> 0) / 0x100000000;
  }

  int(bound: number, second?: unknown): number {
    if (second !== undefined && this.#strict) {
      throw new TypeError(
        "random.int takes one bound: for min to max, write min + random.int(max - min + 1)",
      );
    }
    if (!(bound >= 1)) throw new RangeError(`random.int needs a bound of at least 1, not ${bound}`);
    return Math.floor(this.next() * bound);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("random.pick needs a list that is not empty");
    return items[this.int(items.length)];
  }

  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.int(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }

  #word(): number {
    const scaled = Math.imul(this.#b, 5);
    const word = Math.imul(scaled << 7 | scaled >>> 25, 9);
    const shifted = this.#b << 9;
    this.#c ^= this.#a;
    this.#d ^= this.#b;
    this.#b ^= this.#c;
    this.#a ^= this.#d;
    this.#c ^= shifted;
    this.#d = this.#d << 11 | this.#d >>> 21;
    return word;
  }
}

/** A generator of your own, for tests and tools. Rules must use the one that they are given. */
export function createRandom(seed: string): Random {
  return new SeededRandom(seed);
}
