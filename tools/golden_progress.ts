// Records tests/fixtures/golden/progress: a packed plugin of api 2, and a data folder with what playing it left.
// They are recorded once. If a test of them fails, it is the product that must change.
import { cpSync, existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { LastChoicesFile } from "../core/store/settings/last_choices.ts";

const ROOT = fileURLToPath(new URL("../", import.meta.url));
const GOLDEN = `${ROOT}tests/fixtures/golden/progress`;

if (existsSync(GOLDEN)) throw new Error("The golden progress is recorded already.");
const scratch = Deno.makeTempDirSync();
const home = `${scratch}/home`;

async function ttycade(command: string, input = ""): Promise<void> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", `${ROOT}mod.ts`, ...command.split(" ")],
    cwd: scratch,
    env: { TTYCADE_HOME: home },
    stdin: "piped",
  }).spawn();
  await new Blob([input]).stream().pipeTo(child.stdin);
  if (!(await child.status).success) throw new Error(`ttycade ${command} failed`);
}

cpSync(`${ROOT}tests/fixtures/plugins/climb`, `${scratch}/climb`, { recursive: true });
const library = `${scratch}/climb/node_modules/twice`;
Deno.mkdirSync(library, { recursive: true });
Deno.writeTextFileSync(`${library}/package.json`, '{ "name": "twice", "version": "1.0.0" }\n');
Deno.writeTextFileSync(`${library}/index.js`, "module.exports = (number) => 2 * number;\n");
await ttycade("plugin pack climb");
await ttycade("plugin add climb.tgz");

for (const setting of ["name Ada", "repeatDelay 120", "repeatInterval 0", "options.climb.mode race"]) {
  await ttycade(`config ${setting}`);
}
await ttycade("config indexes https://example.org/games.git");
await new LastChoicesFile(`${home}/last-choices.json`).save({
  game: "climb",
  options: { climb: { height: "7" } },
  defaults: { climb: { mode: "race" } },
});

await ttycade("climb --level hill --plain", "step\n");
await ttycade("climb --level peak --plain", "step\nfall\n");
await ttycade("climb --mode walk --plain", "step\nfall\n");
await ttycade("climb --daily --plain", "fall\n");
await ttycade("climb --daily --plain", "step\nstep\n");
await ttycade("climb --mode walk --plain", "step\nstep\n");
await ttycade("delete last");

// The rest is made again whenever it is missing.
const kept = [
  "runs",
  "deleted",
  "plugins/installed",
  "plugins/packages",
  "settings.json",
  "last-choices.json",
];
for (const name of kept) {
  cpSync(`${home}/${name}`, `${GOLDEN}/home/${name}`, {
    recursive: true,
    filter: (path) => !/[\\/](cache|locks)$/.test(path),
  });
}
Deno.copyFileSync(`${scratch}/climb.tgz`, `${GOLDEN}/climb.tgz`);
Deno.removeSync(scratch, { recursive: true });
