// Exit codes are released. Each of these is what the first release gave, although the command takes more now.
import { cpSync } from "node:fs";
import { ROOT } from "../../support/cli.ts";
import { fails, goldenHome, goldenRun } from "./support.ts";

const RELEASED = [
  [2, "simulate empty --bot random", /has no plugin\.json/],
  [2, "analyze ./empty -", /has no plugin\.json/],
  [2, "verify run.jsonl empty", /has no plugin\.json/],
  [2, "replay gone.jsonl extra", /no folder "extra"/],
  [2, "export run.jsonl extra -o copy.jsonl", /no folder "extra"/],
  [2, "plugin add gone extra", /one game at a time/],
  [2, "plugin add ./gone ./empty", /one source at a time/],
  [2, "plugin dev counter --seed \t", /printable/],
  [2, "resume peg --plain --bot x", /leave out --bot/],
  [1, "verify counter", /name a run too/],
  [1, "peg-solitaire english --board gone.txt", /gone\.txt.*does not exist/],
];

Deno.test("a wrong command exits as it did in the first release", async () => {
  const home = goldenHome();
  cpSync(`${ROOT}tests/fixtures/plugins/counter`, `${home}/counter`, { recursive: true });
  Deno.mkdirSync(`${home}/empty`);
  Deno.copyFileSync(goldenRun("snake"), `${home}/run.jsonl`);
  for (const [code, command, cause] of RELEASED) await fails(code, command, cause, { home });
});
