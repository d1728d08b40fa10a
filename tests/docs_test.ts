import assert from "node:assert/strict";
import { cpSync, existsSync, globSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { goldenHome } from "./core/cli/support.ts";
import { ROOT, scratchFolder, ttycadeJson } from "./support/cli.ts";
import { pathWithTtycade } from "./support/on_path.ts";
import { openShell } from "./support/pty.ts";
import { soakTest } from "./support/soak.ts";

const PAGES = globSync(["README.md", "docs/*.md"], { cwd: ROOT }).sort();
const CHECKOUT = ["mod.ts", "deno.json", "deno-2.4-or-later.lock", "core", "plugins", "examples"];
const FENCED = /^ *```(\w*)\n([^]*?)^ *```$/gm;

function read(path) {
  return Deno.readTextFileSync(`${ROOT}${path}`);
}

/** What a page tells its reader to do: run a command, or replace a file of the plugin that it has begun. */
function stepsIn(page) {
  const text = read(page);
  const inTables = (text.match(/(?<=\| `)(deno (run|task)|npx) [^`]+/g) ?? []).map((command) => ({
    command,
  }));
  const inBlocks = [...text.matchAll(FENCED)].flatMap(({ 1: language, 2: block, index }) => {
    const before = text.slice(0, index);
    const file = /Replace `(.+)`:\s*$/.exec(before)?.[1];
    if (file) return [{ path: `${before.match(/(?<=^ttycade plugin new )\S+/gm).at(-1)}/${file}`, block }];
    if (language !== "sh") return [];
    const lines = block.replaceAll("\\\n", " ").split("\n").map((line) => line.trim());
    return lines.filter((line) => /^[^#]/.test(line)).map((command) => ({ command }));
  });
  return [...inTables, ...inBlocks];
}

/** Commands that need the network, or would run these tests again, are only checked for what they name. */
function checkUnrun(command) {
  if (command.startsWith("npx")) {
    const pinned = /(?:deno@|DENO_VERSION=["']?)(\d+\.\d+\.\d+)/.exec(read(".ci/run"))[1];
    assert.ok(command.includes(` deno@${pinned} `), command);
  }
  const task = /\btask (\S+)/.exec(command)?.[1];
  assert.ok(task === undefined || Object.hasOwn(JSON.parse(read("deno.json")).tasks, task), command);
}

/** Types a command. One that takes over the screen or asks a question is left once it has. */
async function run(shell, command, number) {
  Deno.writeTextFileSync(`${shell.home}/command`, command);
  const start = shell.output.length;
  const output = () => shell.output.slice(start);
  const exit = () => new RegExp(`command ${number} exit (\\d+)\r`).exec(output())?.[1];
  const drawn = () => shell.emulator.buffer.active.type === "alternate" && /\w/.test(shell.text);
  const asking = () => command.includes("--plain") && !/[|<]/.test(command) && /[?:)] $/.test(output());
  shell.send(`. "$TTYCADE_HOME/command"; echo "command ${number} exit $?"`, "enter");
  await shell.until(command, () => exit() || drawn() || asking());
  if (exit() === undefined && drawn()) {
    // Results ignore keys for a moment, so it may take more than one. Enter ends any that the shell gets.
    // People who share a keyboard quit with Ctrl-Q.
    await shell.until(`${command} to quit`, () => exit() || void (drawn() && shell.send("q", "\x11")));
    shell.send("enter");
  } else if (exit() === undefined) {
    shell.send("quit", "enter");
    await shell.until(`${command} to quit`, exit);
  }
  assert.equal(exit(), "0", `${command}\n${shell.text}`);
}

for (const page of PAGES) {
  Deno.test(`the links in ${page} resolve`, () => {
    const prose = read(page).replace(FENCED, "").replace(/`[^`\n]*`/g, "``");
    for (const [, inline, html] of prose.matchAll(/\]\(([^)\s]+)|(?:src|href)="([^"]+)/g)) {
      const link = inline ?? html;
      if (/^\w+:/.test(link)) continue;
      const [file, anchor] = link.split("#");
      const path = file ? resolve(ROOT, dirname(page), file) : `${ROOT}${page}`;
      assert.ok(existsSync(path), link);
      if (!anchor) continue;
      const anchors = Deno.readTextFileSync(path).match(/(?<=^#+ ).*/gm)
        .map((heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
      assert.ok(anchors.includes(anchor), link);
    }
  });

  if (stepsIn(page).length === 0) continue;
  (page === "README.md" ? Deno.test : soakTest)(`the commands in ${page} succeed`, async () => {
    const cwd = scratchFolder();
    for (const name of CHECKOUT) cpSync(`${ROOT}${name}`, `${cwd}/${name}`, { recursive: true });
    // What a page writes under ~ stays in the scratch folder, while Deno keeps its cache.
    const { denoDir } = await ttycadeJson(["info"], { program: [Deno.execPath()] });
    const env = { PATH: pathWithTtycade(), HOME: cwd, DENO_DIR: denoDir };
    await using shell = await openShell({ home: goldenHome(), cwd, env });

    for (const [number, { command, path, block }] of stepsIn(page).entries()) {
      if (path) Deno.writeTextFileSync(`${cwd}/${path}`, block);
      else if (/^(deno task|npx|git clone) /.test(command)) checkUnrun(command);
      else await run(shell, command, number);
    }
  });
}
