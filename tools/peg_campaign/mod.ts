// Writes peg solitaire's campaign, and its levels in the manifest: `deno run -A tools/peg_campaign/mod.ts [WIDTH]`.
// Stored runs depend on each start, so one that has been released must come out the same. They do not depend on
// the pars, which a greater WIDTH may lower.
import { pegsOf } from "../../plugins/peg-solitaire/board.ts";
import { CAMPAIGN, CAMPAIGN_ASSET, type Puzzle } from "../../plugins/peg-solitaire/puzzles/campaign.ts";
import { jumpName } from "../../plugins/peg-solitaire/notation.ts";
import { createChooser } from "./choose.ts";
import { fewestMoves } from "./fewest_moves.ts";
import { PLAN } from "./plan.ts";

const FOLDER = new URL("../../plugins/peg-solitaire/", import.meta.url);
const width = Number(Deno.args[0] ?? 10_000);
if (!(width >= 1)) throw new Error(`WIDTH must be a number of positions, not "${Deno.args[0]}".`);

function write(name: string, text: string): void {
  Deno.writeTextFileSync(new URL(name, FOLDER), text);
  new Deno.Command(Deno.execPath(), { args: ["fmt", name], cwd: FOLDER }).outputSync();
}

const choose = createChooser();
const puzzles: Record<string, Puzzle> = {};
for (const slot of PLAN) {
  const { name } = slot;
  const board = choose(slot);
  const shortest = fewestMoves(board, width);
  if (!shortest) throw new Error(`No solution of ${name} was found: give a greater WIDTH.`);
  const { moves: par, proved, solution } = shortest;
  puzzles[name.toLowerCase()] = { name, board, par, proved, solution: solution.map(jumpName).join(" ") };
  console.log(
    `${name}: ${pegsOf(board).length} pegs, par ${par}, ${proved ? "the least" : "the best found"}`,
  );
}

const levels = Object.entries(puzzles).map(([id, { name, board, par }]) => ({
  id,
  name,
  description: `${pegsOf(board).length} pegs`,
  par,
  options: { layout: CAMPAIGN, puzzle: id },
}));
const entries = Object.entries(puzzles).map(([id, puzzle]) => `"${id}": ${JSON.stringify(puzzle)}`);
write(CAMPAIGN_ASSET, `{\n${entries.join(",\n")}}`);
// The rest of the manifest keeps its layout.
write(
  "plugin.json",
  Deno.readTextFileSync(new URL("plugin.json", FOLDER))
    .replace(/("puzzle": \{[^]*?"choices": )\[[^\]]*\]/, `$1${JSON.stringify(Object.keys(puzzles))}`)
    .replace(/("levels": )\[[^\]]*\]/, `$1${JSON.stringify(levels)}`),
);
