import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { builtinIds } from "../../../core/catalog/builtins.ts";
import { ROOT } from "../../../tools/build/bundler.ts";
import { compile } from "../../../tools/build/compiler.ts";
import { soakTest } from "../../support/soak.ts";

const ignore = Deno.build.os === "windows";

async function run(command, args, cwd, env = {}) {
  const options = { args, cwd, env: { NO_COLOR: "1", TTYCADE_HOME: join(cwd, "home"), ...env } };
  const { code, stdout, stderr } = await new Deno.Command(command, options).output();
  return { code, text: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
}

async function inScratch(use) {
  const folder = Deno.makeTempDirSync({ prefix: "it's a " });
  try {
    await use(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

soakTest(
  "without an executable, install leaves a command that needs nothing of the checkout",
  { ignore },
  () =>
    inScratch(async (folder) => {
      const [out, root] = [join(folder, "out"), join(folder, "root")];
      const args = ["run", "-A", "bundle.ts", "--install", "--out", out, "--root", root];
      // A missing runtime makes the compile fail without any download.
      const installed = await run(Deno.execPath(), args, ROOT, { DENORT_BIN: join(folder, "none") });
      assert.equal(installed.code, 0, installed.text);
      assert.match(installed.text, /bin is not on your PATH/);

      const bundle = Deno.readTextFileSync(join(out, "ttycade.js"));
      assert.ok(!bundle.includes(ROOT), "it names the checkout");
      assert.ok(!/from"node:\w+"/.test(bundle), "it loads a node: module at start-up");
      Deno.removeSync(out, { recursive: true });

      // An empty cache shows that no package is needed.
      const ttycade = (...words) =>
        run(join(root, "bin", "ttycade"), words, folder, { DENO_DIR: join(folder, "cache") });
      assert.deepEqual(JSON.parse((await ttycade("list", "--json")).text).map(({ id }) => id), builtinIds());
      const solved = await ttycade("simulate", "peg-solitaire", "--bot", "solver", "--games", "1", "--json");
      assert.equal(JSON.parse(solved.text).wins, 1);
      assert.equal((await ttycade("plugin", "new", "fresh")).code, 0);
      const checked = await ttycade("plugin", "check", "fresh", "--seed", "bundle");
      assert.equal(checked.code, 0, checked.text);
    }),
);

/** A bundle that knows its version, and a compiler that runs `script` with the output path in `$out`. */
function withCompiler(script, use) {
  return inScratch((folder) => {
    const [bundle, deno] = [join(folder, "ttycade.js"), join(folder, "deno")];
    Deno.writeTextFileSync(bundle, `console.log("ttycade 1.2.3");`);
    const compiler = `#!/bin/sh
      if [ "$1" = eval ]; then echo "2.4.0 $0"; exit; fi
      all="$*"; while [ "$1" != --output ]; do shift; done; out=$2
      answers() { printf '#!/bin/sh\\necho %s\\n' "$1" >"$out"; chmod +x "$out"; }
      ${script}`;
    Deno.writeTextFileSync(deno, compiler, { mode: 0o755 });
    return use((options) => compile(bundle, { deno, ...options }), folder);
  });
}

Deno.test("a native executable is kept only if it answers as the bundle does", { ignore }, async () => {
  await withCompiler(
    `answers "ttycade 1.2.3"`,
    async (build, folder) => assert.equal(await build(), join(folder, "ttycade")),
  );
  await withCompiler(`answers "deno 2.4.0"`, async (build, folder) => {
    await assert.rejects(build, /answers --version with "deno 2.4.0", so it is not ttycade/);
    assert.ok(!existsSync(join(folder, "ttycade")));
  });
});

Deno.test(
  "a target is passed on, and its executable is not run",
  { ignore },
  () =>
    withCompiler(`echo "$all" >"$out"`, async (build, folder) => {
      const executable = await build({ target: "x86_64-pc-windows-msvc" });
      assert.equal(executable, join(folder, "ttycade.exe"));
      assert.match(Deno.readTextFileSync(executable), /--target x86_64-pc-windows-msvc/);
    }),
);

Deno.test(
  "a runtime that cannot be downloaded, or a wrong compiler, is explained",
  { ignore },
  () =>
    withCompiler(`echo "error: Failed to download denort" >&2; exit 1`, async (build, folder) => {
      await assert.rejects(
        build,
        /could not download denort[^]*DENORT_BIN[^]*--deno PATH[^]*deno task install/,
      );
      await assert.rejects(() => build({ deno: join(folder, "none") }), /does not run as Deno/);
    }),
);

Deno.test("a flag of another task is a usage error", async () => {
  const { code, text } = await run(Deno.execPath(), ["run", "-A", "bundle.ts", "--root", "x"], ROOT);
  assert.deepEqual([code, text.split("\n")[0]], [2, "--root does not apply to this task"]);
});
