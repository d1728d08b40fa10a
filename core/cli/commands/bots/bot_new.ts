import { dirname } from "node:path";
import { newBotSource } from "../../../authoring/new_bot.ts";
import { Failure, UsageError } from "../../../base/errors.ts";
import { attempt, unwritable } from "../../../base/files.ts";
import { complete } from "../../../base/work/work.ts";
import { isBotAddress, isUrl } from "../../../engine/game/bot_address.ts";
import { cleanText } from "../../../sdk/text.ts";
import type { Call } from "../../command.ts";
import { shellWord, table } from "../../output.ts";

export async function botNew({ player, io, args }: Call): Promise<void> {
  const [typed, path] = args as string[];
  const listing = player.arcade.catalog.find(typed);
  const { id, name } = listing.manifest;
  if (!/.\.ts$/.test(path) || isUrl(path)) {
    throw new UsageError("bot new needs a FILE whose name ends in .ts.");
  }
  if (attempt(() => Deno.lstatSync(path))) {
    throw new Failure(`${path} is already there: choose another name.`);
  }
  const flag = `--bot ${shellWord(cleanText(isBotAddress(path) ? path : `./${path}`))}`;
  const source = await complete(newBotSource(await listing.load(), `ttycade ${id} ${flag}`));
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, source, { createNew: true });
  } catch (cause) {
    throw unwritable(path, cause);
  }
  const steps = [[`ttycade ${id} ${flag}`, "# watch it"], [`ttycade simulate ${id} ${flag}`, "# measure it"]];
  io.print(`Wrote a bot for ${name} in ${path}. Next:`, ...table(steps).map((line) => `  ${line}`));
}
