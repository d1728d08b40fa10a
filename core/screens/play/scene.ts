import { RUNTIME_COMMANDS } from "../../engine/match/keymap.ts";
import type { Match } from "../../engine/match/match.ts";
import type { SceneKey } from "../../terminal/scene.ts";
import type { PlayContext } from "./context.ts";

/** The command that goes on with a match. One that has nothing stored yet is started afresh. */
export function wayBackTo({ run, log }: Match): string[] {
  if (run.over) return [];
  return log?.storedId === undefined ? ["play", run.game.manifest.id] : ["resume", log.storedId];
}

/** One key for each of the game's actions, and for the commands that are wanted in the middle of play. */
export function sceneKeys({ controls: { keymap }, match, party, commands }: PlayContext): SceneKey[] {
  if (party.members.length === 0) return [];
  const person = keymap.people > 1 ? 0 : undefined;
  const actions = Object.entries(match.run.game.manifest.actions)
    .map(([name, { label }]) => ({ name, label, key: keymap.actionKeys(name, person)[0] }));
  const helpers = commands.filter((name) => name === "hint" || name === "undo").map((name) => ({
    name,
    label: RUNTIME_COMMANDS[name].label,
    key: keymap.commandKeys(name)[0],
    isCommand: true,
  }));
  return [...actions, ...helpers].filter(({ key }) => key !== undefined);
}
