// A match against someone's earlier result: a challenge from a code, or a race with a ghost.
import { Failure, UsageError } from "../../base/errors.ts";
import { dayOf } from "../../base/time/days.ts";
import { type Listing, storedGameOfListing } from "../../catalog/listing.ts";
import { STANDARD_WINDOW } from "../../engine/game/options.ts";
import { seatsOf } from "../../engine/game/seats.ts";
import type { Match, MatchOptions } from "../../engine/match/match.ts";
import type { RunHeader } from "../../engine/run/log.ts";
import type { Source } from "../../engine/run/replay.ts";
import { Mismatch } from "../../engine/run/run.ts";
import { isPersonal, type RunSummary, summarize } from "../../store/run_summary.ts";
import { startMatch } from "../matches.ts";
import type { Player } from "../player.ts";
import { compareResults } from "../progress/bests.ts";
import { seedsOf } from "../requests.ts";
import { decodeChallenge, requireRevision } from "./code.ts";
import { Ghost } from "./ghost.ts";
import type { SecretSeed } from "./seed_bits.ts";
import { gameToRepeat, hostMark, isSecretDaily, readToRepeat } from "./share.ts";
import { targetOf } from "./target.ts";
import { ownSeat, requestFor, termsOf, YOU } from "./terms.ts";

/** A match, and the ghost that is raced in it. */
export interface Contest {
  match: Match;
  ghost?: Ghost;
}

/** A run to race, with its id if it is a stored one. */
export type GhostRun = Source & { id?: string };

/** The runs among which to find a best: those of one leaderboard, and of one day or seed if that is given. */
export type Course = Pick<RunHeader, "revision" | "level" | "daily"> & { table?: string; seed?: string };

// Only a run's file tells its seed.
const MOST_RUNS_READ = 200;

/** A code may be made up, so it never gets the seed of a day to come. */
function revealSeed(player: Player, { day, host }: SecretSeed): string {
  if (!player.arcade.seeds || host !== hostMark(player)) {
    throw new Failure(
      `The code is for a host's daily game of ${day}, whose seed only that host knows: play it there.`,
    );
  }
  if (day > dayOf(Date.now())) {
    throw new Failure(`The code is for the daily game of ${day}, which is still to come.`);
  }
  return seedsOf(player).daily(day);
}

export async function startChallenge(
  player: Player,
  pasted: string,
  { stepped }: Pick<MatchOptions, "stepped"> = {},
): Promise<Match> {
  const { game, terms, seed: shared, target } = await decodeChallenge(player.arcade.catalog, pasted);
  const seed = typeof shared === "string" ? shared : revealSeed(player, shared);
  const request = requestFor(player, game.manifest, terms, seed);
  // As anything but the daily game, the run would be open to read, and today's seed with it.
  if (typeof shared !== "string" && isSecretDaily(player, { daily: shared.day }) && !request.daily) {
    throw new Failure(
      `The code does not fit today's daily game: play "ttycade ${game.manifest.id} --daily".`,
    );
  }
  const rival = { seat: ownSeat(seatsOf(game.manifest, terms.options), YOU), target };
  return startMatch(player, game, { ...request, rival, stepped }, STANDARD_WINDOW);
}

/** The player's best run on a course. Without a `table`, it is the one that they played last. */
export async function bestRunOn(
  player: Player,
  game: Listing,
  course: Course,
): Promise<GhostRun | undefined> {
  const id = storedGameOfListing(game);
  // A host lists only so many of the latest runs.
  const all = [...await player.runs.list({ game: id, finished: true }), ...await player.runs.bests(id)];
  const fits = (run: RunSummary): boolean =>
    isPersonal(run) && run.revision === course.revision && run.level === course.level &&
    (course.daily === undefined || run.daily === course.daily) && !isSecretDaily(player, run);
  const table = course.table ?? all.find(fits)?.ranking.table;
  const ranked = all.filter((run) => fits(run) && run.ranking.table === table).sort(compareResults);
  for (const run of ranked.slice(0, MOST_RUNS_READ)) {
    const recording = await readToRepeat(player, run.id);
    if ((course.seed ?? recording.header.seed) === recording.header.seed) return recording;
  }
  return undefined;
}

function notInRealTime({ manifest }: Listing): UsageError {
  return new UsageError(
    `That game of ${manifest.name} is not in real time, so it has no ghost: "ttycade share" makes a challenge of it.`,
  );
}

export async function requireRealTime(listing: Listing): Promise<void> {
  const game = await listing.load();
  game.unload();
  if (!game.features.ticks) throw notInRealTime(listing);
}

async function recordGhost(player: Player, listing: Listing, source: Source, seat: number): Promise<Ghost> {
  const game = await listing.load();
  try {
    const ghost = game.features.ticks && await player.arcade.background.run(Ghost.record(game, source, seat));
    if (ghost && ghost.inRealTime) return ghost;
    throw notInRealTime(listing);
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    throw new Failure(`That run does not replay with this ${game.manifest.name}. ${error.message}`);
  } finally {
    game.unload();
  }
}

/** Starts the game of a recording again, with its ghost. `bot` races in the player's place. */
export async function startRace(
  player: Player,
  game: Listing,
  source: GhostRun,
  bot?: string,
): Promise<Contest> {
  const { header } = source;
  requireRevision(game, header.revision);
  const { terms, seat } = termsOf(game.manifest, header, player.settings.name);
  const request = requestFor(player, game.manifest, terms, header.seed);
  const ghost = await recordGhost(player, game, source, seat);
  const { result, seats } = summarize("", source);
  const rival = { seat, target: result && targetOf(result, seats, seat), run: source.id };
  return { match: await startMatch(player, game, { ...request, rival, bot }, STANDARD_WINDOW), ghost };
}

/** The ghost of a race that is resumed. Where its run is gone, the score to beat is all that is left. */
export async function recallGhost(player: Player, header: RunHeader): Promise<Ghost | undefined> {
  const { run, seat = 0 } = header.rival ?? {};
  if (run === undefined) return undefined;
  try {
    const source = await readToRepeat(player, run);
    if (source.header.seed !== header.seed) return undefined;
    return await recordGhost(player, gameToRepeat(player, header), source, seat);
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}
