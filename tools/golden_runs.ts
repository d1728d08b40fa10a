// Records the golden runs that are missing, and their challenge codes. One that exists is never recorded again.
import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { shareRun } from "../core/arcade/sharing/share.ts";
import { finish } from "../core/base/work/work.ts";
import { builtinGame } from "../core/catalog/builtins.ts";
import { openLocalPlayer } from "../core/cli/local_player.ts";
import { ask } from "../core/engine/game/machine.ts";
import { Tester, type TestSetup } from "../core/engine/match/tester.ts";
import { withFormat } from "../core/engine/run/header.ts";
import type { RunHeader } from "../core/engine/run/log.ts";
import { formatRun, readRun } from "../core/store/run_reader.ts";

const GOLDEN = fileURLToPath(new URL("../tests/fixtures/golden", import.meta.url));

interface Plan extends TestSetup {
  game: string;
  /** The bot whose moves the people make, one each second. */
  like?: string;
  /** The seconds after which the game is ended early. */
  endAfter?: number;
  header?: Partial<RunHeader>;
}

const RUNS: Record<string, Plan> = {
  "dice-seats": { game: "zombie-dice", options: { players: "Ada,steady,Bo" }, like: "greedy" },
  "liars-dice": { game: "liars-dice", options: { players: "Ada,shark,Bo,honest" }, like: "odds" },
  "arena": { game: "arena", options: { players: "Ada,glutton,Bo,wanderer" }, like: "glutton" },
  "dice-ladder": { game: "zombie-dice", level: 1, saved: {}, like: "greedy" },
  "peg-level": { game: "peg-solitaire", level: 10, like: "solver" },
  "peg-practice": { game: "peg-solitaire", daily: true, like: "solver", header: { marks: ["practice"] } },
  "snake-maze": { game: "snake", level: 3, bot: "perfect" },
  "snake-race": {
    game: "snake",
    level: 1,
    bot: "perfect",
    endAfter: 5,
    header: { marks: ["seed", "bot"], rival: { seat: 0, run: "1map0ks049n" } },
  },
  "snake-ended": { game: "snake", bot: "perfect", endAfter: 10 },
  "blocks-marathon": { game: "blocks", bot: "regular", endAfter: 90 },
  "blocks-sprint": { game: "blocks", options: { mode: "sprint" }, bot: "stacker" },
  "blocks-versus": { game: "blocks", options: { mode: "versus", players: "stacker,novice" } },
  "mines-classic": { game: "mines", options: { level: "expert", guessing: true }, bot: "solver" },
  "mines-challenge": {
    game: "mines",
    options: { level: "intermediate" },
    like: "solver",
    header: { marks: ["seed"], rival: { seat: 0, target: { outcome: "won", score: 200_000 } } },
  },
};

for (const [file, { game, like, endAfter = Infinity, header, ...setup }] of Object.entries(RUNS)) {
  const path = `${GOLDEN}/runs/${file}.jsonl`;
  if (existsSync(path)) continue;
  const tester = new Tester(await builtinGame(game).load(), setup);
  const { run, match, recording } = tester;
  while (!tester.wait(1000).run.over) {
    const seat = run.inTurn.find((seat) => run.people.includes(seat));
    if (run.now >= endAfter * 1000) match.act(match.end());
    else if (seat !== undefined) {
      const move = finish(ask(run.machine, { kind: "bot", name: like!, seat, now: run.now }));
      if (move !== undefined) match.act(tester.as(seat).viewer.move(move));
    }
  }
  Deno.writeTextFileSync(path, formatRun({ ...recording, header: withFormat({ ...run.header, ...header }) }));
}

const home = Deno.makeTempDirSync();
const player = await openLocalPlayer({ data: home, settings: `${home}/settings.json`, login: "Zed" });
const codes: Record<string, string> = JSON.parse(Deno.readTextFileSync(`${GOLDEN}/codes.json`));
for (const file of readdirSync(`${GOLDEN}/runs`).sort()) {
  codes[file] ??= (await shareRun(player, readRun(`${GOLDEN}/runs/${file}`))).code;
}
Deno.writeTextFileSync(`${GOLDEN}/codes.json`, `${JSON.stringify(codes, null, 2)}\n`);
Deno.removeSync(home, { recursive: true });
