import process from "node:process";
import { END_MARK, type Scene, START_MARK } from "./scene.ts";

// A slow renderer needs fewer frames than a fast one to settle and to be timed.
const LONGEST_PHASE = 400;

interface Painter {
  put(x: number, y: number, character: string, pen: number): void;
  /** Writes a frame to the terminal. */
  flush(): void | Promise<void>;
}

function mark(text: string): Promise<unknown> {
  return new Promise((resolve) => process.stdout.write(text, resolve));
}

/** Draws a scene and reports the CPU time of the whole process, on all its threads and in the kernel. */
export async function drive(
  { warmUp, frames, changesPerFrame, changes }: Scene,
  painter: Painter,
): Promise<void> {
  let at = 0;
  /** Returns how many frames it drew. */
  async function draw(count: number): Promise<number> {
    const deadline = performance.now() + LONGEST_PHASE;
    for (let frame = 1;; frame++) {
      for (const end = at + 4 * changesPerFrame; at < end; at += 4) {
        painter.put(changes[at], changes[at + 1], String.fromCharCode(changes[at + 2]), changes[at + 3]);
      }
      await painter.flush();
      if (frame === count || (frame % 256 === 0 && performance.now() > deadline)) return frame;
    }
  }
  const warmed = await draw(warmUp);
  await mark(START_MARK);
  const before = process.cpuUsage();
  const timed = await draw(frames);
  await mark("");
  const { user, system } = process.cpuUsage(before);
  await mark(`${END_MARK}${user + system};${warmed};${timed}\x07\n`);
  // Leaving at once could lose the last of the output.
  await Deno.stdin.read(new Uint8Array(1));
}
