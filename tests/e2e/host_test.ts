import assert from "node:assert/strict";
import { lacksSsh, newPerson, startHost } from "../support/host.ts";

const ignore = lacksSsh();

Deno.test("SIGTERM tells the players", { ignore }, async () => {
  await using host = await startHost();
  await using terminal = host.open(newPerson("ada"), "snake");
  await terminal.sees("Length");
  assert.equal(await host.stop(), 0);
  assert.equal(await terminal.ended(), 143);
  assert.match(terminal.text, /shutting down/);
});
