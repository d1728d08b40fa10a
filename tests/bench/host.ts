// Many SSH players in one host, beside one process for each player.
import { createInterface } from "node:readline";
import { spawn } from "node:child_process";
import { DENO, median, ROOT, sleep } from "./measure.ts";
import { freshHome, openArcade, SOURCE } from "./product.ts";
import { figure, judged, noted, ratioText, type Row, skipped, within } from "./rows.ts";

const PLAYERS = Number(Deno.env.get("TTYCADE_PLAYERS") ?? 500);
/** How many separate processes are run. The rest are reckoned from them. */
const SAMPLE = 6;
const PLAY = 20_000;
const PATIENCE = 240_000;
/** Snake's slowest step at its normal pace. A picture that comes half a step later than that is late. */
const STEP = 125;
const LATE = 1.5 * STEP;

/** What scripts/ssh_players.ts prints. */
interface Seen {
  gaps: number[];
  answers: number[];
  bytes: number;
  silent: number;
}

/** A program, and a way to wait for each line that it prints. */
function start(
  [command, ...args]: string[],
  env = {},
): Disposable & { pid: number; line(): Promise<string> } {
  const child = spawn(command, args, {
    env: { ...Deno.env.toObject(), ...env },
    stdio: ["ignore", "pipe", "inherit"],
    timeout: PATIENCE,
    killSignal: "SIGKILL",
  });
  const lines = createInterface({ input: child.stdout });
  const waiting = lines[Symbol.asyncIterator]();
  return {
    pid: child.pid!,
    async line(): Promise<string> {
      const { done, value } = await waiting.next();
      if (done) throw new Error(`${args.join(" ")} ended early`);
      return value;
    },
    [Symbol.dispose]: () => void child.kill("SIGKILL"),
  };
}

/** Linux counts it in hundredths of a second. */
function cpuMilliseconds(pid: number): number {
  const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ")[1].split(" ");
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

/** Megabytes that only this process uses. Deno's own code is shared by all, and is left out on both sides. */
function privateMemory(pid: number): number {
  return Number(/^Anonymous:\s*(\d+)/m.exec(Deno.readTextFileSync(`/proc/${pid}/smaps_rollup`))![1]) / 1024;
}

/** What some processes use while they play: the percentage of one core, and then megabytes. */
async function usage(pids: number[]): Promise<{ cpu: number; memory: number }> {
  const sum = (measure: (pid: number) => number): number => pids.reduce((all, pid) => all + measure(pid), 0);
  const [before, startedAt] = [sum(cpuMilliseconds), performance.now()];
  await sleep(PLAY - 500);
  const cpu = 100 * (sum(cpuMilliseconds) - before) / (performance.now() - startedAt);
  return { cpu, memory: sum(privateMemory) };
}

async function hosted(): Promise<Seen & { cpu: number; memory: number }> {
  const flags = ["--json", "--ssh", "0", "--http", "off", "--max-players", "0", "--max-per-address", "0"];
  using host = start([...SOURCE, "serve", ...flags], freshHome());
  const { ssh } = JSON.parse(await host.line());
  const script = ["--config", `${ROOT}tests/bench/deno.json`, `${ROOT}tests/bench/scripts/ssh_players.ts`];
  using players = start([DENO, "run", "-A", ...script, ...[ssh, PLAYERS, PLAY].map(String)]);
  await players.line();
  const used = await usage([host.pid]);
  return { ...used, ...JSON.parse(await players.line()) };
}

async function separate(): Promise<{ cpu: number; memory: number }> {
  const games = await Promise.all(
    Array.from({ length: SAMPLE }, () => openArcade(["snake", "--walls", "wrap"])),
  );
  let turns = 0;
  const steering = setInterval(() => {
    for (const game of games) game.type(turns === 0 ? " " : turns % 2 ? "\x1b[B" : "\x1b[C");
    turns++;
  }, 500);
  try {
    await sleep(2000);
    const { cpu, memory } = await usage(games.map(({ pid }) => pid));
    return { cpu: cpu * PLAYERS / SAMPLE, memory: memory * PLAYERS / SAMPLE };
  } finally {
    clearInterval(steering);
    await Promise.all(games.map((game) => game[Symbol.asyncDispose]()));
  }
}

export async function* host(): AsyncGenerator<Row> {
  const work = `${PLAYERS} SSH players of \`snake\``;
  if (Deno.build.os !== "linux") return yield skipped(work, "it needs /proc");
  const { gaps, answers, bytes, silent, cpu, memory } = await hosted();
  const apart = await separate();
  if (silent > 0) throw new Error(`${silent} players had stopped getting pictures`);
  const late = gaps.filter((gap) => gap > LATE).length;
  const longest = (times: number[]): string => figure(times.reduce((a, b) => Math.max(a, b)));
  const lateness = `${late} of ${figure(gaps.length)}; longest wait ${longest(gaps)} ms`;
  yield judged(`${work}: late ticks`, "none", lateness, late === 0);
  yield within(`${work}: memory`, 0.1, "a process for each", [memory, apart.memory], "MB");
  yield noted(`${work}: CPU, against a process for each`, ratioText(cpu, apart.cpu, "% of a core"));
  yield noted(`${work}: output`, `${figure(bytes / PLAYERS / (PLAY / 1000))} B/s each, before SSH's framing`);
  yield noted(`${work}: key to picture`, `${figure(median(answers))} ms; longest ${longest(answers)} ms`);
}
