import { causeOf } from "../../base/files.ts";
import { listRuns } from "../../store/files/run_index.ts";
import { appearanceFor, TRUECOLOR } from "../../terminal/capabilities.ts";
import { screenObstacle, windowSize } from "../../terminal/local/tty.ts";
import type { Call } from "../command.ts";
import { print, printJson, table } from "../output.ts";
import { VERSION } from "../version.ts";

function writeProblem(folder: string): string[] {
  try {
    Deno.mkdirSync(folder, { recursive: true });
    const probe = Deno.makeTempFileSync({ dir: folder });
    try {
      Deno.writeTextFileSync(probe, "probe");
    } finally {
      Deno.removeSync(probe);
    }
    return [];
  } catch (error) {
    return [`Runs cannot be saved in ${folder}, as ${causeOf(error)}: mend that, or set TTYCADE_HOME.`];
  }
}

export async function doctor({ player, flags }: Call): Promise<number> {
  const { arcade: { catalog }, data, settingsPath, settingsProblem } = player;
  const { colors, ascii, theme } = appearanceFor(player.settings, Deno.env.get);
  const { runs, problems: runProblems } = await listRuns(data);
  const problems = [
    ...writeProblem(data),
    ...settingsProblem ? [settingsProblem] : [],
    ...catalog.problems,
    ...runProblems,
  ];
  const obstacle = screenObstacle();
  const { width: columns, height: rows } = windowSize();
  const term = Deno.env.get("TERM") ?? "";
  const plugins = catalog.games.filter((game) => !game.builtin).length;

  if (flags.json) {
    const terminal = { usable: !obstacle, term, columns, rows, colors, ascii, theme };
    const system = { version: VERSION, deno: Deno.version.deno, target: Deno.build.target };
    printJson({ ...system, terminal, data, settings: settingsPath, runs: runs.length, plugins, problems });
  } else {
    print(
      ...table([
        ["Version", `ttycade ${VERSION} on Deno ${Deno.version.deno}, ${Deno.build.target}`],
        [
          "Terminal",
          obstacle ? `${obstacle}, so only --plain can be played` : `${columns}x${rows}, TERM=${term}`,
        ],
        ["Colours", `${colors === TRUECOLOR ? "truecolor" : colors || "none"}, theme ${theme}`],
        ["Glyphs", ascii ? "ASCII" : "Unicode; if these are not a box and two discs, use --ascii: ┏━┓ ● ○"],
        ["Settings", settingsPath],
        ["Data", data],
        ["Runs", String(runs.length)],
        ["Games", `${catalog.games.length - plugins} built in, ${plugins} installed`],
      ]),
      "",
      ...problems.length > 0 ? problems.map((problem) => `Problem: ${problem}`) : ["No problems found."],
    );
  }
  return problems.length > 0 ? 1 : 0;
}
