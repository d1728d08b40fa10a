import type { Controls } from "../../engine/match/controls.ts";
import { RUNTIME_COMMANDS, type RuntimeCommand } from "../../engine/match/keymap.ts";
import type { Match } from "../../engine/match/match.ts";
import type { Point } from "../../sdk/grid.ts";
import type { Session } from "../session.ts";
import { commandsOf } from "../key_help.ts";
import type { Sitting } from "../../arcade/matches.ts";
import { type Choice, Dialog } from "../../ui/widgets/dialog.ts";

/** The game that a menu lies over, or the footer under. */
export interface MenuOwner {
  readonly session: Session;
  readonly sitting: Sitting;
  readonly match: Match;
  readonly controls: Controls;
  /** Where on the screen the action is. */
  readonly focus?: Point;
  command(command: RuntimeCommand): void;
  restart(): void;
}

/** A command of the runtime as a row of a menu, under the same keys as in the game. */
export function commandChoice(owner: MenuOwner, command: RuntimeCommand, label?: string): Choice {
  return {
    label: label ?? RUNTIME_COMMANDS[command].label,
    keys: owner.controls.keymap.commandKeys(command),
    pick: () => owner.command(command),
  };
}

export function pauseDialog(owner: MenuOwner): Dialog {
  const { run, savedId } = owner.sitting;
  const choices = commandsOf(run.game.manifest).map((command): Choice => {
    if (command === "pause") return { ...commandChoice(owner, command, "Resume"), pick: undefined };
    if (command === "quit") return commandChoice(owner, command, savedId ? "Save and quit" : "Quit");
    return { ...commandChoice(owner, command), stays: command === "help" };
  });
  return new Dialog(owner.session, { title: "Paused", choices, avoid: owner.focus });
}

export function confirmRestartDialog(owner: MenuOwner): Dialog {
  const fate = owner.sitting.savedId ? "This one stays among your runs." : "This one will be lost.";
  return new Dialog(owner.session, {
    title: "Restart?",
    color: "warn",
    rows: [{ text: `Start a new game? ${fate}` }],
    choices: [{ label: "Yes, restart", keys: ["y"], pick: () => owner.restart() }, {
      label: "No, go on",
      keys: ["n"],
    }],
    width: 34,
    avoid: owner.focus,
  });
}
