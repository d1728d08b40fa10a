import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { ttycade } from "../../support/cli.ts";
import { pathWithTtycade } from "../../support/on_path.ts";
import { openShell, PtySession } from "../../support/pty.ts";
import { goldenHome, STORED, succeeds } from "./support.ts";

function lacks(program) {
  return !Deno.env.get("PATH").split(":").some((folder) => existsSync(`${folder}/${program}`));
}

Deno.test("commands, games, flags, values, bots, runs and plugins complete", async () => {
  const home = goldenHome();
  for (
    const [line, expected] of [
      ["s", "snake scores simulate"],
      ["cou", "counter"],
      ["plugin p", "pack"],
      ["plugin remove ", "counter"],
      ["snake --wa", "--walls"],
      ["snake --walls ", "solid wrap"],
      ["snake --theme l", "light"],
      ["peg-solitaire f", "french fireplace"],
      ["simulate zombie-dice --against g", "gambler greedy"],
      ["replay l", "last"],
      [`verify ${STORED.last.slice(0, -2)}`, STORED.last],
      ["export last -o ", ""],
      ["qqqqqqqq --", ""],
    ]
  ) {
    const words = await succeeds(["completions", "bash", `--line=ttycade ${line}`], { home });
    assert.equal(words.trim().replaceAll("\n", " "), expected, line);
  }
});

async function assertTabCompletes(shell) {
  Deno.writeTextFileSync(`${shell.home}/drawing.txt`, "");
  shell.send("ttycade peg\t");
  await shell.sees("ttycade peg-solitaire");
  shell.send("--lay\ttri\t--board dra\t");
  await shell.sees("ttycade peg-solitaire --layout triangle --board drawing.txt");
}

Deno.test("Tab completes in bash, and falls back to files", async () => {
  await using shell = await openShell({ env: { PATH: pathWithTtycade(), INPUTRC: "/dev/null" } });
  shell.send('set -o emacs; eval "$(ttycade completions bash)"; echo $((6 * 7))', "enter");
  await shell.sees("42\nready>");
  await assertTabCompletes(shell);
});

Deno.test({ name: "Tab completes in zsh, and falls back to files", ignore: lacks("zsh") }, async () => {
  await using shell = new PtySession(["zsh", "-f"], { env: { PATH: pathWithTtycade() } });
  shell.send(`autoload compinit; compinit -D -u; eval "$(ttycade completions zsh)"; PS1="$((6 * 7))> "\r`);
  await shell.sees(/^42>/m);
  await assertTabCompletes(shell);
});

Deno.test({ name: "fish completes, and falls back to files", ignore: lacks("fish") }, async () => {
  const script = `ttycade completions fish | source
    for line in 'peg' 'snake --walls ' 'peg-solitaire --board settin'; complete -C "ttycade $line"; end`;
  const home = goldenHome();
  const env = { PATH: pathWithTtycade(), XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const { stdout } = await ttycade(["--no-config", "-c", script], { program: ["fish"], home, env });
  assert.deepEqual(stdout.match(/^\S+/gm), ["peg-solitaire", "solid", "wrap", "settings.json"]);
});
