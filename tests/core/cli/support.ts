import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { ROOT, scratchFolder, ttycade } from "../../support/cli.ts";

const GOLDEN = `${ROOT}tests/fixtures/golden`;

/** Some of the runs in the golden data folder. */
export const STORED = {
  unfinishedSnake: "1map0kpwste",
  unfinishedPegs: "1map0kpxqfe",
  olderPackage: "1map0kr2fhx",
  bestSnake: "1map0ks049n",
  last: "1map0ks832m",
};

export function goldenRun(name) {
  return `${GOLDEN}/runs/${name}.jsonl`;
}

/** The header and the entries of a run file. */
export function runLines(path) {
  return Deno.readTextFileSync(path).trimEnd().split("\n").map((line) => JSON.parse(line));
}

export function scratchFile(name, text) {
  const path = `${scratchFolder()}/${name}`;
  Deno.writeTextFileSync(path, text);
  return path;
}

export function writeRun(lines) {
  return scratchFile("run.jsonl", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}

/** A copy of the golden data folder. Git keeps no file times, and the order of the runs depends on them. */
export function goldenHome() {
  const home = scratchFolder();
  cpSync(`${GOLDEN}/home`, home, { recursive: true });
  for (const { name } of Deno.readDirSync(`${home}/runs`)) {
    const date = new Date(runLines(`${home}/runs/${name}`)[0].date);
    Deno.utimeSync(`${home}/runs/${name}`, date, date);
  }
  return home;
}

/** A home in which the counter plugin is installed, with these changes to its manifest. */
export async function homeWithPlugin(changes, home = scratchFolder()) {
  const folder = scratchFolder();
  cpSync(`${ROOT}tests/fixtures/plugins/counter`, folder, { recursive: true });
  const manifest = JSON.parse(Deno.readTextFileSync(`${folder}/plugin.json`));
  Deno.writeTextFileSync(`${folder}/plugin.json`, JSON.stringify({ ...manifest, ...changes }));
  await succeeds(["plugin", "add", folder], { home });
  return home;
}

function wordsOf(command) {
  return typeof command === "string" ? command.split(" ") : command;
}

/** What a command prints. It must succeed, and leave standard error alone. */
export async function succeeds(command, options) {
  const { code, stdout, stderr } = await ttycade(wordsOf(command), options);
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" }, `${command}: ${code} ${stdout}${stderr}`);
  return stdout;
}

/** A command must exit with `expected`, and print nothing but one sentence that matches, on standard error. */
export async function fails(expected, command, pattern, options) {
  const { code, stdout, stderr } = await ttycade(wordsOf(command), options);
  assert.deepEqual(
    { code, stdout },
    { code: expected, stdout: "" },
    `${command}: ${code} ${stdout}${stderr}`,
  );
  assert.match(stderr, /^ttycade: \P{Cc}+[.?]\n$/u);
  assert.doesNotMatch(stderr, /It crashed/);
  assert.match(stderr, pattern);
}

/** Text must hold nothing that commands a terminal. */
export function assertPrintable(text) {
  assert.doesNotMatch(text, /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/u);
}
