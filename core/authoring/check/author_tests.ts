import { ANSWERS } from "../../sandbox/host/answers.ts";
import { loadRemoteGame } from "../../sandbox/host/remote_game.ts";
import { TEST_TIME } from "../../sandbox/limits.ts";
import type { PluginPackage } from "../../sandbox/plugin_package.ts";
import { isTestFile } from "../../sandbox/protocol.ts";
import { type CheckResult, detailOf } from "./check.ts";

/** Runs one file's tests in a sandbox of its own. What a failed test logged is shown with it. */
async function* runFile(
  plugin: PluginPackage,
  file: string,
  onProgress?: (text: string) => void,
): AsyncGenerator<CheckResult> {
  const logs: string[] = [];
  const failure = (name: string, error: unknown): CheckResult => {
    const detail = [detailOf(error), ...logs.map((line) => `console: ${line}`)].join("\n");
    return { name, passed: false, detail };
  };
  let game;
  try {
    game = await loadRemoteGame(plugin, { onLog: (line) => logs.push(line) });
    const { sandbox } = game;
    const names = await sandbox.call(["listTests", file], { label: "loading", schema: ANSWERS.testNames });
    if (names.length === 0) {
      yield { name: file, passed: false, detail: "it has no test: call test(name, body)" };
    }
    for (const [index, title] of names.entries()) {
      const name = `${file}: ${title}`;
      onProgress?.(`test ${index + 1} of ${names.length} in ${file}`);
      logs.length = 0;
      try {
        const expected = {
          label: "the test",
          schema: ANSWERS.nothing,
          milliseconds: TEST_TIME,
          multiline: true,
        };
        await sandbox.call(["runTest", index], expected);
        yield { name, passed: true };
      } catch (error) {
        yield failure(name, error);
        if (sandbox.ended) return;
      }
    }
  } catch (error) {
    yield failure(file, error);
  } finally {
    game?.unload();
  }
}

export async function* runAuthorTests(
  plugin: PluginPackage,
  onProgress?: (text: string) => void,
): AsyncGenerator<CheckResult> {
  for (const file of [...plugin.files.keys()].filter(isTestFile).sort()) {
    yield* runFile(plugin, file, onProgress);
  }
}
