/** The conformance kit behind `ttycade plugin check`. A plugin's code runs only in the sandbox. @module */
import type { LoadedGame } from "../../engine/game/machine.ts";
import { loadRemoteGame } from "../../sandbox/host/remote_game.ts";
import type { PluginPackage } from "../../sandbox/plugin_package.ts";
import { runAuthorTests } from "./author_tests.ts";
import { type Check, type CheckResult, detailOf, type Subject } from "./check.ts";
import {
  checkFixedGames,
  checkRepeats,
  checkSavedData,
  checkScoreModes,
  checkThumbnail,
} from "./feature_checks.ts";
import { checkManifest } from "./manifest_check.ts";
import { checkOutside } from "./outside_check.ts";
import { checkAnswers, checkMoves, checkPurity, checkRandomInput } from "./play_checks.ts";
import { withPowerProbes } from "./powers.ts";
import { checkDeterminism, checkJsonCopy, checkPortableMaths, checkRefusals } from "./replay_checks.ts";
import { checkSizes } from "./size_checks.ts";
import { checkSpeed } from "./speed_check.ts";
import { checkWholeGame } from "./whole_game.ts";

export type { CheckResult };

export interface CheckOptions {
  /** Without one it takes a new one, so that each run tries new games. */
  seed?: string;
  /** Plays ten times as long. */
  thorough?: boolean;
  /** Runs the author's tests alone. */
  testsOnly?: boolean;
  /** Hears what is being done now. */
  onProgress?(text: string): void;
}

interface CheckSpec {
  name: string;
  check: Check;
  /** After its failure, those below it could only repeat the same news, slowly. */
  vital?: boolean;
  /** It is only for games that have this. */
  needs?(game: LoadedGame): unknown;
}

const CHECKS: readonly CheckSpec[] = [
  { name: "the manifest matches the code", check: checkManifest, vital: true },
  { name: "the daily game and each level start", check: checkFixedGames, vital: true },
  { name: "frames are quick", check: checkSpeed, vital: true },
  { name: "random input does no harm", check: checkRandomInput, vital: true },
  { name: "each bot and hint comes to an answer", check: checkAnswers, vital: true },
  { name: "a game plays to its end", check: checkWholeGame, vital: true },
  { name: "moves are accepted", check: checkMoves },
  {
    name: "the outside protocol survives any reply",
    check: checkOutside,
    needs: (game) => game.features.outside,
  },
  { name: "each score mode plays", check: checkScoreModes, needs: ({ manifest }) => manifest.score.modes },
  {
    name: "saved data comes back, and junk does no harm",
    check: checkSavedData,
    needs: ({ manifest }) => manifest.savedData,
  },
  {
    name: "keys can repeat",
    check: checkRepeats,
    needs: ({ manifest }) => Object.values(manifest.actions).some(({ repeat }) => repeat),
  },
  { name: "only the rules change the state", check: checkPurity },
  { name: "bad moves are refused and leave no trace", check: checkRefusals },
  { name: "the same moves give the same game", check: checkDeterminism },
  { name: "the rules use only portable maths", check: checkPortableMaths },
  { name: "play goes on the same from a JSON copy", check: checkJsonCopy },
  {
    name: "the thumbnail draws at every size",
    check: checkThumbnail,
    needs: (game) => game.features.thumbnail,
  },
  { name: "it draws at every size", check: checkSizes },
];

async function resultOf(
  { name, check, vital }: CheckSpec,
  subject: Subject,
): Promise<[CheckResult, last: boolean]> {
  try {
    const detail = await check(subject);
    return [detail ? { name, passed: true, detail } : { name, passed: true }, false];
  } catch (error) {
    const last = vital || subject.game.sandbox.ended;
    const detail = detailOf(error) + (last ? "\nThe remaining checks wait until this is fixed." : "");
    return [{ name, passed: false, detail, seed: subject.seed }, last];
  }
}

async function* runChecks(subject: Subject, { onProgress }: CheckOptions): AsyncGenerator<CheckResult> {
  const checks = CHECKS.filter(({ needs }) => !needs || needs(subject.game));
  const startTests = (): Promise<CheckResult[]> => Array.fromAsync(runAuthorTests(subject.plugin));
  let tests;
  for (const [index, spec] of checks.entries()) {
    onProgress?.(`${index + 1} of ${checks.length}: ${spec.name}`);
    // The later checks keep only one thread busy, so the tests run beside them.
    if (!spec.vital) tests ??= startTests();
    const [result, last] = await resultOf(spec, subject);
    yield result;
    if (last) break;
  }
  onProgress?.("the plugin's own tests");
  yield* await (tests ?? startTests());
}

/** Gives each result as it is known. A game's thread may be beyond stopping afterwards, so end with `Deno.exit`. */
export async function* checkPlugin(
  written: PluginPackage,
  options: CheckOptions = {},
): AsyncIterable<CheckResult> {
  const { seed = crypto.randomUUID().slice(0, 8), thorough, testsOnly, onProgress } = options;
  if (testsOnly) return yield* runAuthorTests(written, onProgress);
  const plugin = await withPowerProbes(written);
  const name = "the game loads";
  let game;
  try {
    game = await loadRemoteGame(plugin);
  } catch (error) {
    return yield { name, passed: false, detail: detailOf(error) };
  }
  try {
    yield { name, passed: true };
    yield* runChecks({ plugin, game, seed, thorough }, options);
  } finally {
    game.unload();
  }
}
