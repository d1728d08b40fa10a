import { setTimeout as delay } from "node:timers/promises";
import { type CheckOptions, checkPlugin, type CheckResult } from "../../../authoring/check/mod.ts";
import { readPluginFolder } from "../../../catalog/packages/folder.ts";
import { describeFailure, Failure } from "../../../base/errors.ts";
import { wait, type Work } from "../../../base/work/work.ts";
import { isTestFile } from "../../../sandbox/protocol.ts";
import { formatCount } from "../../../sdk/words.ts";
import { truncate } from "../../../sdk/text.ts";
import type { Call } from "../../command.ts";
import { shellWord } from "../../output.ts";
import { seedFlag } from "../../parse.ts";

const PROGRESS_STEP = 100;

async function* results(folder: string, options: CheckOptions): AsyncGenerator<CheckResult> {
  const name = "the manifest and the files are sound";
  let plugin;
  try {
    plugin = await readPluginFolder(folder, { withTests: true });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return yield { name, passed: false, detail: describeFailure(error) };
  }
  if (!options.testsOnly) yield { name, passed: true };
  else if (![...plugin.files.keys()].some(isTestFile)) {
    throw new Failure(`${folder} has no tests: add a file whose name ends in _test.ts.`);
  }
  yield* checkPlugin(plugin, options);
}

/** Waits in short steps, between which progress can be shown. */
function* awaitInSteps<Value>(promise: Promise<Value>): Work<Value> {
  const settled = promise.then(() => true, () => true);
  while (!(yield* wait(Promise.race([settled, delay(PROGRESS_STEP, false, { ref: false })]))));
  return yield* wait(promise);
}

export async function pluginCheck(call: Call): Promise<number> {
  const folder = call.args[0]!;
  const all: CheckResult[] = [];
  const thorough = call.flags.thorough === true;
  let progress = "loading";
  const onProgress = (text: string): void => void (progress = text);
  const report = (): string => truncate(`...   ${progress}`, call.io.windowSize.width - 1);
  const stream = results(folder, {
    seed: seedFlag(call),
    thorough,
    testsOnly: call.flags.tests === true,
    onProgress,
  });
  for (;;) {
    const { done, value: result } = await call.io.withProgress(awaitInSteps(stream.next()), report);
    if (done) break;
    all.push(result);
    if (call.flags.json) continue;
    const { name, passed, detail, seed } = result;
    const again = seed === undefined ? [] : [
      `To repeat it: ttycade plugin check ${shellWord(folder)} --seed ${shellWord(seed)}${
        thorough ? " --thorough" : ""
      }`,
    ];
    call.io.print(
      `${passed ? "ok  " : "FAIL"}  ${name}`,
      ...[...detail?.split("\n") ?? [], ...again].map((line) => `      ${line}`),
    );
  }
  const failed = all.filter(({ passed }) => !passed).length;
  if (call.flags.json) {
    call.io.printJson(
      all.map(({ name, passed, detail = null, seed = null }) => ({ name, passed, detail, seed })),
    );
  } else {
    const warnings = all.filter(({ passed, detail }) => passed && detail?.startsWith("Warning:")).length;
    const warned = warnings > 0 ? `, ${formatCount(warnings, "warning")}` : "";
    call.io.print("", `${all.length - failed} passed, ${failed} failed${warned}`);
  }
  return failed > 0 ? 1 : 0;
}
