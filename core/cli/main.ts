import { describeFailure, Failure, messageOf, UsageError } from "../base/errors.ts";
import { openLocalPlayer } from "./local_player.ts";
import { ACTIONS } from "./actions.ts";
import { OutputClosed, print, warn } from "./output.ts";
import { parse } from "./parse.ts";
import { asksForHelp, route } from "./route.ts";
import { unprefixed } from "./taken_words.ts";
import { VERSION } from "./version.ts";

const REPORT_IT = "please report this, with TTYCADE_DEBUG=1 set for the details.";

async function dispatch(words: string[]): Promise<number | void> {
  if (words.includes("--version") || /^(-v|-V|version)$/.test(words[0] ?? "")) {
    return print(`ttycade ${VERSION}`);
  }
  const player = await openLocalPlayer();
  if (words[0] === "help" || asksForHelp(words)) {
    const { helpFor } = await import("./help.ts");
    return print(...await helpFor(player, words[0] === "help" ? words.slice(1) : words));
  }
  const found = await route(player, words);
  const [call, action] = await Promise.all([parse(player, found), ACTIONS[unprefixed(found.command.name)]()]);
  return action(call);
}

/** Runs a command line, and gives its exit code. */
export async function main(words: string[]): Promise<number> {
  try {
    return await dispatch(words) ?? 0;
  } catch (error) {
    if (error instanceof OutputClosed) return 0;
    if (error instanceof Failure) warn(describeFailure(error));
    else warn(`It crashed (${messageOf(error)}): ${REPORT_IT}`);
    if (Deno.env.get("TTYCADE_DEBUG")) Deno.inspect(error).split("\n").forEach(warn);
    return error instanceof UsageError ? 2 : 1;
  }
}
