import { SYSTEM_CLOCK } from "../../../../core/base/time/system_clock.ts";
import { Background } from "../../../../core/base/work/background.ts";
import { remoteCommandLine } from "../../../../core/cli/remote/command_line.ts";
import { openLocalPlayer } from "../../../../core/cli/local_player.ts";
import { Cluster } from "../../../../core/server/cluster/cluster.ts";
import { Host } from "../../../../core/server/host.ts";
import { DEFAULT_LIMITS } from "../../../../core/server/limits/limits.ts";
import { HostStore } from "../../../../core/store/sql/host_store.ts";
import { scratchFolder } from "../../../support/cli.ts";
import { MemoryConnection } from "../../../support/memory_connection.ts";
import { toyListing } from "../../../support/toy.ts";

export const CODE = /[Tt]able ([A-Z\d]{4,})/;

/**
 * A host of one game, in this process. With the `home` of an earlier one, it is that host again. With a
 * PostgreSQL `database` it is a node, which tells the others its port, or else `advertised`.
 */
export async function hostOf(
  game,
  { home = scratchFolder(), clock = SYSTEM_CLOCK, database, leaseTime, advertised, ...limits } = {},
) {
  const { arcade: { catalog } } = await openLocalPlayer({ data: home, settings: `${home}/settings.json` });
  const listing = toyListing(game);
  Object.defineProperty(catalog, "games", { value: [listing] });
  catalog.loadFor = listing.load;
  const events = [];
  const onSaveProblem = () => events.push({ event: "unsaved" });
  const store = await HostStore.open(database ?? `${home}/host.sqlite`, {
    serving: true,
    leaseTime,
    onSaveProblem,
  });
  const log = (event, details) => events.push({ event, ...details });
  const cluster = await Cluster.open(store, clock, log);
  const host = await Host.open({
    name: "Test",
    arcade: { catalog, background: new Background(clock) },
    store,
    limits: { ...DEFAULT_LIMITS, ...limits },
    log,
    cluster,
    commandLine: remoteCommandLine,
  });
  const link = await cluster?.listen("127.0.0.1", 0, (visit) => host.visit(visit));
  await cluster?.join({ hostname: "127.0.0.1", port: advertised ?? link.port });
  host.addresses.ssh = { hostname: "localhost", port: 2222 };
  host.addresses.http = { hostname: "localhost", port: 8080 };

  /** A name in lower case is a guest's. */
  function visit(name, command, { hasPty = true, ...size } = {}) {
    const connection = new MemoryConnection({ ...size, answers: hasPty });
    if (!hasPty) connection.emulator.options.convertEol = true;
    const credential = /^[a-z]/.test(name) ? undefined : { key: `ssh-ed25519 ${name}` };
    connection.exit = host.visit({
      credential,
      wishedName: name,
      address: "127.0.0.1",
      command,
      connection,
      hasPty,
    });
    connection.drop =
      () => (connection.emit({ type: "ended", code: 129 }), connection.hangUp(), connection.exit);
    connection.code = async () => (await connection.sees(CODE), CODE.exec(connection.text)[1]);
    return connection;
  }

  async function run(name, command) {
    const connection = visit(name, command, { hasPty: false });
    return { code: await connection.exit, text: connection.output };
  }

  let closed;
  const close = () => closed ??= host.close().then(() => cluster?.leave()).then(() => store.close());
  return {
    host,
    home,
    link,
    store,
    events,
    visit,
    run,
    close,
    json: async (name, command) => JSON.parse((await run(name, `${command} --json`)).text),
    /** Ada opens a table, and Bob joins it. */
    async pair(options = "") {
      const ada = visit("Ada", `open toy ${options}`);
      const code = await ada.code();
      const bob = visit("Bob", `join ${code}`);
      await Promise.all([ada.sees("Seat 0"), bob.sees("Seat 1")]);
      return { ada, bob, code };
    },
    async [Symbol.asyncDispose]() {
      await close();
      const crash = events.find(({ event }) => event === "crash");
      if (crash) throw new Error(crash.error);
    },
  };
}
