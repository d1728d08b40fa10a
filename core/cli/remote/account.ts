import { type Player, saveSetting } from "../../arcade/player.ts";
import type { Call } from "../command.ts";
import { commandSpelling } from "../taken_words.ts";

export async function name({ player, io, args, flags }: Call<Player>): Promise<void> {
  // ssh drops the quotes around a name that has a space.
  const wished = args.length > 0 ? args.join(" ") : undefined;
  if (wished !== undefined) await saveSetting(player, ["name"], wished);
  const { name } = player.settings;
  if (flags.json) io.printJson({ name, guest: player.account!.guest });
  else io.print(wished === undefined ? name : `You are now ${name}.`);
}

export async function link({ player, io, args: [typed], flags }: Call<Player>): Promise<void> {
  if (typed !== undefined) {
    const name = await player.account!.link(typed);
    return flags.json ? io.printJson({ name }) : io.print(`Linked. You are now ${name}.`);
  }
  const { code, minutes } = await player.account!.newLinkCode();
  if (flags.json) {
    return io.printJson({ code, expires: new Date(Date.now() + minutes * 60_000).toISOString() });
  }
  io.print(
    `Your link code is ${code}. It works once, within ${minutes} minutes.`,
    `With the other key: ttycade ${commandSpelling(player.arcade.catalog, "link")} ${code}`,
    'In a browser, type it under "Use a link code" in the settings.',
  );
}
