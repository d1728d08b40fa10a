import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const DENO = Deno.execPath();
/** Holds all that a benchmark writes, and is removed at the end. */
export const SCRATCH = Deno.makeTempDirSync({ prefix: "ttycade-bench-" });

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length - 1 >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs each trial in turn, `rounds` times over, so that a busy moment hurts them all alike. */
export async function interleave<Sample>(
  rounds: number,
  trials: ((round: number) => Sample | Promise<Sample>)[],
): Promise<Sample[][]> {
  const samples = trials.map((): Sample[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, trial] of trials.entries()) samples[at].push(await trial(round));
  }
  return samples;
}

/** The median of each trial, after one round that only warms caches. */
export async function medians(rounds: number, trials: (() => number | Promise<number>)[]): Promise<number[]> {
  return (await interleave(rounds + 1, trials)).map((samples) => median(samples.slice(1)));
}

/** Runs a command to its end, and throws unless it succeeds. */
export function execute(
  [command, ...args]: string[],
  env: Record<string, string> = {},
): { stdout: string; milliseconds: number } {
  const start = performance.now();
  const { success, stdout, stderr } = new Deno.Command(command, { args, env, cwd: ROOT }).outputSync();
  const milliseconds = performance.now() - start;
  if (!success) throw new Error(`${[command, ...args].join(" ")}: ${new TextDecoder().decode(stderr)}`);
  return { stdout: new TextDecoder().decode(stdout), milliseconds };
}

export function succeeds(command: string[]): boolean {
  try {
    execute(command);
    return true;
  } catch {
    return false;
  }
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
