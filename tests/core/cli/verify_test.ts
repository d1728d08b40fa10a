import assert from "node:assert/strict";
import { scratchFolder, ttycade, ttycadeJson } from "../../support/cli.ts";
import {
  assertPrintable,
  fails,
  goldenHome,
  goldenRun,
  runLines,
  scratchFile,
  STORED,
  succeeds,
  writeRun,
} from "./support.ts";

/** A copy of a golden run after `change`, which gets its lines. */
function tampered(name, change) {
  const lines = runLines(goldenRun(name));
  change(lines);
  return writeRun(lines);
}

Deno.test("a run is named by its file, its id in any case, or last", async () => {
  const home = goldenHome();
  const report = await succeeds(["verify", goldenRun("peg-undo-and-hints")]);
  assert.match(report, /^Verified\. Moves \d+, ticks 0, checksums 2\.\nPeg Solitaire: Solved\. Pegs left 1,/);
  for (const name of ["last", STORED.last, STORED.last.toUpperCase()]) {
    assert.equal(await succeeds(["verify", name], { home }), report);
  }
  await fails(2, ["verify", `${STORED.last}x`], new RegExp(`did you mean ${STORED.last}`), { home });
  assert.match(await succeeds(["verify", STORED.unfinishedSnake], { home }), /unfinished/);
});

Deno.test("--json gives the figures of a sound run, and the problem of any other", async () => {
  assert.deepEqual(await ttycadeJson(["verify", goldenRun("peg-english")]), {
    valid: true,
    game: "peg-solitaire",
    finished: true,
    result: { outcome: "won", score: 1, headline: "Solved!", stats: { Jumps: 31 } },
    time: 30000,
    moves: 31,
    ticks: 0,
    checksums: 1,
  });
  const { code, stdout, stderr } = await ttycade(["verify", scratchFile("empty.jsonl", ""), "--json"]);
  assert.deepEqual([code, JSON.parse(stdout)], [1, { valid: false, problem: stderr.slice(9, -1) }]);
});

Deno.test("whatever is tampered with, the first line that does not follow is named", async () => {
  const checked = runLines(goldenRun("snake")).findIndex(({ sum }) => sum);
  for (
    const [name, change, complaint] of [
      ["peg-english", (lines) => lines[4].move = [0, 0, 0, 2], /Line 5 is wrong: the rules refuse its move/],
      ["peg-english", (lines) => lines[4].move = { x: [null] }, /Line 5 is wrong: the rules refuse its move/],
      ["peg-english", (lines) => lines[4].t = 0, /Line 5 is wrong: its time/],
      ["peg-english", (lines) => lines.splice(1, 0, { t: 0, do: "undo" }), /Line 2 .*nothing to undo/],
      ["peg-english", (lines) => lines.push({ t: 30000, move: [0, 2, 0, 4] }), /Line 34 is wrong/],
      ["snake", (lines) => lines[checked].sum = "00000000", new RegExp(`Line ${checked + 1} .*its checksum`)],
      ["snake", (lines) => lines.at(-1).result.score++, /Line 156 is wrong: its result/],
      ["snake", (lines) => lines.at(-1).result.outcome = "won", /Line 156 is wrong: its result/],
      ["snake", (lines) => lines.at(-1).result.stats.Steps++, /Line 156 is wrong: its result/],
      ["snake", (lines) => lines[0].seed = "other", /Line \d+ is wrong/],
      ["snake", (lines) => lines[0].daily = "2026-01-01", /Line 1 is wrong: its seed/],
      ["snake", (lines) => lines[0].options.pace = "slow", /Line 1 is wrong: its ranking/],
      ["snake", (lines) => lines[0].options.size.width = 1e9, /Line 1 is wrong: .*"size"/],
    ]
  ) await fails(1, ["verify", tampered(name, change)], complaint);
});

Deno.test("a BOM, CRLF and blank lines change nothing but the numbers of the lines", async () => {
  const fromWindows = (path) =>
    scratchFile("run.jsonl", `\ufeff${Deno.readTextFileSync(path).replaceAll("\n", "\r\n\r\n")}`);
  const path = goldenRun("dice-hint");
  assert.equal(await succeeds(["verify", fromWindows(path)]), await succeeds(["verify", path]));
  await fails(1, ["verify", fromWindows(tampered("dice-hint", (lines) => lines[2].move = "x"))], /Line 5 /);
});

Deno.test("a newer format, newer rules or an unknown game asks for an upgrade", async () => {
  for (
    const [change, complaint] of [
      [{ ttycade: 99 }, /run format 99.*upgrade/],
      [{ revision: 99 }, /revision 99 of Snake.*upgrade/],
      [{ game: "chess" }, /"chess".*upgrade/],
    ]
  ) await fails(1, ["verify", tampered("snake", ([header]) => Object.assign(header, change))], complaint);
});

Deno.test("a run past a limit is refused with that limit", async () => {
  const withEntry = (entry) => tampered("snake", (lines) => lines[1] = entry);
  await fails(1, ["verify", withEntry({ t: 25 * 3_600_000 })], /line 2 .*limit of 24 hours/);
  await fails(1, ["verify", withEntry({ t: 0, move: "x".repeat(70_000) })], /line 2 .*limit of 64 KiB/);
  const huge = scratchFile("huge.jsonl", "");
  Deno.truncateSync(huge, 65 << 20);
  await fails(1, ["verify", huge], /limit of 64 MiB/);
});

Deno.test("no control code in a stranger's run reaches the output of any command", async () => {
  const codes = "\x1b]0;title\x07\x9b2J\u202e";
  for (
    const change of [
      ([header]) => header.player = codes,
      ([header]) => header.ranking.label = header.ranking.table = codes,
      ([header]) => header.options.players[0].name = codes,
      ([header]) => header[codes] = 1,
      (lines) => lines[1].move = codes,
      (lines) => lines.at(-1).result.stats[codes] = codes,
    ]
  ) {
    const home = scratchFolder();
    Deno.mkdirSync(`${home}/runs`);
    Deno.copyFileSync(tampered("dice-hint", change), `${home}/runs/stranger.jsonl`);
    for (const command of ["verify stranger", "verify stranger --json", "runs", "scores", "scores --json"]) {
      const { stdout, stderr } = await ttycade(command.split(" "), { home });
      assert.notEqual(stdout + stderr, "");
      assert.doesNotMatch(stderr, /It crashed/);
      assertPrintable(stdout + stderr);
    }
  }
});
