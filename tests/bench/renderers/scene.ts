// What each renderer is asked to draw. It is made once and read from a file, so all do the very same work.

export const WINDOW = { width: 200, height: 60 };
/** A colour that is left to the terminal. */
export const DEFAULT = -1;
// Private sequences, which terminals ignore. The second goes on with the microseconds of CPU, the frames
// drawn to warm up, the frames timed, and a bell.
export const START_MARK = "\x1b]777;start\x07";
export const END_MARK = "\x1b]777;end;";

/** In its file: the four numbers and the count of pens, then the pens, then the changes, as 32-bit integers. */
export interface Scene {
  /** 256, or 16777216 where colours are 0xRRGGBB. */
  colors: number;
  /** Frames drawn before the clock starts. */
  warmUp: number;
  frames: number;
  changesPerFrame: number;
  /** Foreground and background. */
  pens: number[][];
  /** Column, row, character and pen of each change. */
  changes: Int32Array;
}

export function writeScene(
  path: string,
  { colors, warmUp, frames, changesPerFrame, pens, changes }: Scene,
): void {
  const head = Int32Array.from([colors, warmUp, frames, changesPerFrame, pens.length, ...pens.flat()]);
  Deno.writeFileSync(path, new Uint8Array(head.buffer));
  Deno.writeFileSync(path, new Uint8Array(changes.buffer), { append: true });
}

export function readScene(path: string): Scene {
  const words = new Int32Array(Deno.readFileSync(path).buffer);
  const [colors, warmUp, frames, changesPerFrame, penCount] = words;
  const pens = Array.from({ length: penCount }, (_, pen) => [words[5 + 2 * pen], words[6 + 2 * pen]]);
  return { colors, warmUp, frames, changesPerFrame, pens, changes: words.subarray(5 + 2 * penCount) };
}
