// The renderer beside blessed, terminal-kit and ncurses: CPU and bytes for each frame.
import xterm from "@xterm/headless";
import { createRandom } from "ttycade/sdk";
import { DENO, interleave, median, ROOT, SCRATCH, succeeds } from "./measure.ts";
import { DrainedPty } from "./pty.ts";
import { DEFAULT, END_MARK, type Scene, START_MARK, WINDOW, writeScene } from "./renderers/scene.ts";
import { figure, judged, noted, ratioText, type Row, skipped, within } from "./rows.ts";

const FOLDER = `${ROOT}tests/bench/renderers`;
const ROUNDS = 5;
const CELLS = WINDOW.width * WINDOW.height;
const TRUECOLOR = 1 << 24;

interface Contender {
  name: string;
  command: string[];
  /** Arguments after the scene's file. */
  args?: string[];
  /** Fetches or builds it, and says whether that worked. */
  prepare(): boolean;
  truecolor: boolean;
  env?: (scene: Scene) => Record<string, string>;
}

function script(name: string, file: string, truecolor: boolean): Contender {
  const path = `${FOLDER}/${file}`;
  const command = [DENO, "run", "-A", "--unsafe-proto", path];
  return { name, command, truecolor, prepare: () => succeeds([DENO, "cache", path]) };
}

const NCURSES: Contender = {
  name: "ncurses",
  command: [`${SCRATCH}/ncurses`],
  truecolor: true,
  prepare: () =>
    succeeds(["cc", "-O2", "-o", `${SCRATCH}/ncurses`, `${FOLDER}/ncurses.c`, "-lncursesw"]) &&
    succeeds(["tic", "-x", "-o", SCRATCH, `${FOLDER}/truecolor.terminfo`]),
  env: ({ colors }): Record<string, string> =>
    colors > 256 ? { TERM: "bench-truecolor", TERMINFO: SCRATCH } : {},
};
const OURS = script("ttycade", "ttycade.ts", true);
const OURS_BLOCKING = { ...OURS, args: ["blocking"] };
const PEERS = [
  script("blessed", "blessed.ts", false),
  script("terminal-kit", "terminal_kit.ts", true),
  NCURSES,
];

function* scenes(): Generator<[string, Scene]> {
  const random = createRandom("scenes");
  function scene(plan: Omit<Scene, "changes">): Scene {
    const changes = new Int32Array(4 * plan.changesPerFrame * (plan.warmUp + plan.frames));
    const places = Array.from({ length: CELLS }, (_, place) => place);
    for (let at = 0; at < changes.length / 4; at++) {
      // A partial shuffle gives each frame distinct cells. A whole screen is drawn in order.
      const nth = at % plan.changesPerFrame;
      const other = plan.changesPerFrame === CELLS ? nth : nth + random.int(CELLS - nth);
      [places[nth], places[other]] = [places[other], places[nth]];
      const [x, y] = [places[nth] % WINDOW.width, Math.floor(places[nth] / WINDOW.width)];
      changes.set([x, y, 33 + random.int(94), random.int(plan.pens.length)], 4 * at);
    }
    return { ...plan, changes };
  }
  const plain = [[DEFAULT, DEFAULT]];
  const cube = Array.from({ length: 216 }, (_, at) => [16 + at, DEFAULT]);
  const exact = Array.from({ length: 4096 }, () => [random.int(TRUECOLOR), random.int(TRUECOLOR)]);
  yield [
    "3 cells change",
    scene({ colors: 256, warmUp: 10_000, frames: 10_000, changesPerFrame: 3, pens: plain }),
  ];
  yield [
    "10% change, 256 colours",
    scene({ colors: 256, warmUp: 40, frames: 60, changesPerFrame: CELLS / 10, pens: cube }),
  ];
  yield [
    "all change, truecolor",
    scene({ colors: TRUECOLOR, warmUp: 5, frames: 10, changesPerFrame: CELLS, pens: exact }),
  ];
}

/** How many cells of the emulator's screen differ from what the scene ends on. */
async function wrongCells(output: string, { changes, pens }: Scene): Promise<number> {
  const expected = Array.from({ length: CELLS }, () => [32, DEFAULT, DEFAULT]);
  for (let at = 0; at < changes.length; at += 4) {
    expected[changes[at + 1] * WINDOW.width + changes[at]] = [changes[at + 2], ...pens[changes[at + 3]]];
  }
  const terminal = new xterm.Terminal({ cols: WINDOW.width, rows: WINDOW.height, allowProposedApi: true });
  await new Promise<void>((resolve) => terminal.write(output, resolve));
  const buffer = terminal.buffer.active;
  return expected.filter(([code, fg, bg], place) => {
    const cell = buffer.getLine(buffer.baseY + Math.floor(place / WINDOW.width))!.getCell(
      place % WINDOW.width,
    )!;
    return (cell.getCode() || 32) !== code || cell.getBgColor() !== bg ||
      (code !== 32 && cell.getFgColor() !== fg);
  }).length;
}

async function trial(contender: Contender, scene: Scene, check: boolean) {
  await using pty = new DrainedPty(
    [...contender.command, `${SCRATCH}/scene`, ...contender.args ?? []],
    contender.env?.(scene) ?? {},
    WINDOW,
  );
  await pty.waitFor(END_MARK);
  while (!pty.output.split(END_MARK)[1].includes("\x07")) await pty.waitFor("\x07", pty.chunks.length);
  const [drawn, report] = pty.output.split(END_MARK);
  const [cpu, warmed, timed] = report.split(";").map((part) => parseInt(part));
  const changes = scene.changes.subarray(0, 4 * scene.changesPerFrame * (warmed + timed));
  return {
    cpu: cpu / timed,
    bytes: drawn.split(START_MARK)[1].length / timed,
    wrong: check ? await wrongCells(drawn, { ...scene, changes }) : 0,
  };
}

export async function* renderers(): AsyncGenerator<Row> {
  const present = PEERS.filter((peer) => peer.prepare());
  for (const { name } of PEERS.filter((peer) => !present.includes(peer))) {
    yield skipped(`Renderer beside ${name}`, `${name} could not be fetched or built`);
  }
  for (const [title, scene] of scenes()) {
    writeScene(`${SCRATCH}/scene`, scene);
    const peers = present.filter((peer) => peer.truecolor || scene.colors <= 256);
    const trials = [OURS, OURS_BLOCKING, ...peers].map((one) => (round: number) =>
      trial(one, scene, round === 0)
    );
    const [ours, blocking, ...others] = (await interleave(ROUNDS, trials))
      .map((samples) => ({ ...samples[0], cpu: median(samples.map(({ cpu }) => cpu)) }));
    if (ours.wrong + blocking.wrong > 0) throw new Error(`ttycade's screen is wrong after: ${title}`);

    const [cpuWork, bytesWork] = [`Renderer CPU at 200×60, ${title}`, `Bytes a frame at 200×60, ${title}`];
    for (const [at, { name }] of peers.entries()) {
      const { cpu, bytes, wrong } = others[at];
      if (wrong > 0) {
        yield skipped(cpuWork, `${name} left ${wrong} cells wrong`);
        continue;
      }
      yield peers[at] === NCURSES
        ? within(cpuWork, 0.5, name, [ours.cpu, cpu], "µs")
        : judged(cpuWork, `< ${name}`, ratioText(ours.cpu, cpu, "µs"), ours.cpu < cpu);
      yield judged(bytesWork, `< ${name}`, ratioText(ours.bytes, bytes, "bytes"), ours.bytes < bytes);
    }
    yield noted(`${cpuWork}, were it to block on writes as its peers do`, `${figure(blocking.cpu)} µs`);
    for (const { name } of present.filter((peer) => !peers.includes(peer))) {
      yield skipped(cpuWork, `${name} has no truecolor`);
    }
  }
}
