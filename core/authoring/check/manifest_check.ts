import { Failure } from "../../base/errors.ts";
import { botNames } from "../../engine/run/header.ts";
import { assetReader } from "../../sandbox/assets.ts";
import { causeOf } from "../../base/files.ts";
import { quote } from "../../catalog/wording.ts";
import { noting, type Subject } from "./check.ts";
import { startRun } from "./monkey.ts";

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

export async function checkManifest(subject: Subject): Promise<void> {
  const problems = [...mismatches(subject), ...unreadableAssets(subject)];
  if (problems.length > 0) throw new Failure(problems.join("\n"));
  const { game, seed } = subject;
  (await noting("with the default options", () => startRun(game, {}, seed))).machine.dispose();
  const demo = game.manifest.demo?.options;
  if (demo) (await noting("with the demo's options", () => startRun(game, demo, seed))).machine.dispose();
}
