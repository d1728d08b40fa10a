// What a running game costs in wake-ups and memory, as Linux accounts for them.
import { sleep } from "./measure.ts";
import { askScript, forms, freshHome, openArcade, openEcho } from "./product.ts";
import type { DrainedPty } from "./pty.ts";
import { figure, judged, type Row, skipped, within } from "./rows.ts";

// V8 tidies its heap by itself for some seconds after a program falls idle.
const SETTLE = 12_000;
const WATCH = 4000;
const PLAY = 6000;

function statusField(folder: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(Deno.readTextFileSync(`${folder}/status`))![1]);
}

/** How often each thread has gone to sleep. */
function sleeps({ pid }: DrainedPty): Map<string, number> {
  return new Map(
    [...Deno.readDirSync(`/proc/${pid}/task`)].map((
      { name },
    ) => [name, statusField(`/proc/${pid}/task/${name}`, "voluntary_ctxt_switches")]),
  );
}

async function watch(pty: DrainedPty): Promise<{ bytes: number; wakeUps: number }> {
  await sleep(SETTLE);
  const [before, written] = [sleeps(pty), pty.output.length];
  await sleep(WATCH);
  const wakeUps = [...sleeps(pty)].reduce(
    (sum, [thread, count]) => sum + count - (before.get(thread) ?? 0),
    0,
  );
  return { bytes: pty.output.length - written, wakeUps };
}

export async function* idle(): AsyncGenerator<Row> {
  if (Deno.build.os !== "linux") return yield skipped("Idle games", "it needs /proc");
  await using snake = await openArcade(["snake"]);
  await using pegs = await openArcade(["peg-solitaire"]);
  await using dice = await openArcade(["zombie-dice"]);
  snake.type(" ");
  await sleep(300);
  snake.type("p");
  await snake.waitFor("Paused");
  const names = ["`snake` paused", "`peg-solitaire` waiting", "`zombie-dice` waiting"];
  for (const [at, { bytes, wakeUps }] of (await Promise.all([snake, pegs, dice].map(watch))).entries()) {
    const measured = `${bytes} bytes, ${wakeUps} wake-ups in ${WATCH / 1000} s`;
    yield judged(`Idle: ${names[at]}`, "no output, no wake-ups", measured, bytes + wakeUps === 0);
  }
}

/** Resident megabytes after some seconds of a key every tenth of a second. */
async function residentAfterPlay(opening: Promise<DrainedPty>, keys: string): Promise<number> {
  await using pty = await opening;
  for (let press = 0; press < PLAY / 100; press++) {
    if (keys) pty.type(keys[press % keys.length]);
    await sleep(100);
  }
  return statusField(`/proc/${pty.pid}`, "VmRSS") / 1024;
}

// Arguments, and the keys that play. The bots of the snakes steer; no solver is asked.
const PLAYS = [
  [["snake", "--bot", "perfect"], ""],
  [["polarity", "--bot", "chainer"], ""],
  [["peg-solitaire"], "kk ju"],
  [["zombie-dice", "--players", "you,steady"], "  y"],
] as const;

export async function* memory(): AsyncGenerator<Row> {
  if (Deno.build.os !== "linux") return yield skipped("Memory while playing", "it needs /proc");
  for await (const [form, arcade] of forms()) {
    const [empty, ...games] = await Promise.all([
      residentAfterPlay(openEcho(), ""),
      ...PLAYS.map(([args, keys]) => residentAfterPlay(openArcade([...args], freshHome(), arcade), keys)),
    ]);
    for (const [at, [[game]]] of PLAYS.entries()) {
      yield within(
        `Memory while playing \`${game}\`, from ${form}`,
        2.5,
        "an empty script",
        [games[at], empty],
        "MB",
      );
    }
  }
  const [early, late] = askScript<number[]>("hour.ts", [freshHome().TTYCADE_HOME], [
    "--v8-flags=--expose-gc",
  ]);
  const measured = `${figure(late / early)}× (${figure(late)} MB after 60 minutes, ${
    figure(early)
  } after 10)`;
  yield judged(
    "Live memory over an hour of simulated `snake`",
    "flat: ≤ 1.1×",
    measured,
    late <= 1.1 * early,
  );
}
