// The commands that change or show which plugins are installed.
import { builtinIds } from "../../catalog/builtins.ts";
import {
  addPlugin,
  type Installation,
  listPlugins,
  removePlugin,
  updatePlugin,
} from "../../catalog/packages/install.ts";
import { describeFailure, Failure } from "../../base/errors.ts";
import { pluginsFolder } from "../../store/paths.ts";
import type { Call } from "../command.ts";
import { print, printJson, table, warn } from "../output.ts";

function announce({ change, plugin: { id, name, version }, previous }: Installation): void {
  if (change === "added") print(`Installed ${name} ${version}. To play it: ttycade ${id}`);
  else if (change === "updated") {
    print(`Updated ${name} to ${previous?.version === version ? "a new copy of " : ""}${version}.`);
  } else print(`${name} ${version} is up to date.`);
}

export async function pluginAdd({ args: [source] }: Call): Promise<void> {
  announce(await addPlugin(pluginsFolder(), source!, builtinIds()));
}

export function pluginList({ flags }: Call): void {
  const { plugins, problems } = listPlugins(pluginsFolder());
  problems.forEach(warn);
  if (flags.json) printJson(plugins);
  else if (plugins.length === 0) print('No plugins are installed. Add one with "ttycade plugin add".');
  else print(...table(plugins.map(({ id, name, version, source }) => [id, name, version, source])));
}

export async function pluginUpdate({ args: [typed] }: Call): Promise<number | void> {
  const folder = pluginsFolder();
  if (typed !== undefined) return announce(await updatePlugin(folder, typed));
  const { plugins, problems } = listPlugins(folder);
  if (plugins.length + problems.length === 0) print("No plugins are installed.");
  // One source that has gone away does not hold up the others.
  for (const { id } of plugins) {
    await updatePlugin(folder, id).then(announce, (error) => {
      if (!(error instanceof Failure)) throw error;
      problems.push(`${id}: ${describeFailure(error)}`);
    });
  }
  problems.forEach(warn);
  return problems.length > 0 ? 1 : 0;
}

export function pluginRemove({ args: [typed] }: Call): void {
  print(`Removed ${removePlugin(pluginsFolder(), typed!)}. Its runs and scores stay.`);
}
