import { UsageError } from "../../base/errors.ts";
import { botNames, findBot } from "../../engine/run/header.ts";
import { STANDARD_WINDOW } from "../../engine/game/options.ts";
import { simulate } from "../../engine/bots/simulate.ts";
import { listOf } from "../../base/suggest.ts";
import { resolveRequest } from "../../arcade/matches.ts";
import { formatNumber } from "../../sdk/text.ts";
import type { Call } from "../command.ts";
import { table } from "../output.ts";
import { seedFlag, textFlag } from "../parse.ts";

function countFlag(call: Call, name: string, standard: number, most: number): number {
  const text = textFlag(call, name) ?? String(standard);
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new UsageError(`--${name} cannot be "${text}": use a whole number from 1 to ${most}.`);
}

export async function simulateGames(call: Call): Promise<void> {
  const { manifest } = call.game!;
  const games = countFlag(call, "games", 100, 10_000_000);
  const maxTicks = countFlag(call, "max-ticks", 1_000_000, 100_000_000);
  // The player's own defaults are left out, so that a command gives the same output on every machine.
  const options = resolveRequest(call.player, manifest, { typed: call.typed }, STANDARD_WINDOW);
  const game = await call.game!.load();
  const typedBot = textFlag(call, "bot");
  if (botNames(game).length === 0) {
    throw new UsageError(`${manifest.name} has no bots, so it cannot be simulated.`);
  }
  if (typedBot === undefined) {
    throw new UsageError(`simulate needs --bot NAME: use ${listOf(botNames(game))}.`);
  }

  const bot = findBot(game, typedBot);
  const against = textFlag(call, "against")?.toLowerCase();
  const seed = seedFlag(call) ?? "0";
  let done = 0;
  const report = await call.io.withProgress(
    simulate(game, { options, bot, against, games, maxTicks, seed }, (count) => done = count),
    () => `Game ${done} of ${games}`,
  );
  if (call.flags.json) {
    return call.io.printJson({ game: manifest.id, bot, against: against ?? null, seed, ...report });
  }

  const mean = (value: number): string => formatNumber(Math.round(value * 100) / 100);
  const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
  call.io.print(
    `${manifest.name}: ${bot}${against ? ` against ${against}` : ""}, seed ${seed}`,
    ...table([
      ["Games", formatNumber(games)],
      ["Wins", formatNumber(report.wins)],
      ["Win rate", `${percent(report.winRate)} +/- ${percent(report.margin)} (95% confidence)`],
      ...report.unfinished > 0 ? [["Unfinished", formatNumber(report.unfinished)]] : [],
      [`Mean ${manifest.score.label.toLowerCase()}`, mean(report.meanScore)],
      ...report.meanTicks > 0 ? [["Mean ticks", mean(report.meanTicks)]] : [],
      ["Mean moves", mean(report.meanMoves)],
    ]).map((line) => `  ${line}`),
  );
}
