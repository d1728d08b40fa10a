// Starting, resuming and taking over matches that are saved as they go.
import type { Listing } from "../catalog/listing.ts";
import { Failure } from "../base/errors.ts";
import {
  createHeader,
  dailySeed,
  rematchHeader,
  type RunPlan,
  takeOverHeader,
} from "../engine/run/header.ts";
import type { Entry } from "../engine/run/log.ts";
import { complete, type Work } from "../base/work/work.ts";
import type { LoadedGame, Options } from "../engine/game/machine.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import { resolveOptions, STANDARD_WINDOW, type TypedOptions } from "../engine/game/options.ts";
import { replayRun } from "../engine/run/replay.ts";
import { Run } from "../engine/run/run.ts";
import type { Size } from "../sdk/grid.ts";
import { Match, type MatchOptions } from "../engine/match/match.ts";
import { boardWindow, requireAffordableBoard } from "./board_limit.ts";
import { BotRoster, missingBots } from "./bot_roster.ts";
import type { Seeds } from "./arcade.ts";
import { Recorder } from "./recorder.ts";
import { newSeed } from "../base/random_text.ts";
import { filesOf, type Player } from "./player.ts";

/** What a player asks for when starting a game. */
export interface GameRequest {
  typed?: TypedOptions;
  /** The player's defaults, which `typed` overrides. */
  preferred?: TypedOptions;
  seed?: string;
  daily?: boolean;
  bot?: string;
}

type Pace = Pick<MatchOptions, "stepped">;

export function resolveRequest(
  player: Player,
  manifest: Manifest,
  request: GameRequest,
  window: Size,
  bots = new BotRoster(player),
): Options {
  const around = {
    window: request.daily ? STANDARD_WINDOW : boardWindow(player.arcade, window),
    player: player.settings.name,
    readFile: filesOf(player).read,
    nameBot: (text: string) => bots.inSeat(text),
  };
  if (request.daily) return resolveOptions(manifest, {}, around);
  const options = resolveOptions(manifest, request.typed ?? {}, around, request.preferred);
  requireAffordableBoard(player.arcade, manifest, options);
  return options;
}

function seedsOf({ arcade }: Player): Seeds {
  return arcade.seeds ?? { next: newSeed, daily: dailySeed };
}

export function planRun(
  player: Player,
  manifest: Manifest,
  request: GameRequest,
  window: Size,
  bots = new BotRoster(player),
): RunPlan {
  const date = new Date().toISOString();
  const daily = request.daily ? date.slice(0, 10) : undefined;
  return {
    options: resolveRequest(player, manifest, request, window, bots),
    seed: daily ? seedsOf(player).daily(daily) : request.seed ?? seedsOf(player).next(),
    seedChosen: request.seed !== undefined,
    player: player.settings.name,
    date,
    daily,
    bot: request.bot === undefined ? undefined : bots.name(request.bot),
  };
}

function begin(player: Player, run: Run, { stepped }: Pace, earlier: Entry[] = []): Match {
  const log = new Recorder(player.runs);
  log.begin(run.header, earlier, run.game.manifest.undo);
  const match = new Match(run, { background: player.arcade.background, log, stepped });
  player.lobby?.share(match);
  return match;
}

/** Loads a game and does long work with it in the background. If that fails, the game is unloaded again. */
export async function loadAndWork<Result>(
  { arcade }: Player,
  loading: Promise<LoadedGame>,
  work: (game: LoadedGame) => Work<Result>,
): Promise<Result> {
  const game = await loading;
  try {
    return await arcade.background.run(work(game));
  } catch (error) {
    game.unload();
    throw error;
  }
}

export async function startMatch(
  player: Player,
  listing: Listing,
  request: GameRequest & Pace,
  window: Size,
): Promise<Match> {
  const bots = new BotRoster(player);
  const plan = planRun(player, listing.manifest, request, window, bots);
  const game = await bots.join(await listing.load());
  try {
    return begin(player, await complete(Run.start(game, createHeader(game, plan))), request);
  } catch (error) {
    game.unload();
    throw error;
  }
}

/** A new game on the same terms, with the same loaded game. */
export async function rematch(player: Player, { run: { game, header }, options }: Match): Promise<Match> {
  const next = rematchHeader(game.manifest, header, new Date().toISOString(), seedsOf(player).next());
  return begin(player, await complete(Run.start(game, next)), options);
}

/** A new run that goes on from some entries of another, with the player in a bot's `seat` if it is named. */
export async function takeOver(player: Player, from: Run, entries: Entry[], seat?: number): Promise<Match> {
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
  const { catalog, background } = player.arcade;
  const log = new Recorder(player.runs);
  const { recording, writer } = await player.runs.reopen(id, log.noteProblem);
  try {
    const roster = new BotRoster(player);
    const loading = catalog.loadFor(recording.header).then((game) => {
      return roster.rejoin(game, recording.header, bots, `ttycade resume ${id}`);
    });
    const run = await loadAndWork(player, loading, (game) => replayRun(game, recording));
    log.adopt(writer, recording, run.game.manifest.undo);
    const match = new Match(run, { background, log, stepped });
    // A kill can come between a game's last move and its result.
    if (run.over && !recording.entries.at(-1)?.result) match.act(run.logResult());
    player.lobby?.share(match);
    return match;
  } catch (error) {
    await writer.close();
    throw error;
  }
}
