/** The conformance kit behind `ttycade plugin check`. A plugin's code runs only in the sandbox. @module */
import type { PluginPackage } from "../../sandbox/plugin_package.ts";
import { loadRemoteGame } from "../../sandbox/host/remote_game.ts";
import { runAuthorTests } from "./author_tests.ts";
import { type Check, type CheckResult, detailOf, type Subject } from "./check.ts";
import { checkManifest } from "./manifest_check.ts";
import { checkOutside } from "./outside_check.ts";
import {
  checkAnswers,
  checkPortableMaths,
  checkPurity,
  checkRandomInput,
  checkRefusals,
  checkSizes,
} from "./play_checks.ts";
import { checkDeterminism, checkJsonCopy } from "./replay_checks.ts";
import { checkSpeed } from "./speed_check.ts";

export type { CheckResult };

/** After a failure of a `vital` check, those below it could only repeat the same news, slowly. */
const CHECKS: readonly { name: string; check: Check; vital?: boolean; needs?: "outside" }[] = [
  { name: "the manifest matches the code", check: checkManifest, vital: true },
  { name: "frames are quick", check: checkSpeed, vital: true },
  { name: "random input does no harm", check: checkRandomInput, vital: true },
  { name: "each bot and hint comes to an answer", check: checkAnswers, vital: true },
  { name: "the outside protocol survives any reply", check: checkOutside, needs: "outside" },
  { name: "only the rules change the state", check: checkPurity },
  { name: "bad moves are refused and leave no trace", check: checkRefusals },
  { name: "the same moves give the same game", check: checkDeterminism },
  { name: "the rules use only portable maths", check: checkPortableMaths },
  { name: "play goes on the same from a JSON copy", check: checkJsonCopy },
  { name: "it draws at every size", check: checkSizes },
];

async function* checkContract(subject: Subject): AsyncGenerator<CheckResult> {
  for (const { name, check, vital, needs } of CHECKS) {
    if (needs && !subject.game.features[needs]) continue;
    try {
      const detail = await check(subject);
      yield detail ? { name, passed: true, detail } : { name, passed: true };
    } catch (error) {
      const last = vital || subject.game.sandbox.ended;
      const detail = detailOf(error) + (last ? "\nThe remaining checks wait until this is fixed." : "");
      yield { name, passed: false, detail, seed: subject.seed };
      if (last) return;
    }
  }
}

/**
 * Gives each result as it is known. Without a seed it takes a new one, so that each run tries new games.
 * A game's thread may be beyond stopping afterwards, so end the process with `Deno.exit`.
 */
export async function* checkPlugin(
  plugin: PluginPackage,
  { seed = crypto.randomUUID().slice(0, 8) }: { seed?: string } = {},
): AsyncIterable<CheckResult> {
  const name = "the game loads";
  let game;
  try {
    game = await loadRemoteGame(plugin);
  } catch (error) {
    yield { name, passed: false, detail: detailOf(error) };
    return;
  }
  try {
    yield { name, passed: true };
    yield* checkContract({ plugin, game, seed });
  } finally {
    game.unload();
  }
  yield* runAuthorTests(plugin);
}
