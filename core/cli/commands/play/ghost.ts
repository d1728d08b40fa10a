// `--ghost`: finds the run to race, and holds the rest of the command line to it.
import type { Player } from "../../../arcade/player.ts";
import { type GameRequest, planRun } from "../../../arcade/requests.ts";
import {
  bestRunOn,
  type Contest,
  type GhostRun,
  requireRealTime,
  startRace,
} from "../../../arcade/sharing/contest.ts";
import { isSecretDaily, readToRepeat } from "../../../arcade/sharing/share.ts";
import { Failure, UsageError } from "../../../base/errors.ts";
import { isPossible, valueText } from "../../../engine/game/stored_options.ts";
import { rankingOf, type RunPlan } from "../../../engine/run/header.ts";
import type { Call } from "../../command.ts";
import { textFlag } from "../../parse.ts";
import { runNamed } from "../../run_lookup.ts";
import { storedGameOf } from "../../../engine/game/game_id.ts";
import { storedGameOfListing } from "../../../catalog/listing.ts";

async function bestRun({ player, game, typed }: Call<Player>, plan: RunPlan): Promise<GhostRun> {
  const { manifest } = game!;
  if (isSecretDaily(player, plan)) {
    throw new Failure("Runs of today's daily game stay secret until midnight UTC: leave out --ghost.");
  }
  const { level, daily, seed, seedChosen } = plan;
  const course = { revision: manifest.revision, level, daily, seed: seedChosen ? seed : undefined };
  const hasOptions = Object.keys(typed).length > 0;
  // A board that follows the window would otherwise lose its ghost with each change of size.
  const best =
    await bestRunOn(player, game!, { ...course, table: rankingOf(manifest, plan.options).table }) ??
      (hasOptions ? undefined : await bestRunOn(player, game!, course));
  if (best) return best;
  await requireRealTime(game!);
  const which = hasOptions || level || daily || seedChosen ? " like this one" : "";
  throw new Failure(
    `You have no finished run of ${manifest.name}${which} to race: play it once without --ghost.`,
  );
}

async function namedRun(call: Call<Player>, word: string, plan: RunPlan): Promise<GhostRun> {
  const { player, game, typed } = call;
  const named = await runNamed(call, word);
  const source = typeof named === "string" ? await readToRepeat(player, named) : named;
  const { header } = source;
  if (storedGameOf(header) !== storedGameOfListing(game!)) {
    throw new UsageError(
      `That run is of ${player.arcade.catalog.idOf(header)}, not of ${game!.manifest.id}.`,
    );
  }
  const differs = (name: string): boolean => {
    const spec = game!.manifest.options![name];
    const [asked, had] = [plan, header].map(({ options: { [name]: value } }) =>
      value !== undefined && isPossible(spec, value) && valueText(spec, value)
    );
    return asked !== had;
  };
  const clash = Object.keys(typed).find(differs) ??
    (["daily", "level", ...plan.seedChosen ? ["seed"] as const : []] as const)
      .find((name) => plan[name] !== undefined && plan[name] !== header[name]);
  if (clash) throw new UsageError(`--ghost plays the same game as that run did: leave out --${clash}.`);
  return source;
}

export async function raceGhost(call: Call<Player>, request: GameRequest): Promise<Contest> {
  if (call.flags.plain) throw new UsageError("Line mode has no clock to race: leave out --plain or --ghost.");
  const word = textFlag(call, "ghost")!;
  const plan = planRun(call.player, call.game!.manifest, request, call.io.windowSize);
  const source = word.toLowerCase() === "best" ? await bestRun(call, plan) : await namedRun(call, word, plan);
  return startRace(call.player, call.game!, source, request.bot);
}
