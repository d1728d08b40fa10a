// Hints in peg solitaire, each in a new process, so that nothing is compiled or remembered beforehand.
import { builtinGame } from "../../core/catalog/builtins.ts";
import type { ChoiceOption } from "../../core/engine/game/manifest.ts";
import { interleave, median, ROOT } from "./measure.ts";
import { askScript, emptyStartUp } from "./product.ts";
import { figure, judged, type Row, within } from "./rows.ts";

const ROUNDS = 3;
const TABLE_BYTES = 1_100_000;
// The large layouts, with the names of their solutions among the fixtures.
const LARGE = { french: "french", german: "german", asymmetric: "asymmetric", diamond: "diamond-24-64" };
const JUMPS_MADE = [4, 8, 12, 16, 20];

interface Position {
  layout: string;
  jumps: number[][];
}

async function slowest(kind: string, limit: number, positions: Position[]): Promise<Row> {
  const unsolved = new Set<Position>();
  const trials = positions.flatMap((position) => [emptyStartUp, () => {
    const args = [position.layout, JSON.stringify(position.jumps)];
    const { verdict, milliseconds } = askScript<{ verdict: string; milliseconds: number }>("hint.ts", args);
    if (verdict !== "winnable") unsolved.add(position);
    return milliseconds;
  }]);
  const samples = await interleave(ROUNDS, trials);
  const empty = median(samples.filter((_, at) => at % 2 === 0).flat());
  const times = samples.filter((_, at) => at % 2 === 1).map(median);
  const most = Math.max(...times);
  const { layout, jumps } = positions[times.indexOf(most)];
  const work = `Peg hint, the slowest of ${positions.length} ${kind}: ${layout} after ${jumps.length} jumps`;
  const row = within(work, limit, "an empty script", [most, empty]);
  return unsolved.size === 0
    ? row
    : judged(work, row.target, `${row.measured}; ${unsolved.size} unsolved`, false);
}

export async function* hints(): AsyncGenerator<Row> {
  const { options, assets = [] } = builtinGame("peg-solitaire").manifest;
  const starts = (options!.layout as ChoiceOption).choices.map((layout) => ({ layout, jumps: [] }));
  yield await slowest("starts", 8, starts);

  const solved: { name: string; solution: number[][] }[] = JSON.parse(
    Deno.readTextFileSync(`${ROOT}tests/fixtures/peg-layouts.json`),
  );
  const midGames = Object.entries(LARGE).flatMap(([layout, fixture]) => {
    const { solution } = solved.find(({ name }) => name === fixture)!;
    return JUMPS_MADE.map((count) => ({ layout, jumps: solution.slice(0, count) }));
  });
  yield await slowest("winnable mid-games on large boards", 30, midGames);

  const largest = Math.max(
    ...assets.map((name) => Deno.statSync(`${ROOT}plugins/peg-solitaire/${name}`).size),
  );
  const measured = `${figure(largest / TABLE_BYTES)}× (${figure(largest)} bytes)`;
  yield judged("Peg solitaire's largest table, compressed", "≤ 1.1 MB", measured, largest <= TABLE_BYTES);
}
