import { causeOf, fixFor, makeFolder } from "../../base/files.ts";
import { packageProblems } from "../../catalog/packages/upkeep.ts";
import { appearanceFor, glyphSet, TRUECOLOR } from "../../terminal/capabilities.ts";
import { screenObstacle, windowSize } from "../../terminal/local/tty.ts";
import type { Call } from "../command.ts";
import { table } from "../output.ts";
import { VERSION } from "../version.ts";

const GLYPH_ADVICE = {
  unicode: "Unicode; if these are not a box and two discs, use --ascii: ┏━┓ ● ○",
  unambiguous: "Unicode if a game measures these as one column each, and otherwise ASCII: ─ ●",
  console: "ASCII, with the lines and arrows that the Linux console has",
  ascii: "ASCII",
};

function writeProblem(folder: string): string[] {
  try {
    makeFolder(folder);
    const probe = Deno.makeTempFileSync({ dir: folder });
    try {
      Deno.writeTextFileSync(probe, "probe");
    } finally {
      Deno.removeSync(probe);
    }
    return [];
  } catch (error) {
    return [
      `Runs cannot be saved in ${folder}, as ${causeOf(error)}: ${fixFor(error)}, or set TTYCADE_HOME.`,
    ];
  }
}

export async function doctor({ player, flags, io }: Call): Promise<number> {
  const { arcade: { catalog }, settingsStore: { path: settingsPath }, settingsProblem } = player;
  const data = player.runs.folder.root;
  const { colors, ascii, theme } = appearanceFor(player.settings, Deno.env.get);
  const runs = await player.runs.count();
  const problems = [
    ...writeProblem(data),
    ...settingsProblem ? [settingsProblem] : [],
    ...catalog.problems,
    ...await packageProblems(`${data}/plugins`),
    ...await player.runs.problems(),
  ];
  const obstacle = screenObstacle();
  const { width: columns, height: rows } = windowSize();
  const term = Deno.env.get("TERM") ?? "";
  const plugins = catalog.games.filter((game) => !game.builtin).length;

  if (flags.json) {
    const terminal = { usable: !obstacle, term, columns, rows, colors, ascii, theme };
    const system = { version: VERSION, deno: Deno.version.deno, target: Deno.build.target };
    io.printJson({ ...system, terminal, data, settings: settingsPath, runs, plugins, problems });
  } else {
    io.print(
      ...table([
        ["Version", `ttycade ${VERSION} on Deno ${Deno.version.deno}, ${Deno.build.target}`],
        [
          "Terminal",
          obstacle ? `${obstacle}, so only --plain can be played` : `${columns}x${rows}, TERM=${term}`,
        ],
        ["Colours", `${colors === TRUECOLOR ? "truecolor" : colors || "none"}, theme ${theme}`],
        ["Glyphs", GLYPH_ADVICE[glyphSet(player.settings.ascii, Deno.env.get)]],
        ["Settings", settingsPath],
        ["Data", data],
        ["Runs", String(runs)],
        ["Games", `${catalog.games.length - plugins} built in, ${plugins} installed`],
      ]),
      "",
      ...problems.length > 0 ? problems.map((problem) => `Problem: ${problem}`) : ["No problems found."],
    );
  }
  return problems.length > 0 ? 1 : 0;
}
