import { BotRoster } from "../../../arcade/bot_roster.ts";
import { resolveRequest } from "../../../arcade/requests.ts";
import { UsageError } from "../../../base/errors.ts";
import { namesIn, unwritable } from "../../../base/files.ts";
import { addMisses, missSentences } from "../../../engine/bots/misses.ts";
import {
  type BotStanding,
  groupsOf,
  type Pairing,
  tableSize,
  tally,
} from "../../../engine/bots/tournament.ts";
import { isUrl } from "../../../engine/game/bot_address.ts";
import type { Misses } from "../../../engine/game/machine.ts";
import { STANDARD_WINDOW } from "../../../engine/game/options.ts";
import { formatScore, scoreSpecOf } from "../../../engine/game/score.ts";
import { seatsOptionName } from "../../../engine/game/seats.ts";
import { findBot } from "../../../engine/run/header.ts";
import { formatNumber } from "../../../sdk/text.ts";
import type { Call } from "../../command.ts";
import { shellWord, table } from "../../output.ts";
import { countFlag, seedFlag, textFlag } from "../../parse.ts";
import { playAll } from "../../tournament/pool.ts";
import type { Plan } from "../../tournament/protocol.ts";
import type { ScoreSpec } from "../../../engine/game/manifest.ts";
import { formatCount } from "../../../sdk/words.ts";

const MAX_BOTS = 64;
const MAX_GAMES = 1_000_000;
const BAR_WIDTH = 24;

async function planFor(call: Call, roster: BotRoster): Promise<Plan> {
  const { manifest } = call.game!;
  const seats = seatsOptionName(manifest);
  if (seats && Object.hasOwn(call.typed, seats)) {
    throw new UsageError(`A tournament seats its bots itself: leave out --${seats}.`);
  }
  const named = call.args.slice(1).map((typed) => roster.name(typed!));
  if (named.length < 2 || named.length > MAX_BOTS) {
    throw new UsageError(`A tournament needs 2 to ${MAX_BOTS} bots: for one, use "ttycade simulate".`);
  }
  const game = await roster.join(await call.game!.load());
  game.unload();
  const bots = named.map((name) => findBot(game, name));
  const twice = bots.find((name, at) => bots.indexOf(name) < at);
  if (twice) throw new UsageError(`The bot ${twice} is named twice: keep one.`);
  return {
    game: manifest.id,
    folder: call.game!.folder,
    options: resolveRequest(
      call.player,
      manifest,
      { typed: call.typed, level: textFlag(call, "level") },
      STANDARD_WINDOW,
    ),
    bots,
    addresses: [...roster.addresses],
    games: countFlag(call, "games", 100, MAX_GAMES),
    maxTicks: countFlag(call, "max-ticks", 1_000_000, 100_000_000),
    seed: seedFlag(call) ?? "0",
    keep: textFlag(call, "keep"),
  };
}

function makeEmptyFolder(path: string): void {
  try {
    Deno.mkdirSync(path, { recursive: true });
  } catch (cause) {
    throw unwritable(path, cause);
  }
  if (namesIn(path).length > 0) throw new UsageError(`${path} is not empty: give --keep a new folder.`);
}

function progressBar(done: number, total: number): string {
  const bar = "#".repeat(Math.floor(BAR_WIDTH * done / total)).padEnd(BAR_WIDTH, "-");
  return `[${bar}] ${formatNumber(done)} of ${formatNumber(total)} games`;
}

/** `score` asks for a column of mean scores. */
function standingsTable(standings: BotStanding[], score?: ScoreSpec): string[] {
  const unfinished = standings.some((standing) => standing.unfinished > 0);
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const header = ["", "Bot", "Won", "Drawn", "Lost", ...unfinished ? ["Unfinished"] : [], "Win rate", "+/-"];
  const rows = standings.map((standing) => [
    String(
      1 + standings.findIndex(({ wins, losses }) => wins === standing.wins && losses === standing.losses),
    ),
    standing.bot,
    ...[standing.wins, standing.draws, standing.losses, ...unfinished ? [standing.unfinished] : []].map((
      count,
    ) => formatNumber(count)),
    percent(standing.winRate),
    percent(standing.margin),
    ...score ? [score.unit ? formatScore(score, standing.meanScore) : standing.meanScore.toFixed(1)] : [],
  ]);
  const meanLabel = score ? [`Mean ${score.label.toLowerCase()}`] : [];
  return table([[...header, ...meanLabel], ...rows], [0, 2, 3, 4, 5, 6, 7, 8]);
}

function pairingsTable(pairings: Pairing[]): string[] {
  return table(
    pairings.map(({ bots, wins }) => [bots[0], formatNumber(wins[0]), ":", formatNumber(wins[1]), bots[1]]),
    [0, 1],
  );
}

export async function tournament(call: Call): Promise<void> {
  const { io } = call;
  const { manifest, builtin } = call.game!;
  const roster = new BotRoster(call.player);
  const plan = await planFor(call, roster);
  const { games, seed, keep, folder } = plan;
  const jobs = countFlag(call, "jobs", navigator.hardwareConcurrency, 1024);
  const total = games * groupsOf(manifest, plan).length;
  if (total > MAX_GAMES) {
    throw new UsageError(
      `That makes ${formatNumber(total)} games, and the limit is ${formatNumber(MAX_GAMES)}: lower --games.`,
    );
  }
  if (keep !== undefined) makeEmptyFolder(keep);

  let done = 0;
  const sandboxed = !builtin || plan.addresses.some(([, address]) => !isUrl(address));
  const results = await io.withProgress(
    playAll(plan, { total, jobs, sandboxed }, () => done++),
    () => progressBar(done, total),
  );
  const { standings, pairings } = tally(manifest, plan, results);
  const misses = new Map<string, Misses>();
  for (const result of results) addMisses(misses, result.misses);
  if (call.flags.json) {
    return io.printJson({
      game: manifest.id,
      seed,
      games,
      standings: standings.map((standing) => ({
        ...standing,
        bot: roster.label(standing.bot),
        misses: misses.get(standing.bot)?.count ?? 0,
      })),
      pairings: pairings.map((pairing) => ({
        ...pairing,
        bots: pairing.bots.map((bot) => roster.label(bot)),
      })),
    });
  }

  const solo = tableSize(manifest, plan.options) === 1;
  const count = formatCount(games, "game");
  const indent = (line: string): string => `  ${line}`;
  io.print(
    `${manifest.name}: ${
      solo ? `the same ${count} for each bot, compared in pairs` : `${count} for each pairing`
    }, seed ${seed}`,
    "",
    ...standingsTable(standings, solo ? scoreSpecOf(manifest, plan.options) : undefined).map(indent),
    ...pairings.length > 1 ? ["", ...pairingsTable(pairings).map(indent)] : [],
    "",
    "The margins are for 95% confidence.",
    ...missSentences(misses),
    ...keep === undefined ? [] : [
      `The runs are in ${shellWord(keep)}. To watch one: ttycade replay FILE${
        folder ? ` ${shellWord(call.args[0]!)}` : ""
      }`,
    ],
  );
}
