import type { Controls } from "../engine/controls.ts";
import { RUNTIME_COMMANDS, type RuntimeCommand } from "../engine/keymap.ts";
import type { Session } from "../engine/session.ts";
import type { Point } from "../sdk/grid.ts";
import type { App } from "./app.ts";
import { commandsOf } from "./key_help.ts";
import type { Sitting } from "./sitting.ts";
import { type Choice, Dialog } from "./widgets/dialog.ts";

/** The game that a menu lies over, or the footer under. */
export interface MenuOwner {
  readonly app: App;
  readonly sitting: Sitting;
  readonly session: Session;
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
  return new Dialog(owner.app, { title: "Paused", choices, avoid: owner.focus });
}

export function confirmRestartDialog(owner: MenuOwner): Dialog {
  const fate = owner.sitting.savedId ? "This one stays among your runs." : "This one will be lost.";
  return new Dialog(owner.app, {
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
