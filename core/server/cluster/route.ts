// Keeps a player with their table, at whichever node it is and however often it moves.
import { Failure } from "../../base/errors.ts";
import type { Clock } from "../../base/time/clock.ts";
import { isOutage } from "../../store/sql/database.ts";
import type { HostStore } from "../../store/sql/host_store.ts";
import { INTERRUPT_CODE } from "../../terminal/connection.ts";
import type { LobbyState } from "../lobby/lobby_state.ts";
import type { Log } from "../log.ts";
import type { Address } from "../public_addresses.ts";
import type { HostClient } from "../client.ts";
import type { Destination } from "../tables/errors.ts";
import type { Cluster } from "./cluster.ts";

const RETRY_DELAY = 250;
/** A node that is still alive, but has not answered for so many leases, is not going to. */
const UNREACHABLE_LEASES = 3;
const CTRL_C = 3;

interface RouteContext {
  store: HostStore;
  lobbyState: LobbyState;
  cluster?: Cluster;
  clock: Clock;
  log: Log;
}

/** Runs the visit's command at this node, or only tells of a failure. Gives the exit code, or where to go. */
type RunHere = (failure?: Failure) => Promise<number | Destination>;

/** The other node that has a table or a solo game, if any has. */
async function nodeOf({ store, lobbyState }: RouteContext, code: string): Promise<string | undefined> {
  const table = await store.tables.get(code);
  if (table) return table.node === store.node ? undefined : table.node;
  await lobbyState.refresh();
  return lobbyState.nodeOfSoloGame(code);
}

/** Keys that are pressed at a terminal meanwhile must not become moves. Ctrl-C ends the visit. */
async function pause({ connection, visit: { hasPty } }: HostClient, clock: Clock): Promise<void> {
  const over = new Promise<void>((resolve) => clock.after(RETRY_DELAY, resolve));
  if (!hasPty) return over;
  let waiting = true;
  over.then(() => (waiting = false, connection.dismissReader()));
  for (let bytes; waiting && (bytes = await connection.read());) {
    if (bytes.includes(CTRL_C)) connection.end({ code: INTERRUPT_CODE });
  }
  await over;
}

function unreachableFailure(log: Log, { hostname, port }: Address, { code }: Destination): Failure {
  log("problem", { message: `The node at ${hostname}:${port} cannot be reached: check its --advertise.` });
  return new Failure(`The machine that has table ${code} cannot be reached: tell the operator.`);
}

/** Goes on with a visit whose table is not at this node. Gives the exit code. */
export async function followTable(
  host: RouteContext,
  client: HostClient,
  first: Destination,
  runHere: RunHere,
): Promise<number> {
  const { clock, cluster } = host;
  const { connection, visit: { hasPty } } = client;
  let destination: Destination | undefined = first;
  let unreachable: { node: string; since: number } | undefined;
  let toldToWait = false;
  // One quick redirection is usual. Several in a row mean that the table has yet to settle.
  for (let quickTurns = 0;;) {
    const began = clock.now();
    let mustWait = false;
    try {
      const node: string | undefined = destination && !connection.cut
        ? await nodeOf(host, destination.code)
        : undefined;
      if (node === undefined) {
        client.lobby!.destination = destination;
        const outcome = await runHere();
        if (typeof outcome === "number") return outcome;
        destination = outcome;
      } else {
        const end = await cluster!.relay(node, client, destination!);
        if (end.type === "exited") return end.code;
        if (end.type !== "unreachable") unreachable = undefined;
        else if (unreachable?.node !== node) unreachable = { node, since: began };
        if (unreachable && clock.now() - unreachable.since > UNREACHABLE_LEASES * cluster!.leaseTime) {
          return await runHere(unreachableFailure(host.log, end.address!, destination!)) as number;
        }
        destination = end.destination;
        mustWait = end.type !== "moved";
      }
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!isOutage(error)) return await runHere(error) as number;
      mustWait = true;
    }
    const wasQuick = clock.now() - began < RETRY_DELAY;
    quickTurns = wasQuick ? quickTurns + 1 : 0;
    toldToWait &&= wasQuick || unreachable !== undefined;
    if (!destination || connection.cut || !(mustWait || quickTurns > 1)) continue;
    if (!toldToWait) {
      const text = `Table ${destination.code} is moving to another machine, and goes on in a moment.`;
      await connection.write(new TextEncoder().encode(text + (hasPty ? "\r\n" : "\n")));
    }
    toldToWait = true;
    await pause(client, clock);
  }
}
