import { MEMORY_BYTES } from "../limits.ts";

const PAGES = MEMORY_BYTES / 65536;
/** Garbage is collected once the largest free block has shrunk to this share of what it was. */
const SHRINKAGE = 0.8;

export interface Allocator {
  _malloc(bytes: number): number;
  _free(pointer: number): void;
}

/** The interpreter's memory. It has its full size from the start, so a wish to grow means it is used up. */
export class Heap extends WebAssembly.Memory {
  exhausted = false;
  #reserve = Math.floor(MEMORY_BYTES * SHRINKAGE);

  constructor() {
    super({ initial: PAGES, maximum: PAGES });
  }

  override grow(): never {
    this.exhausted = true;
    throw new RangeError("out of memory");
  }

  /**
   * Calls `collect` if much has been allocated since it last did. This build of QuickJS paces its collector
   * by the number of objects and not their size, so a few large tables in dead cycles could fill the heap.
   */
  tidy(allocator: Allocator, collect: () => void): void {
    if (this.#fits(allocator, this.#reserve)) return;
    collect();
    let room = MEMORY_BYTES;
    while (room >= 1 && !this.#fits(allocator, room)) room = Math.floor(room * SHRINKAGE);
    this.#reserve = Math.floor(room * SHRINKAGE);
  }

  /** The block is never written to, so asking for it costs next to nothing. */
  #fits(allocator: Allocator, bytes: number): boolean {
    const pointer = allocator._malloc(bytes);
    allocator._free(pointer);
    this.exhausted = false;
    return pointer !== 0;
  }
}
