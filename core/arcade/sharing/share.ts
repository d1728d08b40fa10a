// Making a run into a challenge, without giving away a seed that must stay secret.
import { Failure } from "../../base/errors.ts";
import { dayOf } from "../../base/time/days.ts";
import type { Listing } from "../../catalog/listing.ts";
import type { Recording, RunHeader } from "../../engine/run/log.ts";
import { isPersonal, type RunSummary, summarize } from "../../store/run_summary.ts";
import type { Player } from "../player.ts";
import { streakOf } from "../progress/daily.ts";
import { seedsOf } from "../requests.ts";
import { type Challenge, encodeChallenge, fingerprint, requireRevision } from "./code.ts";
import { targetOf } from "./target.ts";
import { ownSeat, standardOptions, termsOf } from "./terms.ts";
import { storedGameOf } from "../../engine/game/game_id.ts";

/** What may be told of a run. */
export interface Share extends Challenge {
  code: string;
  run: RunSummary;
  /** For the player's own attempt at today's daily game. */
  streak?: number;
}

/** Tells hosts apart. It comes from the seed of a day that there never is. */
export function hostMark(player: Player): number {
  return fingerprint(seedsOf(player).daily("none"));
}

/** Whether the seed of a run is one that a host has yet to give out. */
export function isSecretDaily({ arcade }: Player, { daily }: Pick<RunHeader, "daily">): boolean {
  return arcade.seeds !== undefined && daily !== undefined && daily >= dayOf(Date.now());
}

/** Reads a stored run in order to play its seed again. */
export async function readToRepeat(
  { runs, arcade }: Player,
  id: string,
): Promise<Recording & { id: string }> {
  const recording = await runs.read(id);
  if (arcade.seeds && !recording.entries.at(-1)?.result) {
    throw new Failure(`Run ${id} is unfinished, and its seed stays secret until it ends: finish or end it.`);
  }
  return { ...recording, id };
}

/** The game that is here to play a run again. */
export function gameToRepeat(
  { arcade }: Player,
  run: Pick<RunHeader, "game" | "package" | "revision">,
): Listing {
  const game = arcade.catalog.get(storedGameOf(run));
  if (!game) throw new Failure(`The run is of the game "${run.game}", which is not installed here.`);
  requireRevision(game, run.revision);
  return game;
}

function secretChallenge(player: Player, run: RunSummary): Challenge {
  const game = gameToRepeat(player, run);
  return {
    game,
    terms: { options: standardOptions(game.manifest), revision: game.manifest.revision },
    seed: { day: run.daily!, host: hostMark(player) },
    target: run.result && targetOf(run.result, run.seats, ownSeat(run.seats, player.settings.name)),
  };
}

function openChallenge(player: Player, header: RunHeader, { result, seats }: RunSummary): Challenge {
  const game = gameToRepeat(player, header);
  const { terms, seat } = termsOf(game.manifest, header, player.settings.name);
  return { game, terms, seed: header.seed, target: result && targetOf(result, seats, seat) };
}

async function shareOf(
  player: Player,
  run: RunSummary,
  challenge: Challenge,
  isOwn: boolean,
): Promise<Share> {
  const date = dayOf(Date.now());
  const counts = isOwn && run.daily === date && run.result && isPersonal(run);
  const streak = counts ? streakOf(await player.runs.dailyDays(), date) : undefined;
  return { ...challenge, code: await encodeChallenge(challenge), run, streak };
}

/** Shares a stored run, by its id, or one that was read from a file. */
export async function shareRun(player: Player, source: string | Recording): Promise<Share> {
  const [own] = typeof source === "string" ? await player.runs.list({ id: source }) : [];
  if (own && isSecretDaily(player, own)) {
    return await shareOf(player, own, secretChallenge(player, own), true);
  }
  const recording = typeof source === "string" ? await readToRepeat(player, source) : source;
  const run = summarize("", recording);
  return await shareOf(player, run, openChallenge(player, recording.header, run), own !== undefined);
}
