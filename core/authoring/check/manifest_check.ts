import { Failure } from "../../base/errors.ts";
import { causeOf } from "../../base/files.ts";
import { quote } from "../../catalog/wording.ts";
import { seatsOptionName } from "../../engine/game/seats.ts";
import { botNames } from "../../engine/run/header.ts";
import { assetReader } from "../../sandbox/assets.ts";
import { detailOf, noting, type Subject } from "./check.ts";
import { playAtRandom, SHORT_PLAY, startRun } from "./random_play.ts";

function mismatches({ game }: Subject): string[] {
  const { manifest, features } = game;
  const listed = Object.keys(manifest.bots ?? {});
  const playable = botNames(game);
  const problems = [
    ...[...listed, ...manifest.demo ? [manifest.demo.bot] : []].filter((name) => !playable.includes(name))
      .map((name) => `plugin.json names the bot ${quote(name)}, which the game lacks: add it to bots`),
    ...features.bots.filter((name) => !listed.includes(name))
      .map((name) => `the game has the bot ${quote(name)}: describe it under "bots" in plugin.json`),
  ];
  if (features.analyze && !manifest.analyze) {
    problems.push(`the game has analyze: describe it under "analyze" in plugin.json`);
  }
  if (!features.analyze && manifest.analyze) {
    problems.push(`plugin.json has "analyze", but the game lacks that function: add it`);
  }
  return [...new Set(problems)];
}

function unreadableAssets({ plugin: { manifest, files } }: Subject): string[] {
  const reader = assetReader((name) => files.get(name)!);
  return (manifest.assets ?? []).flatMap((name) => {
    if (!files.has(name)) return `the asset ${quote(name)} is missing: add the file`;
    try {
      reader.bytes(name);
      return [];
    } catch (error) {
      return `the asset ${quote(name)} cannot be decompressed (${causeOf(error)}): gzip it again`;
    }
  });
}

/** Only a warning, since a game written for api 1 may use those names for something else. */
async function apiWarning({ game, seed }: Subject): Promise<string | undefined> {
  if (game.manifest.api >= 2) return undefined;
  // Results by seat may appear only once a game is over.
  const plan = seatsOptionName(game.manifest) ? SHORT_PLAY : { steps: 1, thinking: 0 };
  try {
    await playAtRandom(game, { ...plan, seed, machine: () => game.createMachine("api-1") });
  } catch (error) {
    // Any other fault is for the later checks to report.
    const [ignored] = /"api": 1 ignores [\w.]+( and [\w.]+)?/.exec(detailOf(error)) ?? [];
    if (ignored) return `Warning: ${ignored}. Set "api": 2 in plugin.json.`;
    if (game.sandbox.ended) throw error;
  }
}

export async function checkManifest(subject: Subject): Promise<string | undefined> {
  const problems = [...mismatches(subject), ...unreadableAssets(subject)];
  if (problems.length > 0) throw new Failure(problems.join("\n"));
  const { game, seed } = subject;
  (await noting("with the default options", () => startRun(game, seed))).machine.dispose();
  const demo = game.manifest.demo?.options;
  if (demo) {
    (await noting("with the demo's options", () => startRun(game, seed, { options: demo }))).machine
      .dispose();
  }
  return apiWarning(subject);
}
