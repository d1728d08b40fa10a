import { createPlugin, type Template } from "../../../authoring/scaffold.ts";
import type { Call } from "../../command.ts";
import { shellWord, table } from "../../output.ts";
import { textFlag } from "../../parse.ts";
import { FIRST_WORDS } from "../../route.ts";

export async function pluginNew(call: Call): Promise<void> {
  const folder = call.args[0]!;
  const template = (textFlag(call, "template") ?? "realtime") as Template;
  const { name } = await createPlugin(folder, template, FIRST_WORDS);
  const steps = [["dev", "play it, and edit mod.ts as you do"], ["check", "test it"], [
    "add",
    "put it in your launcher",
  ]];
  call.io.print(
    `Wrote ${name} in ${folder}. Next:`,
    ...table(
      steps.map(([command, purpose]) => [`ttycade plugin ${command} ${shellWord(folder)}`, `# ${purpose}`]),
    )
      .map((line) => `  ${line}`),
  );
}
