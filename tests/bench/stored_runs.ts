// Many runs, and long ones.
import { createRandom } from "ttycade/sdk";
import { builtinGame } from "../../core/catalog/builtins.ts";
import { finish } from "../../core/base/work/work.ts";
import { Playback } from "../../core/engine/run/playback.ts";
import { RunFolder } from "../../core/store/files/run_folder.ts";
import { newRunId } from "../../core/store/run_id.ts";
import { formatRun } from "../../core/store/run_reader.ts";
import { botRun, record } from "./bot_play.ts";
import { execute, interleave, median, medians, ROOT, SCRATCH } from "./measure.ts";
import { freshHome, SOURCE, timeToText } from "./product.ts";
import { figure, judged, noted, type Row, skipped, within } from "./rows.ts";

const RUNS = 10_000;
const ROUNDS = 15;
const TICKS = 1_000_000;
// Ten times the work, and a fifth more for noise.
const LINEAR = 12;
const HOUR = 3_600_000;
// The usual bound on a delay that people do not notice, in milliseconds.
const INSTANT = 100;

export async function* store(): AsyncGenerator<Row> {
  const [full, bare] = [freshHome(), freshHome()];
  const snake = await builtinGame("snake").load();
  const folder = new RunFolder(full.TTYCADE_HOME);
  Deno.mkdirSync(folder.runs);
  for (let number = 0; number < RUNS; number++) {
    const run = botRun(snake, "random", String(number), {
      size: "8x8",
      pace: ["slow", "normal", "fast"][number % 3],
    });
    Deno.writeTextFileSync(folder.runFile(newRunId()), formatRun(record(run)));
  }
  const scores = (home: typeof full) => execute([...SOURCE, "scores"], home).milliseconds;
  const stored = `${figure(RUNS)} stored runs`;
  yield noted(`Indexing ${stored} from nothing`, `${figure(scores(full))} ms`);
  const starts = await medians(ROUNDS, [() => timeToText(SOURCE, full), () => timeToText(SOURCE, bare)]);
  yield within(`Launcher start with ${stored}`, 1.2, "with none", starts);
  yield within(
    `\`scores\` with ${stored}`,
    2,
    "with none",
    await medians(ROUNDS, [() => scores(full), () => scores(bare)]),
  );
}

export async function* verify(): AsyncGenerator<Row> {
  if (Deno.build.os !== "linux") return yield skipped("`verify`", "it needs /proc");
  const snake = await builtinGame("snake").load();
  // A board large enough to last. The shortest run shows what start-up costs.
  const run = botRun(snake, "perfect", "verify", { size: "100x60" });
  const { header, entries } = record(run, () => run.ticks >= TICKS);
  if (run.ticks < TICKS) throw new Error("The game ended early.");
  const command = SOURCE.toSpliced(3, 0, "--preload", `${ROOT}tests/bench/scripts/peak_memory.ts`);
  const trials = [1, 0.1, 0.0001].map((share) => {
    const path = `${SCRATCH}/${share}.jsonl`;
    Deno.writeTextFileSync(
      path,
      formatRun({ header, entries: entries.filter(({ t }) => t <= run.now * share) }),
    );
    return () => {
      const { stdout, milliseconds } = execute([...command, "verify", path], freshHome());
      return [milliseconds, Number(stdout.trimEnd().split("\n").at(-1))];
    };
  });
  const samples = await interleave(5, trials);
  const [time, memory] = [0, 1].map((part) =>
    samples.map((one) => median(one.map((sample) => sample[part])))
  );
  const rate = run.ticks / time[0] * 1000;
  const measured = `${figure(rate / TICKS)}× (${figure(time[0])} ms with start-up, ${
    figure(entries.length)
  } lines)`;
  yield judged("`verify` of a million snake ticks", "≥ 1,000,000 ticks a second", measured, rate >= TICKS);
  for (
    const [name, [long, short, least], unit] of [["time", time, "ms"], ["memory", memory, "MB"]] as const
  ) {
    const work = `\`verify\` at ten times the length: ${name} beyond start-up`;
    yield within(work, LINEAR, "the shorter run", [long - least, short - least], unit);
  }
}

export async function* seek(): AsyncGenerator<Row> {
  const snake = await builtinGame("snake").load();
  const run = botRun(snake, "perfect", "seek", { size: "50x30" });
  const playback = finish(Playback.open(snake, record(run, () => run.now >= HOUR)));
  if (playback.length < HOUR) throw new Error("The game ended early.");
  const random = createRandom("seek");
  const view = { width: 80, height: 23, look: { ascii: false, colors: 256, reducedMotion: false }, keys: {} };
  const times = Array.from({ length: 200 }, () => {
    const before = performance.now();
    finish(playback.seek(random.int(HOUR)));
    finish(playback.draw({ ...view, time: playback.position }));
    return performance.now() - before;
  });
  const worst = Math.max(...times);
  const measured = `${figure(worst)} ms at worst, ${figure(median(times))} ms median`;
  yield judged(
    "Seeking in an hour of `snake`, and drawing",
    `instant: ≤ ${INSTANT} ms`,
    measured,
    worst <= INSTANT,
  );
}
