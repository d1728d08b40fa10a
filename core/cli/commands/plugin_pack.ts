import { packPlugin } from "../../catalog/packages/archive.ts";
import { readPluginFolder } from "../../catalog/packages/folder.ts";
import type { Call } from "../command.ts";
import { print, shellWord } from "../output.ts";
import { writeOutput } from "../files/output_file.ts";
import { textFlag } from "../parse.ts";

export async function pluginPack(call: Call): Promise<void> {
  const plugin = await readPluginFolder(call.args[0]!);
  const { id, name, version } = plugin.manifest;
  // No version in the name: the file is the source that players update from.
  const output = textFlag(call, "output") ?? `${id}.tgz`;
  writeOutput(output, await packPlugin(plugin));
  print(`Packed ${name} ${version}. To install it: ttycade plugin add ${shellWord(output)}`);
}
