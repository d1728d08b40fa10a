// The bots. Each tries every place that its piece, or the one from hold, can be dropped, and steers to the best.
import type { Bot } from "ttycade/sdk";
import { cellsOf, fits, HEIGHT, landed, rotated, shifted, spawned, WIDTH } from "./pieces.ts";
import type { Kind, Move, Piece, Rows, Types, Well } from "./types.ts";

const FULL = (1 << WIDTH) - 1;
const RIGHT_COLUMN = 1 << WIDTH - 1;
/** Up to this many rows, a sound stack may keep its right column open for a quad. */
const SAFE_HEIGHT = 11;
const TURNS: readonly (readonly Move[])[] = [[], ["cw"], ["ccw"], ["cw", "cw"]];

/** Milliseconds for a piece, and whether it saves up for quads. */
interface Skill {
  pieceTime: number;
  quads: boolean;
}

interface Memory {
  /** How many pieces had locked when it made this plan. */
  pieces: number;
  keys: Move[];
  nextKeyAt: number;
  dropAt: number;
}

function countBits(bits: number): number {
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

/** A bit for each block, with the left column lowest. */
function bitsOf(row: string): number {
  let bits = 0;
  for (let x = 0; x < WIDTH; x++) if (row[x] !== ".") bits |= 1 << x;
  return bits;
}

function countHoles(rows: number[]): number {
  let [holes, roof] = [0, 0];
  for (let y = rows.length - 1; y >= 0; y--) {
    holes += countBits(roof & ~rows[y]);
    roof |= rows[y];
  }
  return holes;
}

/** How ragged a stack is, by Pierre Dellacherie's measures: edges between block and gap, holes, and shafts. */
function raggedness(rows: number[]): number {
  let [across, down, shafts, above] = [0, 0, 0, 0];
  // The columns in which a shaft is at least 1, 2, 3... deep.
  let depths: number[] = [];
  for (let y = rows.length - 1; y >= 0; y--) {
    const row = rows[y];
    const walled = row << 1 | 1 | 1 << WIDTH + 1;
    across += countBits((walled ^ walled >> 1) & (FULL << 1 | 1)) - 2;
    down += countBits(row ^ above);
    const shaft = ~row & walled & walled >> 2 & FULL;
    if (shaft || depths.length > 0) depths = [FULL, ...depths].map((bits) => bits & shaft).filter(Boolean);
    for (const bits of depths) shafts += countBits(bits);
    above = row;
  }
  return 3.2 * across + 9.3 * (down + countBits(above ^ FULL)) + 7.9 * countHoles(rows) + 3.4 * shafts;
}

function meritOf(stack: number[], piece: Piece, saving: boolean): number {
  const rows = [...stack];
  let height = 0;
  for (const { x, y } of cellsOf(piece)) {
    while (rows.length <= y) rows.push(0);
    rows[y] |= 1 << x;
    height += y / 4;
  }
  const left = rows.filter((row) => row !== FULL);
  const lines = rows.length - left.length;
  if (left.length >= HEIGHT) return -1000 - height;
  if (!saving) return 3.4 * lines - 4.5 * height - raggedness(left);
  // The open column counts as a wall, and anything left in it as a fault.
  const blocked = left.filter((row) => row & RIGHT_COLUMN).length;
  return (lines === 4 ? 100 : -12 * lines) - 30 * blocked - 4.5 * height -
    raggedness(left.map((row) => row | RIGHT_COLUMN));
}

/** Each way to turn a piece and slide it, with the keys that do so. */
function* routes(rows: Rows, start: Piece): Generator<[Piece, readonly Move[]]> {
  for (const turns of start.kind === "O" ? [[]] : TURNS) {
    let turned: Piece | undefined = start;
    for (const turn of turns) turned &&= rotated(rows, turned, turn === "cw" ? 1 : -1)?.piece;
    if (!turned) continue;
    yield [turned, turns];
    for (const way of ["left", "right"] as const) {
      let keys = turns;
      for (
        let piece: Piece | undefined = turned;
        (piece = shifted(rows, piece, way === "left" ? -1 : 1, 0));
      ) {
        yield [piece, keys = [...keys, way]];
      }
    }
  }
}

/** The keys that lead to the best place, short of the drop. */
function plan({ rows, piece, held, queue, canHold, incoming }: Well, { quads }: Skill): Move[] {
  const stack = rows.map(bitsOf);
  const height = incoming.reduce((sum, lines) => sum + lines, rows.length);
  const saving = quads && height <= SAFE_HEIGHT && countHoles(stack) === 0;
  const other = spawned(rows, held ?? queue[0] as Kind);
  let best = { merit: -Infinity, keys: [] as Move[] };
  for (const start of canHold && fits(rows, other) ? [piece, other] : [piece]) {
    for (const [end, keys] of routes(rows, start)) {
      const merit = meritOf(stack, landed(rows, end), saving);
      if (merit > best.merit) best = { merit, keys: start === piece ? [...keys] : ["hold", ...keys] };
    }
  }
  return best.keys;
}

function stacker(skill: Skill): Bot<Types, Memory> {
  return ({ state, seat, now, memory, random }) => {
    const well = state.wells[seat];
    if (now < (state.startsAt ?? 0)) return undefined;
    if (memory.pieces !== well.pieces) {
      // An uneven pace keeps two of them from mirroring each other for ever.
      const time = skill.pieceTime * (0.75 + random.next() / 2);
      const keys = plan(well, skill);
      Object.assign(memory, { pieces: well.pieces, keys, nextKeyAt: now + time / 4, dropAt: now + time });
    }
    const { keys, nextKeyAt, dropAt } = memory as Memory;
    // Near the stack there is no time to lose: one more row could cut off its route.
    const hurried = state.startsAt === null || (keys.length > 0 && well.piece.y - well.rows.length <= 3);
    if (!hurried && now < (keys.length > 0 ? nextKeyAt : dropAt)) return undefined;
    memory.nextKeyAt = nextKeyAt + skill.pieceTime / 8;
    return keys.shift() ?? "drop";
  };
}

export const bots = {
  novice: stacker({ pieceTime: 1800, quads: false }),
  regular: stacker({ pieceTime: 950, quads: true }),
  stacker: stacker({ pieceTime: 380, quads: true }),
};
