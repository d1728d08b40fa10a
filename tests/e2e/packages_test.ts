// Starting from source, with each kind of package cache. A proxy on a closed loopback port plays "offline".
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { cacheFolders } from "../../core/base/npm_cache.ts";
import { isSupportedDeno } from "../../core/cli/version.ts";
import { fails, goldenRun, succeeds } from "../core/cli/support.ts";
import { ROOT, scratchFolder } from "../support/cli.ts";
import { launch } from "../support/pty.ts";

const CONFIG = JSON.parse(Deno.readTextFileSync(`${ROOT}deno.json`));
const OFFLINE = /^ttycade: The npm registry cannot be reached \(.*refused\): connect once/;

/** Options for running offline, with a cache that has what playing needs of the packages that `keep` likes. */
function offline(keep) {
  const cache = scratchFolder();
  for (const folder of cacheFolders(pathToFileURL(ROOT))) {
    const versions = fileURLToPath(new URL("..", folder));
    const copy = cache + versions.slice(versions.lastIndexOf("/npm/"));
    if (keep(versions)) cpSync(versions, copy, { recursive: true });
  }
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const proxy = `http://127.0.0.1:${listener.addr.port}`;
  const env = { DENO_DIR: cache, HTTPS_PROXY: proxy, HTTP_PROXY: proxy, NO_PROXY: "", no_proxy: "" };
  return { env, home: scratchFolder() };
}

Deno.test("offline, an empty cache gets one sentence", async () => {
  await fails(1, "snake --seed 1", OFFLINE, offline(() => false));
});

Deno.test("offline, a cache that lacks what only the sandbox needs gets it too, before any screen", async () => {
  await using term = launch([], { ...offline((folder) => !folder.endsWith("/pirates/")), columns: 200 });
  assert.equal(await term.ended(), 1);
  assert.match(term.lines[1], OFFLINE);
  assert.ok(!term.output.includes("\x1b[?1049h"));
});

Deno.test("the packages that are fetched at the start are enough for everything, and Deno is not asked again", async () => {
  const program = [Deno.execPath(), "run", "-A", "--deny-run", `${ROOT}mod.ts`];
  const place = { ...offline(() => true), program };
  await succeeds("plugin new lights --template turns", place);
  await succeeds("plugin add lights", place);
  await succeeds("simulate lights --bot random --games 1 --max-ticks 2", place);
  await succeeds("config theme light", place);
  await succeeds(["export", goldenRun("snake-filled"), "-o", "out.gif"], place);
});

Deno.test("a player fetches only packages that the arcade imports, by exact versions and from any registry", () => {
  const code = readdirSync(`${ROOT}core`, { recursive: true }).filter((path) => path.endsWith(".ts"))
    .map((path) => Deno.readTextFileSync(`${ROOT}core/${path}`)).join("");
  for (
    const [name, target] of Object.entries(CONFIG.imports).filter(([, target]) => target.startsWith("npm:"))
  ) {
    assert.match(target, /@\d+\.\d+\.\d+$/);
    assert.ok(new RegExp(`(from |import\\()"${name}["/]`).test(code), `${name} belongs in a scope`);
  }
  assert.doesNotMatch(Deno.readTextFileSync(ROOT + CONFIG.lock), /https?:/);
});

Deno.test("a Deno before 2.4 is refused", async () => {
  assert.deepEqual(["1.46.3", "2.3.7", "2.4.0", "2.10.1", "3.0.0"].map(isSupportedDeno), [
    false,
    false,
    true,
    true,
    true,
  ]);
  const script = `Object.defineProperty(Deno, "version", { value: { deno: "2.3.7" } });
    Deno.exit(await (await import("./core/cli/local/start.ts")).start([]));`;
  await fails(1, [script], /needs Deno 2\.4 or later, not 2\.3\.7/, {
    program: [Deno.execPath(), "eval"],
    cwd: ROOT,
  });
});
