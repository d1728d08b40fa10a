// People who do nothing: spectators, and players who are idle.
import { sleep } from "../measure.ts";
import { figure, judged, noted, ratioText, type Row } from "../rows.ts";
import type { Seen } from "./clients.ts";
import { PLAYERS } from "./players.ts";
import { type BenchHost, privateMemory, startHost, usageDuring } from "./processes.ts";

const SPECTATORS = Math.round(PLAYERS / 2);
const SIZES = 3;
const WATCH = 10_000;
const ROUNDS = 10;
/** The host's own: its rounds, the web gate's, and a commit that may be waiting. */
const SHARED_TIMERS = 5;

export async function* spectators(): AsyncGenerator<Row> {
  using host = await startHost();
  using player = host.clients();
  using fans = host.clients();
  await player.ask("playSnake", "ssh", 1);
  await sleep(4000);
  const alone = await usageDuring(WATCH, host, player);
  await fans.ask("watch", SPECTATORS);
  await fans.ask("seen");
  const { rise, cpu, seconds } = await usageDuring(WATCH, host, fans);
  const { frames, silent } = await fans.ask<Seen>("seen");
  if (silent > 0) throw new Error(`${silent} spectators had stopped getting pictures`);
  const work = `${SPECTATORS} spectators of \`snake\` in ${SIZES} sizes`;
  // A window is drawn for each step, and for each frame of an animation.
  const windows = (rise.pictures / seconds) / (alone.rise.pictures / alone.seconds);
  const drawn = `${figure(windows)}× the player's alone; ${figure(rise.pictures)} pictures for ${
    figure(frames)
  } frames sent`;
  yield judged(
    `${work}: pictures drawn`,
    `${SIZES + 1}×: the player and each size`,
    drawn,
    Math.round(windows) <= SIZES + 1,
  );
  yield noted(`${work}: CPU`, `${figure(cpu)}% of a core; ${rise.late_ticks} of ${rise.ticks} ticks late`);
}

async function emptied(host: BenchHost): Promise<void> {
  while ((await host.metrics()).players > 0) await sleep(100);
}

export async function* idlers(): AsyncGenerator<Row> {
  using host = await startHost();
  using people = host.clients();
  const work = `${figure(PLAYERS)} people idle in turn-based games`;
  const left: { megabytes: number; resident: number }[] = [];
  // It counts timers from here on.
  await host.inspect();
  for (let round = 1; round <= ROUNDS; round++) {
    await people.ask("sitIdle", PLAYERS);
    if (round === 1) {
      await sleep(3000);
      const { cpu } = await usageDuring(5000, host, people);
      const { timers, megabytes } = await host.inspect();
      yield judged(`${work}: timers`, "none for each", `${timers} in all`, timers <= SHARED_TIMERS);
      yield noted(`${work}: use`, `${figure(cpu)}% of a core, ${figure(megabytes)} MB live`);
    }
    await people.ask("leave");
    await emptied(host);
    await sleep(1000);
    left.push({ ...await host.inspect(), resident: privateMemory(host.pid) });
  }
  const [second, last] = [left[1], left.at(-1)!];
  const after = `after ${ROUNDS} rounds of coming and going, against 2`;
  const live = ratioText(last.megabytes, second.megabytes, "MB");
  yield judged(
    `${work}: live memory ${after}`,
    "flat (1.1×)",
    live,
    last.megabytes <= 1.1 * second.megabytes,
  );
  yield noted(`${work}: resident memory ${after}`, ratioText(last.resident, second.resident, "MB"));
}
