import assert from "node:assert/strict";
import { commandAt, pathOf } from "../../../../core/server/web/page/address.ts";
import { keyName, keySequence } from "../../../../core/server/web/page/keys.ts";
import { MOST_UNSENT, SocketConnection } from "../../../../core/server/web/socket_connection.ts";
import { NAMED_KEYS } from "../../../../core/base/keys.ts";
import { Decoder } from "../../../../core/terminal/input/decoder.ts";
import { sleep } from "../../../support/emulator.ts";

function connect() {
  const socket = {
    readyState: WebSocket.OPEN,
    bufferedAmount: 0,
    sent: [],
    send: (data) => socket.sent.push(data),
  };
  return [new SocketConnection(socket), socket];
}

Deno.test("a write waits while the socket is behind, and pings add nothing to it", async () => {
  const [connection, socket] = connect();
  socket.bufferedAmount = MOST_UNSENT + 1;
  const writing = connection.write(new Uint8Array(1));
  connection.tell({ type: "pong" });
  assert.equal(await Promise.race([writing, sleep(60).then(() => "waits")]), "waits");
  assert.equal(socket.sent.length, 1);
  socket.bufferedAmount = 0;
  await writing;
});

Deno.test("input that nothing reads is bounded", async () => {
  const [connection] = connect();
  for (let count = 0; count < 100; count++) connection.receive(new Uint8Array(1024));
  connection.hangUp();
  let kept = 0;
  while (await connection.read()) kept++;
  assert.equal(kept, 16);
});

Deno.test("a scene is sent only when it changes", () => {
  const [connection, socket] = connect();
  for (const title of ["A", "A", "B"]) connection.setScene({ title });
  assert.deepEqual(socket.sent.map((text) => JSON.parse(text).scene.title), ["A", "B"]);
});

Deno.test("the host reads every key of the page as it was pressed and released", () => {
  for (const key of [...NAMED_KEYS, "escape", "a", "?", "+", "é", "ctrl+r"]) {
    const decoder = new Decoder();
    for (const phase of ["press", "repeat", "release"]) {
      const events = decoder.push(new TextEncoder().encode(keySequence(key, phase)), 0);
      assert.deepEqual(events.map((event) => [event.key, event.phase]), [[key, phase]]);
    }
  }
  assert.equal(keySequence(keyName({ key: "Shift" }), "press"), undefined);
  assert.equal(keyName({ key: "ArrowLeft" }), "left");
  assert.equal(keyName({ key: "@", ctrlKey: true, altKey: true }), "@");
});

Deno.test("an address leads to a game, and to no other command", () => {
  for (const command of [["join", "AB12"], ["watch", "AB12"], ["resume", "1x"], ["play", "a-b"], []]) {
    assert.deepEqual(commandAt(pathOf(command)), command);
  }
  for (const path of ["/link/AB12", "/name/x", "/play/--help", "/join/a/b", "/join/<b>"]) {
    assert.deepEqual(commandAt(path), []);
  }
});
