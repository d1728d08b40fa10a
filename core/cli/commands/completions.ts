import { Failure, UsageError } from "../../base/errors.ts";
import { advise } from "../../base/suggest.ts";
import type { Player } from "../../arcade/player.ts";
import type { ArgumentSpec, Call } from "../command.ts";
import { LAUNCHER, SHELLS } from "../command_table.ts";
import { print } from "../output.ts";
import { textFlag } from "../parse.ts";
import { FIRST_WORDS, flagsOf, PLUGIN_COMMANDS, positionalOption, type Route, route } from "../route.ts";

// Each script asks the program, so that newly installed games complete too. No answer falls back to files.
const SCRIPTS: Record<string, string> = {
  bash: `_ttycade() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done \\
    < <(ttycade completions bash --line="\${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _ttycade ttycade`,
  zsh: `#compdef ttycade
_ttycade() {
  local -a found
  found=(\${(f)"$(ttycade completions zsh --line="\${words[1,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _ttycade ]]; then _ttycade; else compdef _ttycade ttycade; fi`,
  fish: `function __ttycade_words
  set -l found (ttycade completions fish --line=(commandline -cp | string collect) 2>/dev/null)
  if set -q found[1]; printf '%s\\n' $found; else; __fish_complete_path (commandline -ct); end
end
complete -c ttycade -f -a '(__ttycade_words)'`,
};

async function offered(player: Player, offers: ArgumentSpec["offers"]): Promise<readonly string[]> {
  if (offers === "run") {
    return [
      "last",
      ...(await player.runs.list({ limit: 20 })).map((run) => run.id),
    ];
  }
  if (offers !== "game" && offers !== "plugin") return offers ?? [];
  return player.arcade.catalog.games.filter((game) => offers === "game" || !game.builtin).map((game) =>
    game.manifest.id
  );
}

function valuesOf(found: Route, flag: string): readonly string[] {
  if (flag === "bot" || flag === "against") return Object.keys(found.game?.manifest.bots ?? {});
  const option = found.options[flag];
  if (option?.type === "size") return ["standard", "fit"];
  return option?.type === "choice" ? option.choices : flagsOf(found)[flag]?.choices ?? [];
}

async function candidates(player: Player, before: string[], partial: string): Promise<readonly string[]> {
  if (before.join(" ") === "plugin") return PLUGIN_COMMANDS.map(({ name }) => name.split(" ")[1]);
  const found = await route(player, before);
  const flags = flagsOf(found);
  const wantsValue = (word = ""): boolean =>
    word === "-o" || (word.startsWith("--") && Boolean(flags[word.slice(2)]?.value));
  if (wantsValue(before.at(-1))) return valuesOf(found, before.at(-1)!.slice(2));
  if (partial.startsWith("-")) return [...Object.keys(flags), "help"].map((name) => `--${name}`);
  if (found.command === LAUNCHER) return [...await offered(player, "game"), ...FIRST_WORDS];

  const given =
    found.words.filter((word, at) => !word.startsWith("-") && !wantsValue(found.words[at - 1])).length;
  const { args = [] } = found.command;
  if (given < args.length) return offered(player, args[given].offers);
  return given === args.length ? valuesOf(found, positionalOption(found) ?? "") : [];
}

export async function completions(call: Call): Promise<void> {
  const shell = call.args[0]!.toLowerCase();
  if (!Object.hasOwn(SCRIPTS, shell)) {
    throw new UsageError(`There is no script for "${shell}": ${advise(shell, SHELLS)}`);
  }
  const line = textFlag(call, "line");
  if (line === undefined) return print(SCRIPTS[shell]);
  const before = line.trimStart().split(/\s+/).slice(1);
  const partial = before.pop() ?? "";
  const words = await candidates(call.player, before, partial).catch((error) => {
    if (error instanceof Failure) return [];
    throw error;
  });
  // A shell inserts these unquoted, and a plugin chooses some of them.
  print(...words.filter((word) => word.startsWith(partial) && /^[\w.-]+$/.test(word)));
}
