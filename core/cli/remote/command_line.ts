import { describeFailure, Failure, UsageError } from "../../base/errors.ts";
import { TableMoved } from "../../server/tables/errors.ts";
import type { RemoteCall } from "../../server/visit.ts";
import { runCommandLine } from "../command_line.ts";
import { OutputClosed } from "../output.ts";
import { REMOTE_COMMANDS } from "./commands.ts";
import { RemoteIo } from "./io.ts";

async function run(remote: RemoteCall, io: RemoteIo): Promise<number> {
  try {
    const admitted = await remote.admit();
    if (!admitted) return 0;
    const { player, words } = admitted;
    io.player = player;
    return await runCommandLine(REMOTE_COMMANDS, words, io, () => player) ?? 0;
  } catch (error) {
    if (error instanceof TableMoved) throw error;
    if (error instanceof OutputClosed) return 0;
    if (error instanceof Failure) io.warn(describeFailure(error));
    else {
      // Its message could hold anything of the host's, such as a path.
      remote.crashed(error);
      io.warn("It crashed: connect again, and tell the operator, whose log has the details.");
    }
    return error instanceof UsageError ? 2 : 1;
  }
}

/** Runs a remote player's command line, and gives its exit code. */
export async function remoteCommandLine(remote: RemoteCall): Promise<number> {
  const io = new RemoteIo(remote);
  const code = await run(remote, io);
  await io.sent;
  const { cut } = remote.connection;
  if (cut?.reason) io.warn(cut.reason);
  return cut?.code ?? code;
}
