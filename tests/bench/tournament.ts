// How much a second core speeds a tournament up, from start to exit.
import { execute, medians } from "./measure.ts";
import { freshHome, SOURCE } from "./product.ts";
import { figure, judged, type Row, skipped } from "./rows.ts";

const COMMAND = "tournament arena glutton wanderer random --size 11x11 --rounds 1 --games 4000";

export async function* tournament(): AsyncGenerator<Row> {
  const work = "An arena tournament of 12,000 games on two cores";
  if (navigator.hardwareConcurrency < 2) return yield skipped(work, "there is one core");
  if (Deno.build.os !== "linux") return yield skipped(work, "it needs taskset");
  // With --jobs 1 alone, the parent process and V8's own threads would still use the second core.
  const timeOn = (cores: string) => (): number =>
    execute(["taskset", "-c", cores, ...SOURCE, ...COMMAND.split(" ")], freshHome()).milliseconds / 1000;
  const [one, two] = await medians(3, [timeOn("0"), timeOn("0,1")]);
  const measured = `${figure(one / two)}× (${figure(two)} s against ${figure(one)} s)`;
  yield judged(work, "At least 1.7× as fast as on one", measured, one / two >= 1.7);
}
