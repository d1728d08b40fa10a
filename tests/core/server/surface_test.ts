// What operators' scripts, dashboards and open pages rely on. These may gain names, and none may go or change.
// The link between nodes is pinned in cluster/relay_test.ts, and the flags in tests/fixtures/surface.
import assert from "node:assert/strict";
import { until } from "../../support/host.ts";
import { duelGame } from "../../support/duel.ts";
import { hostOf } from "./tables/support.ts";
import { request, startSite } from "./web/site.ts";

const METRICS = `
  ttycade_healthy gauge
  ttycade_players gauge
  ttycade_max_players gauge
  ttycade_tables gauge
  ttycade_relayed_players gauge
  ttycade_ticks_total counter
  ttycade_late_ticks_total counter
  ttycade_pictures_total counter
  ttycade_commits_total counter
  ttycade_failed_commits_total counter
  ttycade_commit_seconds_total counter
  ttycade_run_writes_total counter
  ttycade_stored_bytes_total counter
  ttycade_sent_bytes_total counter
  ttycade_received_bytes_total counter
  ttycade_refusals_total counter
  ttycade_crashes_total counter
  ttycade_heap_used_bytes gauge
  process_resident_memory_bytes gauge
  process_cpu_seconds_total counter
  process_start_time_seconds gauge`.trim().split(/\n\s*/);

/** Says hello as this release's page does. `messages` are the host's JSON, and `text` the terminal's bytes. */
async function openPage(site, hello) {
  const [{ origin }, { cookie }] = [site, await request(site, "POST /cookie")];
  const socket = new WebSocket(`${origin.replace("http", "ws")}/socket`, { headers: { origin, cookie } });
  const page = { messages: [], text: "", send: (data) => socket.send(data), close: () => socket.close() };
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) =>
    typeof data === "string"
      ? page.messages.push(JSON.parse(data))
      : page.text += new TextDecoder().decode(data);
  await new Promise((resolve) => socket.onopen = resolve);
  socket.send(hello);
  return page;
}

Deno.test("a running host keeps its formats", async (t) => {
  await using site = await startSite(["--metrics", "0", "--advertise", "localhost:1", "--max-players", "1"]);

  await t.step("the first line has each port, or null", () => {
    assert.match(site.stdout.split("\n")[0], /^\{"ssh":null,"http":\d+,"metrics":\d+\}$/);
  });

  await t.step("the metrics' names and types", async () => {
    const text = await (await fetch(`http://127.0.0.1:${site.ports.metrics}/metrics`)).text();
    assert.deepEqual([...text.matchAll(/^# TYPE (.*)/gm)].map(([, line]) => line), METRICS);
  });

  await t.step("the page's messages, with a field that a later page adds", async () => {
    const hello = '{"type":"hello","words":["snake"],"size":{"width":80,"height":24},"later":true}';
    const page = await openPage(site, hello);
    await until("the game", () => page.text.includes("Quit") && page.messages.at(-1)?.scene.keys);
    const { type, scene: { title, command, keys, minSize } } = page.messages.at(-1);
    assert.deepEqual([type, title, command], ["scene", "Snake", ["play", "snake"]]);
    assert.deepEqual([Object.keys(keys[0]), Object.keys(minSize)], [["name", "label", "key"], [
      "width",
      "height",
    ]]);

    const late = await openPage(site, '{"type":"hello","words":["list"]}');
    await until("the refusal", () => late.messages.length > 0);
    assert.deepEqual(late.messages, [{ type: "exit", code: 1 }]);

    page.send('{"type":"resize","size":{"width":30,"height":6}}');
    await until("the smaller window", () => /30.6/.test(page.text));
    page.send('{"type":"ping"}');
    page.send(new Uint8Array([3]));
    await until("the end", () => page.messages.at(-1).type === "exit");
    assert.deepEqual(page.messages.filter(({ scene }) => !scene), [{ type: "pong" }, {
      type: "exit",
      code: 130,
    }]);
    for (const each of [page, late]) each.close();
  });

  await t.step("the log's events and fields", async () => {
    await site.stop();
    assert.deepEqual(site.events.map(({ time: _, event, ...fields }) => `${event}: ${Object.keys(fields)}`), [
      "problem: message",
      "connected: player,address,command",
      "refused: address,reason",
      "disconnected: player,address,exitCode,seconds",
      "stopping: signal",
    ]);
    for (const { time } of site.events) assert.equal(new Date(time).toISOString(), time);
  });
});

Deno.test("tables --json keeps its fields", async () => {
  await using host = await hostOf(duelGame());
  const code = await host.visit("Ada", "open toy --people 3").code();
  assert.deepEqual(await host.json("Bob", "tables"), [{
    code,
    game: "toy",
    people: ["Ada"],
    free: 2,
    started: false,
    private: false,
    solo: false,
    watchable: true,
    spectators: 0,
  }]);
});
