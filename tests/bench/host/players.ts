// Many players of Snake in one host, beside one process for each.
import { sleep } from "../measure.ts";
import { openArcade } from "../product.ts";
import { figure, judged, noted, type Row } from "../rows.ts";
import type { Seen } from "./clients.ts";
import { cpuDuring, privateMemory, startHost, type Usage, usageDuring } from "./processes.ts";

export const PLAYERS = Number(Deno.env.get("TTYCADE_PLAYERS") ?? 1000);
/** How many separate processes are run. */
const SAMPLE = 6;
const WARM_UP = 5000;
const PLAY = 20_000;
/** At its normal pace. */
const STEPS_PER_SECOND = 8;
const FRAME = 1000 / 60;

/** For one player: the percentage of a core, and megabytes. */
type Cost = Record<"cpu" | "memory", number>;

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

async function separate(): Promise<Cost> {
  const games = await Promise.all(
    Array.from({ length: SAMPLE }, () => openArcade(["snake", "--walls", "wrap"])),
  );
  let turns = 0;
  const steering = setInterval(() => {
    for (const game of games) game.type(turns === 0 ? " " : turns % 2 ? "\x1b[B" : "\x1b[C");
    turns++;
  }, 500);
  try {
    await sleep(WARM_UP);
    const pids = games.map(({ pid }) => pid);
    const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / SAMPLE;
    return { cpu: mean(await cpuDuring(PLAY, pids)), memory: mean(pids.map(privateMemory)) };
  } finally {
    clearInterval(steering);
    await Promise.all(games.map((game) => game[Symbol.asyncDispose]()));
  }
}

async function hosted(
  way: string,
  count: number,
): Promise<Usage & { memory: number; idle: number[]; busy: number[] }> {
  using host = await startHost();
  // The keys are timed in a process that has nothing else to do.
  using prober = host.clients();
  using players = host.clients();
  const idle = await prober.ask<number[]>("timeKeys", PLAY / 2);
  await players.ask("playSnake", way, count);
  await sleep(WARM_UP);
  const [usage, busy] = await Promise.all([
    usageDuring(PLAY, host, players),
    prober.ask<number[]>("timeKeys", PLAY - 1000),
  ]);
  const { silent } = await players.ask<Seen>("seen");
  if (silent > count / 100) throw new Error(`${silent} players had stopped getting pictures`);
  return { ...usage, memory: privateMemory(host.pid), idle, busy };
}

function lessThan(work: string, times: number, ours: number, theirs: number, unit: string): Row {
  const measured = `${figure(theirs / ours)}× less (${figure(ours)} against ${figure(theirs)} ${unit})`;
  return judged(work, `${times}× less than a process`, measured, theirs >= times * ours);
}

/** The targets are for SSH. */
async function* crowd(way: "ssh" | "web", count: number, apart: Cost): AsyncGenerator<Row> {
  const { cpu, clientCpu, memory, rise, seconds, idle, busy } = await hosted(way, count);
  const work = `${figure(count)} ${way === "ssh" ? "SSH" : "WebSocket"} players of \`snake\``;
  const [idleTime, busyTime] = [idle, busy].map((times) => percentile(times, 0.99));
  const each = (name: string): string => figure(rise[name] / count / seconds);
  // A host that is overloaded leaves steps out, which must not count as a saving.
  const playersServed = Math.min(count, rise.ticks / seconds / STEPS_PER_SECOND);
  const rows = [
    judged(
      `${work}: late ticks`,
      "none",
      `${figure(rise.late_ticks)} of ${figure(rise.ticks)}`,
      rise.late_ticks === 0,
    ),
    lessThan(`${work}: CPU for each`, 12, 10 * cpu / playersServed, 10 * apart.cpu, "ms/s"),
    lessThan(`${work}: memory for each`, 50, memory / count, apart.memory, "MB"),
    judged(
      `${work}: key to picture, 99th percentile`,
      "an idle host's + 16.7 ms",
      `${figure(busyTime)} against ${figure(idleTime)} ms; median ${figure(percentile(busy, 0.5))}`,
      busyTime <= idleTime + FRAME,
    ),
    noted(`${work}: a core's use`, `the host ${figure(cpu)}%, the clients ${figure(clientCpu)}%`),
    noted(
      `${work}: each, in a second`,
      `${each("ticks")} ticks, ${each("sent_bytes")} B sent, ${each("run_writes")} writes, ${
        each("stored_bytes")
      } B stored`,
    ),
    noted(
      `${work}: commits`,
      `${figure(rise.commits / seconds)} a second, of ${
        figure(1000 * rise.commit_seconds / rise.commits)
      } ms`,
    ),
  ];
  yield* way === "ssh" ? rows : rows.map(({ work, measured }) => noted(work, measured));
}

/** A host that is overloaded skips work, so smaller crowds tell better what one player costs. */
export async function* players(): AsyncGenerator<Row> {
  const apart = await separate();
  for (const [way, share] of [["ssh", 1], ["ssh", 0.4], ["ssh", 0.2], ["web", 0.2]] as const) {
    yield* crowd(way, Math.round(PLAYERS * share), apart);
  }
}
