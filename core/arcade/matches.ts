// Starting, resuming and taking over matches that are saved as they go.
import { type Listing, storedGameOfListing } from "../catalog/listing.ts";
import { Failure } from "../base/errors.ts";
import { createHeader, rematchHeader, takeOverHeader } from "../engine/run/header.ts";
import type { Entry, RunHeader } from "../engine/run/log.ts";
import { complete, type Work } from "../base/work/work.ts";
import { storedGameOf } from "../engine/game/game_id.ts";
import { levelById } from "../engine/game/levels.ts";
import type { LoadedGame } from "../engine/game/machine.ts";
import { replayRun } from "../engine/run/replay.ts";
import { Run } from "../engine/run/run.ts";
import type { Size } from "../sdk/grid.ts";
import { Match, type MatchOptions } from "../engine/match/match.ts";
import type { RunSummary } from "../store/run_summary.ts";
import { BotRoster, missingBots } from "./bot_roster.ts";
import { Recorder } from "./recorder.ts";
import type { Player } from "./player.ts";
import { scoreToBeat } from "./progress/bests.ts";
import { withHistory } from "./progress/history.ts";
import { requireOpen } from "./progress/levels.ts";
import { type GameRequest, planRun, seedsOf } from "./requests.ts";

export type { GameRequest };

type Pace = Pick<MatchOptions, "stepped">;

interface Opening extends Pace {
  /** The player's bests in the game, if they have been read already. */
  bests?: RunSummary[];
}

async function openMatch(
  player: Player,
  run: Run,
  log: Recorder,
  { stepped, bests }: Opening,
): Promise<Match> {
  // A game is worth playing even where its best cannot be looked up.
  const best = run.people.length === 1
    ? scoreToBeat(bests ?? await player.runs.bests(storedGameOf(run.header)).catch(() => []), run)
    : undefined;
  const match = new Match(run, { background: player.arcade.background, log, stepped });
  match.best = best;
  player.lobby?.share(match);
  return match;
}

function begin(player: Player, run: Run, opening: Opening, earlier: Entry[] = []): Promise<Match> {
  const log = new Recorder(player.runs);
  log.begin(run.header, earlier, run.game.manifest.undo);
  return openMatch(player, run, log, opening);
}

async function beginAnew(
  player: Player,
  game: LoadedGame,
  header: RunHeader,
  opening: Opening,
): Promise<Match> {
  const run = await complete(Run.start(game, await withHistory(player, game.manifest, header)));
  return begin(player, run, opening);
}

async function unloadOnFailure<Result>(game: LoadedGame, use: () => Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (error) {
    game.unload();
    throw error;
  }
}

/** Loads a game and does long work with it in the background. If that fails, the game is unloaded again. */
export async function loadAndWork<Result>(
  { arcade }: Player,
  loading: Promise<LoadedGame>,
  work: (game: LoadedGame) => Work<Result>,
): Promise<Result> {
  const game = await loading;
  return unloadOnFailure(game, () => arcade.background.run(work(game)));
}

export async function startMatch(
  player: Player,
  listing: Listing,
  request: GameRequest & Pace,
  window: Size,
): Promise<Match> {
  const bots = new BotRoster(player);
  const plan = planRun(player, listing.manifest, request, window, bots);
  const level = levelById(listing.manifest, plan.level);
  const opening: Opening = { stepped: request.stepped };
  if (level?.locked && !request.exact && request.bot === undefined) {
    opening.bests = await player.runs.bests(storedGameOfListing(listing));
    requireOpen(listing.manifest, level, opening.bests);
  }
  const game = await bots.join(await listing.load());
  return unloadOnFailure(game, () => beginAnew(player, game, createHeader(game, plan), opening));
}

/** A new game on the same terms, with the same loaded game. */
export function rematch(player: Player, { run: { game, header }, options }: Match): Promise<Match> {
  const next = rematchHeader(game.manifest, header, new Date().toISOString(), seedsOf(player).next());
  return beginAnew(player, game, next, options);
}

/** A new run that goes on from some entries of another, with the player in a bot's `seat` if it is named. */
export async function takeOver(player: Player, from: Run, entries: Entry[], seat?: number): Promise<Match> {
  if (from.game.uninstalled) throw new Failure('To take over, install the game with "ttycade plugin add".');
  const header = takeOverHeader(from, player.settings.name, new Date().toISOString(), seat);
  const [missing] = missingBots(from.game, header);
  if (missing) throw new Failure(`A run does not hold the bot ${missing}, so the game cannot go on with it.`);
  const run = await player.arcade.background.run(replayRun(from.game, { header, entries }));
  if (!run.over) return begin(player, run, {}, entries);
  run.machine.dispose();
  throw new Failure("The game is over here: go back a little, and take over there.");
}

/** Takes over from a bot in a match, which is paused for that. */
export async function takeOverMatch(player: Player, match: Match, seat: number): Promise<Match> {
  match.setPaused(true);
  await match.stored();
  const id = match.log?.savedId;
  if (id === undefined && match.run.moves > 0) {
    throw new Failure("This game is not being saved, so it cannot be taken over.");
  }
  const entries = id === undefined ? [{ t: match.run.now }] : (await player.runs.read(id)).entries;
  return takeOver(player, match.run, entries, seat);
}

/** `bots` are the files and URLs of the run's outside bots: nothing in a run is ever loaded or called. */
export async function resumeMatch(
  player: Player,
  id: string,
  { stepped, bots = [] }: Pace & { bots?: string[] } = {},
): Promise<Match> {
  const { catalog } = player.arcade;
  const log = new Recorder(player.runs);
  const { recording, writer } = await player.runs.reopen(id, log.noteProblem);
  try {
    const roster = new BotRoster(player);
    const loading = catalog.loadFor(recording.header).then((game) => {
      return roster.rejoin(game, recording.header, bots, `ttycade resume ${id}`);
    });
    const run = await loadAndWork(player, loading, (game) => replayRun(game, recording));
    log.adopt(writer, recording, run.game.manifest.undo);
    const match = await openMatch(player, run, log, { stepped });
    // A kill can come between a game's last move and its result.
    if (run.over && !recording.entries.at(-1)?.result) match.act(run.logResult());
    return match;
  } catch (error) {
    await writer.close();
    throw error;
  }
}

/** Ends an unfinished run where it stands, so that its score counts. Gives the run. */
export async function endRun(player: Player, id: string): Promise<Run> {
  const log = new Recorder(player.runs);
  const { recording, writer } = await player.runs.reopen(id, log.noteProblem);
  try {
    if (recording.entries.at(-1)?.result) throw new Failure(`Run ${id} has ended already.`);
    const loading = player.arcade.catalog.loadFor(recording.header);
    const run = await loadAndWork(player, loading, function* (game) {
      const run = yield* replayRun(game, recording);
      run.log = (entry) => writer.append(entry);
      yield* run.over ? run.logResult() : run.end();
      return run;
    });
    run.game.unload();
    await writer.flush();
    if (!writer.saved) throw new Failure(log.takeProblem() ?? `Run ${id} could not be saved.`);
    return run;
  } finally {
    await writer.close();
  }
}
