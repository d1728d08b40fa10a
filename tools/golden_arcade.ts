// Records tests/fixtures/golden/arcade: a host's data folder, and its backup, that every later version must open whole.
// They are recorded once. If a test of them fails, it is the product that must change.
import { cpSync, existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { remoteCommandLine } from "../core/cli/remote/command_line.ts";
import { hostArcade, HostCatalog } from "../core/cli/serve/host_arcade.ts";
import { SandboxPool } from "../core/sandbox/process/pool.ts";
import { Host } from "../core/server/host.ts";
import { DEFAULT_LIMITS } from "../core/server/limits/limits.ts";
import { type Credential, HostStore } from "../core/store/sql/host_store.ts";

const ROOT = fileURLToPath(new URL("../", import.meta.url));
const GOLDEN = `${ROOT}tests/fixtures/golden/arcade`;
const PEOPLE: Record<string, Credential> = {
  Ada: { key: "ssh-ed25519 Ada" },
  Bob: { token: "the-cookie-of-bobs-browser" },
};

async function ttycade(home: string, ...words: string[]): Promise<void> {
  const options = { args: ["run", "-A", `${ROOT}mod.ts`, ...words], env: { TTYCADE_HOME: home } };
  if (!(await new Deno.Command(Deno.execPath(), options).spawn().status).success) Deno.exit(1);
}

/** Pipes some lines to a command. `onOutput` gets all that it has printed so far. */
function visit(
  host: Host,
  name: string,
  command: string,
  input: string,
  onOutput = (_: string): void => {},
): Promise<number> {
  const chunks = [new TextEncoder().encode(input)];
  let output = "";
  const connection = {
    size: { width: 0, height: 0 },
    env: () => undefined,
    open(): void {},
    close(): void {},
    read: () => Promise.resolve(chunks.shift()),
    write: (bytes: Uint8Array) => Promise.resolve(onOutput(output += new TextDecoder().decode(bytes))),
  };
  return host.visit({
    credential: PEOPLE[name],
    wishedName: name,
    address: "127.0.0.1",
    command,
    connection,
    hasPty: false,
  });
}

async function playTable(host: Host, adas: string, bobs: string): Promise<void> {
  const code = Promise.withResolvers<string>();
  const opener = visit(host, "Ada", "open tally --length 4 --plain", adas, (output) => {
    const [, found] = /table (\w{4})/.exec(output) ?? [];
    if (found) code.resolve(found);
  });
  await Promise.all([opener, visit(host, "Bob", `join ${await code.promise} --plain`, bobs)]);
}

if (existsSync(GOLDEN)) throw new Error("The golden arcade is recorded already.");
const home = Deno.makeTempDirSync();
cpSync(`${ROOT}tests/fixtures/plugins/tally`, `${home}/tally`, { recursive: true });
await ttycade(home, "plugin", "add", `${home}/tally`);

const pool = new SandboxPool();
const store = await HostStore.open(`${home}/arcade.sqlite`, { serving: true });
const host = await Host.open({
  name: "Golden",
  arcade: hostArcade(new HostCatalog(pool, `${home}/plugins`)),
  store,
  limits: DEFAULT_LIMITS,
  log(): void {},
  commandLine: remoteCommandLine,
});
await visit(host, "Ada", "peg-solitaire --plain", "d2-d4\n");
await playTable(host, "n1\nn3\n", "n2\nn4\n");
// Bob leaves, and after half a minute a bot moves for him.
await playTable(host, "n5\n", "");
await store.settingsOf((await store.accounts.named("Bob"))!.id).save(["theme"], "light");
await host.close();
await Promise.all([store.close(), pool.close()]);

Deno.mkdirSync(GOLDEN);
await ttycade(home, "admin", "backup", `${GOLDEN}/backup.jsonl`);
for (const name of ["arcade.sqlite", "plugins/installed", "plugins/packages"]) {
  cpSync(`${home}/${name}`, `${GOLDEN}/home/${name}`, { recursive: true });
}
Deno.removeSync(home, { recursive: true });
