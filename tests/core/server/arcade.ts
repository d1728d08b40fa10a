// A host in this process, which tests visit without a network.
import { SYSTEM_CLOCK } from "../../../core/base/time/system_clock.ts";
import { Background } from "../../../core/base/work/background.ts";
import { SandboxPool } from "../../../core/sandbox/process/pool.ts";
import { remoteCommandLine } from "../../../core/cli/remote/command_line.ts";
import { hostArcade, HostCatalog } from "../../../core/cli/serve/host_arcade.ts";
import { Host } from "../../../core/server/host.ts";
import { DEFAULT_LIMITS } from "../../../core/server/limits/limits.ts";
import { HostStore } from "../../../core/store/sql/host_store.ts";
import { scratchFolder } from "../../support/cli.ts";
import { MemoryConnection } from "../../support/memory_connection.ts";

/** A person is a name, which also stands for their key. Without one it is a guest. */
function visit(host, person, command, connection, more) {
  const credential = person && { key: `ssh-ed25519 ${person}` };
  return host.visit({
    credential,
    wishedName: person ?? "",
    address: "127.0.0.1",
    command,
    connection,
    ...more,
  });
}

export async function openHost({ limits, clock, home = scratchFolder(), ...options } = {}) {
  const pool = new SandboxPool(SYSTEM_CLOCK);
  const store = await HostStore.open(`${home}/arcade.sqlite`, { serving: true });
  const events = [];
  const host = await Host.open({
    name: "Test arcade",
    arcade: {
      ...hostArcade(new HostCatalog(pool, `${home}/plugins`)),
      ...clock && { background: new Background(clock) },
    },
    store,
    limits: { ...DEFAULT_LIMITS, ...limits },
    log: (event, details) => events.push({ event, ...details }),
    commandLine: remoteCommandLine,
    ...options,
  });
  host.addresses.ssh = { hostname: "arcade.test", port: 2222 };
  return Object.assign(host, {
    events,
    /** Runs a command without a terminal. */
    async run(person, command, input = "") {
      const decoder = new TextDecoder();
      const result = { code: 0, stdout: "", stderr: "" };
      const into = (stream) => (bytes) => Promise.resolve(void (result[stream] += decoder.decode(bytes)));
      const chunks = [new TextEncoder().encode(input)];
      const read = () => Promise.resolve(chunks.shift());
      const pipe = { size: {}, env() {}, open() {}, close() {}, read, write: into("stdout") };
      result.code = await visit(host, person, command, pipe, { hasPty: false, writeError: into("stderr") });
      return result;
    },
    async json(person, command) {
      return JSON.parse((await host.run(person, `${command} --json`)).stdout);
    },
    /** A terminal, whose `exit` gives the exit code. */
    open(person, command, options) {
      const terminal = new MemoryConnection(options);
      return Object.assign(terminal, { exit: visit(host, person, command, terminal, { hasPty: true }) });
    },
    async [Symbol.asyncDispose]() {
      await host.close();
      await Promise.all([store.close(), pool.close()]);
    },
  });
}
