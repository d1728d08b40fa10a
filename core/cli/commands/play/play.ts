import { notACount, STANDARD_WINDOW } from "../../../engine/game/options.ts";
import { seatsOptionName } from "../../../engine/game/seats.ts";
import { type Player, preferencesFor } from "../../../arcade/player.ts";
import { PlayScreen } from "../../../screens/play/play.ts";
import { type GameRequest, startMatch } from "../../../arcade/matches.ts";
import { isPersonal } from "../../../store/run_summary.ts";
import type { Ghost } from "../../../arcade/sharing/ghost.ts";
import type { Match } from "../../../engine/match/match.ts";
import type { Call } from "../../command.ts";
import { fullScreen } from "../../full_screen.ts";
import { seedFlag, textFlag } from "../../parse.ts";
import { storedGameOf } from "../../../engine/game/game_id.ts";

/** Someone who left a daily game and types its command again most likely wanted to go on with it. */
async function practiceWarning(player: Player, { run: { header } }: Match): Promise<string | undefined> {
  if (!header.marks?.includes("practice")) return undefined;
  const unfinished = await player.runs.list({
    game: storedGameOf(header),
    daily: header.daily,
    finished: false,
  });
  return unfinished.some((run) => isPersonal(run) && !run.marks.includes("practice"))
    ? "This is practice. Your first try is unfinished: go on with it from Today."
    : undefined;
}

/** A number is a name like any other, so `--players 2` seats one person. */
function seatCountWarning(
  { typed }: Call<Player>,
  { run: { game: { manifest } } }: Match,
): string | undefined {
  const name = seatsOptionName(manifest);
  if (name === undefined || !/^\d+$/.test(typed[name])) return undefined;
  return `You play alone. ${notACount(manifest.options![name])}`;
}

/** Shows a match that has been started. It starts first, so that a mistake is named even with no terminal. */
export async function playMatch(call: Call<Player>, match: Match, ghost?: Ghost): Promise<number | void> {
  const warning = call.player.settingsProblem ?? seatCountWarning(call, match);
  if (!call.flags.plain) {
    const start = { warning: warning ?? await practiceWarning(call.player, match), ghost };
    return fullScreen(call, (session) => new PlayScreen(session, match, start));
  }
  if (warning) call.io.warn(warning);
  return (await import("../../plain.ts")).playPlain(call, match);
}

export async function play(call: Call<Player>): Promise<number | void> {
  const { player, io, flags, typed } = call;
  const request: GameRequest = {
    typed,
    preferred: preferencesFor(player, call.game!.manifest),
    seed: seedFlag(call),
    daily: flags.daily === true,
    level: textFlag(call, "level"),
    bot: textFlag(call, "bot"),
  };
  if (flags.ghost !== undefined) {
    const { match, ghost } = await (await import("./ghost.ts")).raceGhost(call, request);
    return playMatch(call, match, ghost);
  }
  const stepped = flags.plain === true;
  return playMatch(
    call,
    await startMatch(player, call.game!, { ...request, stepped }, stepped ? STANDARD_WINDOW : io.windowSize),
  );
}
