import type { Ghost } from "../../arcade/sharing/ghost.ts";
import type { Picture } from "../../engine/game/machine.ts";
import { scoreSpecOf } from "../../engine/game/score.ts";
import type { Controls } from "../../engine/match/controls.ts";
import { RUNTIME_COMMANDS, type RuntimeCommand } from "../../engine/match/keymap.ts";
import type { Match } from "../../engine/match/match.ts";
import type { Screen } from "../../ui/screen.ts";
import type { Session } from "../session.ts";
import type { Party } from "../../engine/match/party.ts";
import { type Choice, Dialog, type Row } from "../../ui/widgets/dialog.ts";
import { kindOf } from "./caption.ts";

/** The game that a menu lies over, or the footer under. */
export interface MenuOwner extends Screen {
  readonly session: Session;
  readonly match: Match;
  readonly party: Party;
  readonly controls: Controls;
  /** The commands of the runtime that do something here. */
  readonly commands: readonly RuntimeCommand[];
  /** Other terminals are in the match, so it does not pause. */
  readonly joined: boolean;
  readonly watchesBots: boolean;
  /** In a race. */
  readonly ghost?: Ghost;
  /** The last that was shown. */
  readonly picture?: Picture;
  /** The results of a game that is over have been opened, and do not open again by themselves. */
  resultsShown: boolean;
  command(command: RuntimeCommand): void;
  restart(): void;
  /** Makes a screen like this one for another match. */
  readonly screenFor: (match: Match, ghost?: Ghost) => Screen;
  /** Goes on with another match of the same game. */
  switchTo(next: Promise<Match>, countDown: boolean): void;
}

/** A command of the runtime as a row of a menu, under the same keys as in the game. */
export function commandChoice(owner: MenuOwner, command: RuntimeCommand, label?: string): Choice {
  return {
    label: label ?? RUNTIME_COMMANDS[command].label,
    keys: owner.controls.keymap.commandKeys(command),
    pick: () => owner.command(command),
  };
}

function mayEnd({ joined, party, match: { run } }: MenuOwner): boolean {
  // A run with no move is not stored, and so has no score to take.
  return !joined && party.members.length > 0 && run.moves > 0;
}

function confirmEndDialog({ session, match, picture }: MenuOwner): Dialog {
  const { game: { manifest }, header, seats, people } = match.run;
  const isLoss = scoreSpecOf(manifest, header.options).winsOnly || (seats.length > 1 && people.length === 1);
  const worth = isLoss ? "It counts as a loss" : "Its score counts as it stands";
  return new Dialog(session, {
    title: "End the game?",
    color: "warn",
    rows: [{ text: `${worth}, and you cannot go on with it.` }],
    choices: [
      { label: "Yes, end it", keys: ["y"], pick: () => match.act(match.end()) },
      { label: "No, go on", keys: ["n"] },
    ],
    width: 34,
    avoid: picture?.focus,
  });
}

/** Which game it is. A game may hide its board in a pause, and a resumed one opens there. */
function subjectRows({ session, match: { run } }: MenuOwner): Row[] {
  const text = [run.game.manifest.name, kindOf(run)?.toLowerCase()].filter(Boolean).join(", ");
  return session.size.height >= 20 ? [{ text, center: true, style: { fg: "muted" } }] : [];
}

function isBeingSaved({ match: { log } }: MenuOwner): boolean {
  return log?.storedId !== undefined && !log.retrying;
}

export function pauseDialog(owner: MenuOwner): Dialog {
  const quit = isBeingSaved(owner) ? "Save and quit" : "Quit";
  const choices = owner.commands.map((command): Choice => {
    if (command === "pause") return { ...commandChoice(owner, command, "Resume"), pick: undefined };
    if (command === "quit") {
      return commandChoice(owner, command, owner.joined ? "Leave" : quit);
    }
    return { ...commandChoice(owner, command), stays: command === "help" };
  });
  if (mayEnd(owner)) {
    const pick = (): void => owner.session.push(confirmEndDialog(owner));
    choices.splice(-1, 0, { label: "End and take the score", pick });
  }
  return new Dialog(owner.session, {
    title: owner.joined ? "Menu" : "Paused",
    rows: subjectRows(owner),
    choices,
    avoid: owner.picture?.focus,
  });
}

export function confirmRestartDialog(owner: MenuOwner): Dialog {
  const risk = owner.match.log?.retrying ? "This one is not saved yet." : "This one will be lost.";
  const fate = isBeingSaved(owner) ? "This one stays among your runs." : risk;
  const question = kindOf(owner.match.run) === "Daily"
    ? "Only this first try counts. Start a practice game?"
    : "Start a new game?";
  return new Dialog(owner.session, {
    title: "Restart?",
    color: "warn",
    rows: [{ text: `${question} ${fate}` }],
    choices: [{ label: "Yes, restart", keys: ["y"], pick: () => owner.restart() }, {
      label: "No, go on",
      keys: ["n"],
    }],
    width: 34,
    avoid: owner.picture?.focus,
  });
}

/** Lies over what a spectator may see, until the next person is alone with the screen. */
export function curtainDialog(owner: MenuOwner): Dialog {
  const { session, party, match } = owner;
  const { name } = match.run.seats[party.curtainFor!];
  return new Dialog(session, {
    title: `${name}'s turn`,
    rows: [{ text: "Everyone else, look away.", center: true }],
    choices: [{ label: `I am ${name}`, pick: () => party.raiseCurtain() }, commandChoice(owner, "quit")],
    width: 32,
    escape: { label: "Menu", pick: () => owner.command("pause") },
  });
}
