// Records the golden runs of format 2 that are missing. One that exists is never recorded again.
import { existsSync } from "node:fs";
import { finish } from "../core/base/work/work.ts";
import { builtinGame } from "../core/catalog/builtins.ts";
import { ask } from "../core/engine/game/machine.ts";
import { Tester } from "../core/engine/match/tester.ts";
import { formatRun } from "../core/store/run_reader.ts";

/** The game, who plays, and the bot whose moves the people make. */
const RUNS: Record<string, [string, string, string]> = {
  "dice-seats": ["zombie-dice", "Ada,steady,Bo", "greedy"],
  "liars-dice": ["liars-dice", "Ada,shark,Bo,honest", "odds"],
  "arena": ["arena", "Ada,glutton,Bo,wanderer", "glutton"],
};

for (const [file, [id, players, name]] of Object.entries(RUNS)) {
  const path = new URL(`../tests/fixtures/golden/runs/${file}.jsonl`, import.meta.url);
  if (existsSync(path)) continue;
  const tester = new Tester(await builtinGame(id).load(), { options: { players } });
  const { run } = tester;
  while (!tester.wait(1000).run.over) {
    const seat = run.inTurn.find((seat) => run.people.includes(seat));
    if (seat === undefined) continue;
    const move = finish(ask(run.machine, { kind: "bot", name, seat, now: run.now }));
    if (move !== undefined) tester.match.act(tester.as(seat).viewer.move(move));
  }
  Deno.writeTextFileSync(path, formatRun(tester.recording));
}
