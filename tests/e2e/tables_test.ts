// Tables on a real host, with the real OpenSSH client.
import assert from "node:assert/strict";
import { scratchFolder, ttycade } from "../support/cli.ts";
import { lacksSsh, newPerson, startHost } from "../support/host.ts";
import { soakTest } from "../support/soak.ts";
import { assertSane } from "./sane_terminal.ts";

const ignore = lacksSsh();
const CODE = /[Tt]able ([A-Z\d]{4})/;

async function codeOn(screen) {
  await screen.sees(CODE);
  return CODE.exec(screen.text)[1];
}

/** Installs a stranger's game in which two seats count in turn. `apply` also does `extra`. */
async function install(home, id, extra = "") {
  const folder = scratchFolder();
  const manifest = {
    id,
    name: id,
    description: "Count to three.",
    version: "1.0.0",
    api: 2,
    revision: 1,
    entry: "mod.ts",
    minSize: [20, 5],
    score: { label: "Count", better: "higher" },
    actions: { count: { label: "Count", keys: ["space"] } },
    options: {
      players: { type: "seats", description: "Who plays", min: 2, max: 2, default: ["you", "Guest"] },
    },
  };
  Deno.writeTextFileSync(`${folder}/plugin.json`, JSON.stringify(manifest));
  Deno.writeTextFileSync(
    `${folder}/mod.ts`,
    `import { defineGame } from "ttycade/sdk";
    export default defineGame({
      start: () => ({ count: 0 }),
      apply({ state }) { state.count++; ${extra} },
      status: ({ state: { count } }) =>
        count < 3 ? { score: count, turn: count % 2 } : { score: count, outcome: "won", winners: [0] },
      input: ({ input }) => input.type === "action" ? "count" : undefined,
      draw: ({ state, canvas }) => canvas.text(0, 0, "Counted " + state.count),
    });`,
  );
  const { code, stderr } = await ttycade(["plugin", "add", folder], { home });
  assert.equal(code, 0, stderr);
}

soakTest(
  "in arena one link stalls and one drops: bots fill in, and both come back",
  { ignore },
  async () => {
    await using host = await startHost(["--http", "off"]);
    const [ada, bob, cy, di] = ["Ada", "Bob", "Cy", "Di"].map((name) => newPerson(name));
    await using first = host.open(ada, "open arena --people 4 --rounds 9 --rules wrapped", {
      columns: 120,
      rows: 36,
    });
    const code = await codeOn(first);
    await using second = host.open(bob, `join ${code}`);
    await using stalled = host.open(cy, `join ${code}`, { columns: 200, rows: 60 });
    await using dropped = host.open(di, `join ${code}`, { columns: 100, rows: 30 });
    await Promise.all([first, second, stalled, dropped].map((each) => each.sees("Esc Menu")));
    const [{ people }] = await host.json(ada, "tables");

    stalled.process.kill("SIGSTOP");
    dropped.process.kill("SIGKILL");
    await first.sees("Bot for Di");
    for (let frames = 0; frames < 5; frames++) {
      const before = second.text;
      await second.until("another frame", () => second.text !== before);
    }
    stalled.process.kill("SIGCONT");
    await stalled.sees("Bot for Di");
    await using back = host.open(di, `join ${code}`);
    await Promise.all([back.sees("Esc Menu"), first.seesNo("Bot for Di")]);
    assert.deepEqual((await host.json(ada, "tables"))[0].people, people);
    assert.deepEqual(host.events.filter(({ event }) => event === "crash"), []);
  },
);

soakTest("a stranger's game plays at a table, survives SIGKILL, and is not ended by others that fail", {
  ignore,
}, async () => {
  const home = scratchFolder();
  await install(home, "counting");
  await install(home, "looping", "for (;;);");
  await install(home, "swelling", "for (const all = [];;) all.push(new Array(1e6).fill(1));");
  await using host = await startHost(["--http", "off"], { home });
  const [ada, bob] = [newPerson("Ada"), newPerson("Bob")];
  async function table(game) {
    const opener = host.open(ada, `open ${game}`);
    const code = await codeOn(opener);
    const screens = [opener, host.open(bob, `join ${code}`)];
    await Promise.all(screens.map((each) => each.sees("Counted 0")));
    return {
      code,
      screens,
      [Symbol.asyncDispose]: () => Promise.all(screens.map((each) => each[Symbol.asyncDispose]())),
    };
  }
  await using good = await table("counting");
  await using looping = await table("looping");
  await using swelling = await table("swelling");
  for (const { screens } of [looping, swelling, good]) screens[0].type(" ");
  await good.screens[1].sees("Counted 1");
  for (const screen of [...looping.screens, ...swelling.screens]) {
    await screen.sees("The game failed");
    assert.equal(await screen.ended(), 1);
  }
  good.screens[1].type(" ");
  await good.screens[0].sees("Counted 2");

  await host.stop("SIGKILL");
  await using again = await startHost(["--http", "off"], { home });
  // A sandbox can run out of time or memory through no fault of a table's, so those tables are kept too.
  assert.deepEqual(
    (await again.json(ada, "tables")).map(({ code }) => code).sort(),
    [good.code, looping.code, swelling.code].sort(),
  );
  await using beforeTheLoop = again.open(ada, `join ${looping.code}`);
  await beforeTheLoop.sees("Counted 0");
  await using adas = again.open(ada, `join ${good.code}`);
  await using bobs = again.open(bob, `join ${good.code}`);
  await Promise.all([adas.sees("Counted 2"), bobs.sees("Counted 2")]);
  adas.type(" ");
  await bobs.sees("Your rating");
  const [{ id }] = await again.json(bob, "runs counting");
  Deno.writeTextFileSync(`${home}/run.jsonl`, (await again.run(bob, `export ${id}`)).stdout);
  assert.equal((await ttycade(["verify", `${home}/run.jsonl`], { home })).code, 0);
});

soakTest(
  "SIGTERM with a table in play tells its people, and it goes on after a restart",
  { ignore },
  async () => {
    const home = scratchFolder();
    await install(home, "counting");
    await using host = await startHost(["--http", "off"], { home });
    const [ada, bob] = [newPerson("Ada"), newPerson("Bob")];
    await using opener = host.open(ada, "open counting");
    const code = await codeOn(opener);
    await using joiner = host.open(bob, `join ${code}`);
    await opener.sees("Counted 0");
    opener.type(" ");
    await joiner.sees("Counted 1");
    assert.equal(await host.stop("SIGTERM"), 0);
    for (const screen of [opener, joiner]) {
      assert.equal(await screen.ended(), 143);
      assertSane(screen);
      assert.match(screen.text, /The arcade is shutting down/);
    }

    await using again = await startHost(["--http", "off"], { home });
    await using adas = again.open(ada, `join ${code}`);
    await using bobs = again.open(bob, `join ${code}`);
    await Promise.all([adas.sees("Counted 1"), bobs.sees("Counted 1")]);
    bobs.type(" ");
    await adas.sees("Counted 2");
    adas.type(" ");
    await bobs.sees("Your rating");
  },
);
