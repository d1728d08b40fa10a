import assert from "node:assert/strict";
import { PublicAddresses } from "../../../core/server/public_addresses.ts";

Deno.test("a game whose id begins like a command that prints still gets a terminal", () => {
  const addresses = Object.assign(new PublicAddresses(), { ssh: { hostname: "a.test", port: 22 } });
  assert.deepEqual(["end", "end last", "end-game"].map((command) => addresses.sshCommand(command)), [
    "ssh a.test end",
    "ssh a.test end last",
    "ssh -t a.test end-game",
  ]);
});
