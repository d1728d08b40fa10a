import assert from "node:assert/strict";
import { COUNTERS } from "../../../core/base/counters.ts";
import { ManualClock } from "../../../core/base/time/manual_clock.ts";
import { GameTime } from "../../../core/engine/match/game_time.ts";
import { Health } from "../../../core/server/monitoring/health.ts";
import { listenMetrics } from "../../../core/server/monitoring/metrics.ts";
import { listenWeb } from "../../../core/server/web/server.ts";
import { ttycade } from "../../support/cli.ts";
import { lacks } from "../../support/programs.ts";
import { finish, join } from "../store/sql/support.ts";
import { openHost } from "./arcade.ts";
import { request } from "./web/site.ts";

async function openMonitored(options) {
  const host = await openHost(options);
  const listeners = [listenMetrics(host, "127.0.0.1", 0), listenWeb(host, "127.0.0.1", 0)];
  const [metrics, web] = listeners.map(({ port }) => ({
    ports: { http: port },
    origin: `http://127.0.0.1:${port}`,
  }));
  const scrape = async () => (await fetch(`${metrics.origin}/metrics`)).text();
  return {
    host,
    web,
    scrape,
    values: async () =>
      Object.fromEntries(
        [...(await scrape()).matchAll(/^(\w+) (.*)$/gm)].map(([, name, value]) => [name, Number(value)]),
      ),
    /** What both ports say, to a balancer that names any host. */
    async health() {
      const answers = await Promise.all(
        [metrics, web].map((site) => request(site, "GET /healthz", { host: "balancer" })),
      );
      return [...new Set(answers.map(({ status, text }) => `${status} ${text.split("\r\n\r\n")[1].trim()}`))]
        .join();
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([host[Symbol.asyncDispose](), ...listeners.map((listener) => listener.close())]);
    },
  };
}

Deno.test("/healthz fails while runs cannot be saved, while the database fails, and once the node stops", async () => {
  const clock = new ManualClock();
  await using node = await openMonitored({ clock });
  const { store } = node.host;
  assert.equal(await node.health(), "200 ok");

  const { runs } = await join(store, "Ada");
  await store.db.run("ALTER TABLE run_parts RENAME TO aside");
  await finish(runs, 1);
  assert.equal(await node.health(), "503 runs are not being saved");
  await store.db.run("ALTER TABLE aside RENAME TO run_parts");
  await finish(runs, 2);
  assert.equal(await node.health(), "200 ok");

  await store.db.run("ALTER TABLE schema_versions RENAME TO aside");
  clock.pass(1000);
  assert.equal(await node.health(), "503 the database does not answer");
  assert.equal((await node.values()).ttycade_healthy, 0);
  assert.equal((await request(node.web, "POST /cookie")).status, 503, "A page must keep trying.");

  await node.host.close();
  assert.equal(await node.health(), "503 stopping");
});

Deno.test("a database that hangs is asked once, and a node without its lease is not healthy", async () => {
  const [clock, questions] = [new ManualClock(), []];
  const host = {
    clock,
    store: { commits: {}, db: { first: () => new Promise((answer) => questions.push(answer)) } },
  };
  const health = new Health(host);
  const first = health.problem();
  clock.pass(5000);
  assert.deepEqual([await first, await health.problem()], Array(2).fill("the database does not answer"));
  assert.equal(questions.length, 1);
  questions[0]();
  await new Promise((resolve) => setTimeout(resolve));
  clock.pass(1000);
  const second = health.problem();
  questions[1]();
  assert.equal(await second, undefined);
  host.cluster = { inContact: false };
  assert.equal(await health.problem(), "the database does not answer");
});

Deno.test("metrics follow what happens, name no player, and are not on the players' port", async () => {
  await using node = await openMonitored({ limits: { players: 2 } });
  const before = await node.values();
  const [ada, bob] = [node.host.open("Ada", "snake"), node.host.open("Bob", "open liars-dice")];
  await Promise.all([ada.sees("Quit"), bob.sees(/able/)]);
  await node.host.run("Cy", "runs");
  const during = await node.values();
  assert.deepEqual([during.ttycade_players, during.ttycade_tables, during.ttycade_refusals_total], [2, 1, 1]);
  assert.doesNotMatch(await node.scrape(), /Ada|Bob|\{/);
  ada.type("\x1b[A");
  while ((await node.values()).ttycade_stored_bytes_total === before.ttycade_stored_bytes_total) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    assert.ok(COUNTERS.ticks - before.ttycade_ticks_total < 1000);
  }
  const after = await node.values();
  for (
    const name of "ticks pictures commits commit_seconds run_writes sent_bytes received_bytes".split(" ")
  ) {
    assert.ok(after[`ttycade_${name}_total`] > before[`ttycade_${name}_total`], name);
  }
  const manual = Deno.readTextFileSync(new URL("../../../docs/operating.md", import.meta.url));
  for (const name of Object.keys(after)) {
    assert.ok(manual.includes(`\`${name}\``), `${name} is not in the manual`);
  }
  assert.equal((await request(node.web, "GET /metrics")).status, 404);
});

Deno.test("a tick is late after 50 ms", () => {
  const time = new GameTime({ due: 100 }, new ManualClock());
  const { ticks, lateTicks } = COUNTERS;
  for (const passed of [99, 100, 150, 151]) time.count(passed, 100);
  assert.deepEqual([COUNTERS.ticks - ticks, COUNTERS.lateTicks - lateTicks], [3, 1]);
});

Deno.test("Prometheus's own checker accepts the metrics", { ignore: lacks("promtool") }, async () => {
  await using node = await openMonitored();
  const { code, stderr } = await ttycade(["check", "metrics"], {
    program: ["promtool"],
    input: await node.scrape(),
  });
  assert.deepEqual([code, stderr], [0, ""]);
});
