import assert from "node:assert/strict";
import { isSameSource, parseSource, sourceText } from "../../../core/catalog/packages/source.ts";
import { failure, folderTest, runScript, writeFiles } from "./plugin_fixture.ts";

Deno.test("the usual spellings of a git URL are understood", () => {
  for (
    const location of [
      "https://example.invalid/a/b.git#v1",
      "https://ada:token@example.invalid/a",
      "ssh://git@example.invalid:22/a",
      "git@example.invalid:a/b.git",
      "example.invalid:a/b",
      "work:me/game.git",
      "git@work:/srv/game.git#v1",
      "file:///srv/a.git",
    ]
  ) assert.deepEqual(parseSource(location), { kind: "git", location });
  assert.equal(parseSource("git+https://example.invalid/a").location, "https://example.invalid/a");
});

Deno.test("what git or ssh would take for an option or a command is no source", () => {
  for (
    const typed of [
      "ext::true",
      "ext::true https://example.invalid/",
      "fd::3",
      "C:\\games\\tap",
      "https:/example.invalid/a",
      "--upload-pack=true",
      "-ux@example.invalid:a",
      "ssh://-oProxyCommand=true/a",
      "ssh://git@-oProxyCommand=true/a",
      "ftp://example.invalid/a",
      "https://example.invalid/\x1b[2J",
      "",
    ]
  ) assert.throws(() => parseSource(typed), failure(/is not a git URL|There is no folder or file/), typed);
});

Deno.test("a repository is the same source whatever its branch, ending or token, which is never shown", () => {
  const source = parseSource("https://ada:token@example.invalid/a.git#v1");
  assert.equal(sourceText(source), "https://example.invalid/a.git#v1");
  assert.ok(isSameSource(source, parseSource("https://example.invalid/a/")));
  assert.ok(!isSameSource(source, parseSource("https://example.invalid/ab")));
});

Deno.test("no spelling of a secret is shown", () => {
  for (
    const location of [
      "https://s3cret@example.invalid/a",
      "git+https://s3cret:x-oauth-basic@example.invalid/a",
      "https://ada:s3cret@s3cret@example.invalid/a",
      "https://ada:s3cret/s3cret@example.invalid/a",
      "https://ada:s3cret#s3cret@example.invalid/a#v1",
      "https://example.invalid/a?private_token=s3cret#v1",
      "HTTPS://s3cret@example.invalid/a",
      "ssh://ada:s3cret@example.invalid:22/a",
      "ftp://ada:s3cret@example.invalid/a",
      "ada:s3cret@example.invalid:a",
    ]
  ) {
    let shown;
    try {
      shown = sourceText(parseSource(location));
    } catch (error) {
      shown = error.message;
    }
    assert.match(shown, /^(?!.*s3cret).*example\.invalid(:22)?[:/]a/, location);
  }
  for (const location of ["https://example.invalid:8/@a/b", "git@example.invalid:a/b@c", "file:///a:b/c@d"]) {
    assert.equal(sourceText(parseSource(location)), location);
  }
});

/** Clones with a stand-in for git, or with none, and returns the message of the failure. */
async function cloneWith(dir, script, timeLimit) {
  if (script) Deno.chmodSync(`${writeFiles(dir, { git: `#!/bin/sh\n${script}\n` })}/git`, 0o755);
  const { stdout } = await runScript(
    `import { cloneRepository } from "catalog/packages/git_clone.ts";
    await cloneRepository("file:///a b;$(c)#--d", "into", ${timeLimit}).catch((error) => console.log(error.message));`,
    { cwd: dir, env: { PATH: dir, GIT_DIR: "hook" } },
  );
  return stdout.trimEnd();
}

folderTest(
  "git gets the address as one argument after --, may not prompt, and is quoted safely",
  async (dir) => {
    const script = `printf '%s\\n' "$@" "$GIT_TERMINAL_PROMPT $GIT_ALLOW_PROTOCOL [$GIT_DIR]" > seen
    printf 'fatal: no \\033[2Jway\\n' >&2; exit 128`;
    assert.match(await cloneWith(dir, script), /^git cannot fetch .* \(no \[2Jway\): check the address/);
    assert.deepEqual(
      Deno.readTextFileSync(`${dir}/seen`).trimEnd().split("\n").slice(-5),
      ["--branch=--d", "--", "file:///a b;$(c)", "into", "0 https:http:ssh:git:file []"],
    );
  },
);

folderTest("a git that is missing or never answers is reported", async (dir) => {
  assert.match(await cloneWith(dir), /^Cannot run git .*install it/);
  assert.match(await cloneWith(dir, "exec /bin/sleep 60", 100), /not done in 0.1 seconds/);
});
