import { UsageError } from "../../../base/errors.ts";
import { botNames, findBot } from "../../../engine/run/header.ts";
import { STANDARD_WINDOW } from "../../../engine/game/options.ts";
import { simulate } from "../../../engine/bots/simulate.ts";
import { listOf } from "../../../base/suggest.ts";
import { resolveRequest } from "../../../arcade/requests.ts";
import { optionsForSeats } from "../../../arcade/lobby.ts";
import { BotRoster } from "../../../arcade/bot_roster.ts";
import { missSentences } from "../../../engine/bots/misses.ts";
import { formatScore, scoreSpecOf } from "../../../engine/game/score.ts";
import { seatsOptionName } from "../../../engine/game/seats.ts";
import { formatNumber } from "../../../sdk/text.ts";
import type { Call } from "../../command.ts";
import { table } from "../../output.ts";
import { countFlag, seedFlag, textFlag } from "../../parse.ts";

export async function simulateGames(call: Call): Promise<void> {
  const { manifest } = call.game!;
  const games = countFlag(call, "games", 100, 10_000_000);
  const maxTicks = countFlag(call, "max-ticks", 1_000_000, 100_000_000);
  // The player's own defaults are left out, so that a command gives the same output on every machine.
  const roster = new BotRoster(call.player);
  const wantsSeats = call.flags.against !== undefined && seatsOptionName(manifest) !== undefined;
  const request = {
    typed: call.typed,
    level: textFlag(call, "level"),
    preferred: wantsSeats ? optionsForSeats(manifest) : {},
  };
  const options = resolveRequest(call.player, manifest, request, STANDARD_WINDOW, roster);
  const [typedBot, typedOpponent] = ["bot", "against"].map((flag) => textFlag(call, flag)).map((typed) =>
    typed && roster.name(typed)
  );
  const game = await roster.join(await call.game!.load(), (line) => call.io.warn(line));
  if (botNames(game).length === 0 && !game.outsideBots) {
    throw new UsageError(`${manifest.name} has no bots, so it cannot be simulated.`);
  }
  if (typedBot === undefined) {
    throw new UsageError(`simulate needs --bot NAME: use ${listOf(botNames(game))}.`);
  }

  const bot = findBot(game, typedBot);
  const against = roster.addresses.has(typedOpponent!) ? typedOpponent : typedOpponent?.toLowerCase();
  const defaultSeats = !Object.hasOwn(call.typed, seatsOptionName(manifest) ?? "");
  const seed = seedFlag(call) ?? "0";
  let done = 0;
  const { misses, ...report } = await call.io.withProgress(
    simulate(game, { options, bot, against, defaultSeats, games, maxTicks, seed }, (count) => done = count),
    () => `Game ${done} of ${games}`,
  );
  if (call.flags.json) {
    const named = { bot: roster.label(bot), against: against ? roster.label(against) : null };
    const own = misses.get(bot)?.count ?? 0;
    const all = [...misses.values()].reduce((sum, { count }) => sum + count, 0);
    const missed = { misses: own, opponentMisses: all - own };
    return call.io.printJson({ game: manifest.id, ...named, seed, ...report, ...missed });
  }

  const mean = (value: number): string => formatNumber(Math.round(value * 100) / 100);
  const score = scoreSpecOf(manifest, options);
  const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
  call.io.print(
    `${manifest.name}: ${bot}${against ? ` against ${against}` : ""}, seed ${seed}`,
    ...table([
      ["Games", formatNumber(games)],
      ["Wins", formatNumber(report.wins)],
      ["Win rate", `${percent(report.winRate)} +/- ${percent(report.margin)} (95% confidence)`],
      ...report.unfinished > 0 ? [["Unfinished", formatNumber(report.unfinished)]] : [],
      [
        `Mean ${score.label.toLowerCase()}`,
        score.unit ? formatScore(score, report.meanScore) : mean(report.meanScore),
      ],
      ...report.meanTicks > 0 ? [["Mean ticks", mean(report.meanTicks)]] : [],
      ["Mean moves", mean(report.meanMoves)],
    ]).map((line) => `  ${line}`),
    ...missSentences(misses),
  );
}
