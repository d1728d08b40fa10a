import assert from "node:assert/strict";
import { ManualClock } from "../../../../core/base/time/manual_clock.ts";
import { Gate } from "../../../../core/server/web/gate.ts";
import { serveSocket } from "../../../../core/server/web/socket.ts";
import { until } from "../../../support/host.ts";
import { rawConnection } from "./site.ts";

Deno.test("of too many connections that are not playing the oldest is cut, and never a player's", async () => {
  const [outer, inner] = [0, 1].map(() => Deno.listen({ hostname: "127.0.0.1", port: 0 }));
  const gate = new Gate(outer, { perAddress: 0, waiting: 2, requestTime: Infinity, unfinishedBytes: 100 });
  const relaying = gate.relayTo(inner.addr);
  const [clients, accepted] = [[], []];
  try {
    for (let count = 0; count < 4; count++) {
      clients.push(rawConnection({ ports: { http: outer.addr.port } }));
      const side = await inner.accept();
      accepted.push(side);
      await until("the tunnel", () => gate.tunnelOf(side.remoteAddr));
      gate.tunnelOf(side.remoteAddr).admitted = count === 0;
    }
    await until("the cut", () => clients.some(({ closed }) => closed));
    assert.deepEqual(clients.map(({ closed }) => closed), [false, true, false, false]);
  } finally {
    gate.close();
    for (const each of [inner, ...accepted, ...clients]) each[Symbol.dispose]();
    await relaying;
  }
});

Deno.test("after each message, a page has 150 seconds for the next", () => {
  const [socket, deadlines] = [{}, []];
  const host = { clock: new ManualClock(), connect() {}, visit: () => new Promise(() => {}) };
  serveSocket(host, socket, {}, { noteMessage: (time) => deadlines.push(time) });
  for (const message of [{ type: "hello", words: [] }, { type: "ping" }]) {
    socket.onmessage({ data: JSON.stringify(message) });
  }
  assert.deepEqual(deadlines, [150_000, 150_000]);
});
