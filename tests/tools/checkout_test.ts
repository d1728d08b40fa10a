import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { ROOT, scratchFolder } from "../support/cli.ts";

Deno.test("Git's autocrlf changes no byte of a game or a fixture", () => {
  const [cwd, out] = [scratchFolder(), scratchFolder()];
  const paths = [".gitattributes", "plugins/snake/plugin.json", "tests/fixtures/golden/runs/snake.jsonl"];
  for (const path of paths) cpSync(ROOT + path, `${cwd}/${path}`);
  for (const args of [["init"], ["add", "."], ["checkout-index", "--all", `--prefix=${out}/`]]) {
    execFileSync("git", ["-c", "core.autocrlf=true", ...args], { cwd, stdio: "pipe" });
  }
  for (const path of paths) {
    assert.equal(Deno.readTextFileSync(`${out}/${path}`), Deno.readTextFileSync(ROOT + path));
  }
});
