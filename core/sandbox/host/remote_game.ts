import type { LoadedGame } from "../../engine/game/machine.ts";
import type { PluginPackage } from "../plugin_package.ts";
import { ANSWERS } from "./answers.ts";
import type { Audit } from "../protocol.ts";
import { RemoteMachine } from "./remote_machine.ts";
import { Sandbox, type SandboxOptions } from "./sandbox.ts";

export interface RemoteGame extends LoadedGame {
  readonly sandbox: Sandbox;
  createMachine(audit?: Audit): RemoteMachine;
}

/** Opens a sandbox and runs a plugin's entry module in it. */
export async function loadRemoteGame(plugin: PluginPackage, options?: SandboxOptions): Promise<RemoteGame> {
  const { manifest } = plugin;
  const sandbox = await Sandbox.open(plugin, options);
  let machines = 0;
  function createMachine(audit?: Audit): RemoteMachine {
    sandbox.tell(["create", ++machines, audit ?? null]);
    return new RemoteMachine(sandbox, machines);
  }
  try {
    const features = await sandbox.call(["load", manifest], { label: "loading", schema: ANSWERS.features });
    return {
      manifest,
      features,
      package: plugin.hash,
      sandbox,
      createMachine,
      unload: () => sandbox.close(),
    };
  } catch (error) {
    sandbox.close();
    throw error;
  }
}
