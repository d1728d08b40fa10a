// What ttycade does when a host starts it to run one plugin.
import { messageOf } from "../../base/errors.ts";
import { relayToWorker } from "../../sandbox/process/child.ts";

export async function runSandboxProcess(): Promise<number> {
  // An executable has its permissions built in, so they cannot be left off its command line.
  if (Deno.build.standalone) {
    for (const name of ["read", "write", "net", "env", "run", "ffi", "sys"] as const) {
      Deno.permissions.revokeSync({ name });
    }
  }
  // Ctrl-C and service managers signal the host's children too, but the host needs them while it shuts down.
  Deno.addSignalListener("SIGINT", () => {});
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => {});
  try {
    await relayToWorker(Deno.stdin.readable, Deno.stdout);
    return 0;
  } catch (error) {
    console.error(messageOf(error));
    return 1;
  }
}
