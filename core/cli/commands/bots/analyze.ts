import { Failure, UsageError } from "../../../base/errors.ts";
import { ask, type Options } from "../../../engine/game/machine.ts";
import { defaultText, parseOption, STANDARD_WINDOW } from "../../../engine/game/options.ts";
import { listOf } from "../../../base/suggest.ts";
import { readOptionFile } from "../../files/option_file.ts";
import { readTextFile } from "../../files/text_file.ts";
import type { Call } from "../../command.ts";

export async function analyze(
  { player, game: listing, args: [, path], typed, flags, io }: Call,
): Promise<void> {
  const { manifest } = listing!;
  if (!manifest.analyze) {
    const others = player.arcade.catalog.games.filter((game) => game.manifest.analyze).map((game) =>
      game.manifest.id
    );
    throw new UsageError(`${manifest.name} has nothing to analyze: use ${listOf(others)}.`);
  }
  const around = { window: STANDARD_WINDOW, player: player.settings.name, readFile: readOptionFile };
  const options: Options = {};
  for (const name of manifest.analyze.options ?? []) {
    const value = parseOption(manifest, name, typed[name] ?? defaultText(manifest.options![name]), around);
    if (value !== undefined) options[name] = value;
  }
  const text = readTextFile(path!, (manifest.analyze.megabytes ?? 1) << 20);
  const machine = (await listing!.load()).createMachine();
  const began = performance.now();
  const answer = await io.withProgress(
    ask(machine, { kind: "analyze", text, options }),
    () => `Analyzing: ${Math.floor((performance.now() - began) / 1000)} s`,
  );
  if ("refused" in answer) throw new Failure(`${path === "-" ? "Standard input" : path}: ${answer.refused}`);
  if (flags.json) io.printJson(answer.map(({ data }) => data));
  else io.print(answer.map(({ text }) => text).join("\n"));
}
