// What the plugin commands may write, keep and remove.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { unpackPlugin } from "../../core/catalog/packages/archive.ts";
import { encodeRecord, readRecord } from "../../core/catalog/packages/install_record.ts";
import {
  commitAll,
  packagesIn,
  ROOT,
  runCommand,
  tapGame,
  writeFiles,
  writePlugin,
} from "../core/catalog/plugin_fixture.ts";
import { fails, succeeds } from "../core/cli/support.ts";
import { scratchFolder, ttycade } from "../support/cli.ts";
import { launch } from "../support/pty.ts";

/** Runs a bash script in which `ttycade` is the program. */
function shell(home, script) {
  const define = `ttycade() { "${Deno.execPath()}" run -A "${ROOT}mod.ts" "$@"; }`;
  return runCommand("bash", ["-c", `${define}\n${script}`], { cwd: home, env: { TTYCADE_HOME: home } });
}

Deno.test("plugin pack overwrites its own earlier output, and no source file", async () => {
  const home = scratchFolder();
  const gzipped = Uint8Array.of(0x1f, 0x8b, 0);
  writePlugin(`${home}/tap`, { assets: ["a.gz"] }, { "a.gz": gzipped, "notes": "x", "old.tgz": gzipped });
  Deno.symlinkSync("tap/notes", `${home}/link.tgz`);
  for (const output of ["tap/mod.ts", "tap/a.gz", "link.tgz"]) {
    await fails(2, `plugin pack tap -o ${output}`, /is a source file/, { home });
  }
  assert.equal(Deno.readTextFileSync(`${home}/tap/mod.ts`), tapGame());
  await succeeds("plugin pack tap -o tap/old.tgz", { home });
});

Deno.test("plugin pack writes through a named pipe, and alone to standard output", async () => {
  const home = scratchFolder();
  writePlugin(`${home}/tap`);
  const { code, stderr } = await shell(
    home,
    `mkfifo pipe; timeout 60 cat pipe > 1.tgz & ttycade plugin pack tap -o pipe; wait
    ttycade plugin pack tap -o /dev/stdout | cat > 2.tgz; test -p pipe && cmp 1.tgz 2.tgz`,
  );
  assert.equal(code, 0, stderr);
  assert.equal((await unpackPlugin(Deno.readFileSync(`${home}/1.tgz`))).manifest.id, "tap");
});

Deno.test("a plugin new that fails half way leaves nothing to block the next", async () => {
  const home = scratchFolder();
  Deno.mkdirSync(`${home}/empty`);
  await succeeds("plugin new first", { home });
  const { stderr } = await shell(
    home,
    `trap '' XFSZ; ulimit -f 6; ttycade plugin new a/b; ttycade plugin new empty`,
  );
  assert.match(stderr, /Cannot write to a\/b[^]*Cannot write to empty/);
  assert.deepEqual([existsSync(`${home}/a`), readdirSync(`${home}/empty`)], [false, []]);
});

Deno.test("an update removes the old package unless it is being played or a run may need it", async () => {
  const home = scratchFolder();
  const publish = (number) =>
    succeeds(["plugin", "add", writePlugin(`${home}/tap`, { version: `${number}.0.0`, minSize: [39, 11] })], {
      home,
    });
  const count = () => packagesIn(`${home}/plugins`).length;
  await publish(1);
  {
    await using term = launch(["tap"], { home });
    await term.sees("Taps 0");
    await publish(2);
    term.send(" ");
    await term.sees("Taps 1");
    term.send("q");
    await term.ended();
  }
  await publish(3);
  assert.equal(count(), 2);
  await succeeds("verify last", { home });

  const [run] = readdirSync(`${home}/runs`);
  writeFiles(home, { [`runs/${run}`]: "garbled\n" });
  await succeeds("plugin remove tap", { home });
  assert.equal(count(), 2);
  Deno.removeSync(`${home}/runs/${run}`);
  await publish(4);
  assert.equal(count(), 1);

  Deno.truncateSync(`${home}/plugins/packages/${packagesIn(`${home}/plugins`)[0]}.tgz`, 100);
  const { code, stdout } = await ttycade(["doctor"], { home });
  assert.equal(code, 1);
  assert.match(stdout, /Problem: .*\(tap 4\.0\.0\) is damaged/);
});

/** Serves a repository on loopback, to those who have the password. */
function serveRepository(repo, password) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.headers.get("authorization") !== `Basic ${btoa(`ada:${password}`)}`) {
      return new Response("", { status: 401, headers: { "www-authenticate": 'Basic realm="git"' } });
    }
    const listing = request.method === "GET";
    const args = ["upload-pack", "--stateless-rpc", ...listing ? ["--advertise-refs"] : [], repo];
    const child = new Deno.Command("git", { args, stdin: "piped", stdout: "piped" }).spawn();
    await (request.body ?? new Blob().stream()).pipeTo(child.stdin);
    const parts = [listing ? "001e# service=git-upload-pack\n0000" : "", (await child.output()).stdout];
    const type = `application/x-git-upload-pack-${listing ? "advertisement" : "result"}`;
    return new Response(new Blob(parts), { headers: { "content-type": type } });
  });
}

Deno.test("a token in a git URL is used, and neither kept nor printed", async () => {
  const home = scratchFolder();
  await using server = serveRepository(await commitAll(writePlugin(`${home}/tap`)), "s3cret");
  const url = (credentials) => `http://${credentials}127.0.0.1:${server.addr.port}/tap.git`;
  async function run(...args) {
    const { stdout, stderr } = await ttycade(["plugin", ...args], {
      home,
      env: { no_proxy: "*", GIT_CONFIG_GLOBAL: "/dev/null" },
    });
    assert.doesNotMatch(stdout + stderr, /s3cret/);
    assert.equal((await runCommand("grep", ["-r", "s3cret", home])).stdout, "");
    return stdout + stderr;
  }
  assert.match(await run("add", url("s3cret@")), /cannot fetch .*credential helper/);
  assert.match(await run("add", url("ada:s3cret@")), /^Installed Tap/);
  assert.match(await run("update"), /tap: git cannot fetch .*token in the URL/);

  // The first release kept the token. It serves once more.
  const record = {
    ...readRecord(`${home}/plugins`, "tap"),
    source: { kind: "git", location: url("ada:s3cret@") },
  };
  for (
    const [args, answer] of [[["update"], /up to date/], [["remove", "other"], /token .* no longer kept/]]
  ) {
    writeFiles(home, { "plugins/installed/tap.json": encodeRecord(record) });
    assert.match(await run(...args), answer);
  }
});
