import { scoreSpecOf } from "../../engine/game/score.ts";
import { RUNTIME_COMMANDS, type RuntimeCommand } from "../../engine/match/keymap.ts";
import { confirmDialog } from "../../ui/widgets/confirm.ts";
import { type Choice, Dialog, type Row } from "../../ui/widgets/dialog.ts";
import { isPractice } from "../today/wording.ts";
import { kindText } from "./caption.ts";
import type { PlayContext } from "./context.ts";

/** A command of the runtime as a row of a menu, under the same keys as in the game. */
export function commandChoice(play: PlayContext, command: RuntimeCommand, label?: string): Choice {
  return {
    label: label ?? RUNTIME_COMMANDS[command].label,
    keys: play.controls.keymap.commandKeys(command),
    pick: () => play.command(command),
  };
}

function mayEnd({ joined, party, match: { run } }: PlayContext): boolean {
  // A run with no move is not stored, and so has no score to take.
  return !joined && party.members.length > 0 && run.moves > 0;
}

function confirmEndDialog({ session, match, picture }: PlayContext): Dialog {
  const { game: { manifest }, header, seats, people } = match.run;
  const isLoss = scoreSpecOf(manifest, header.options).winsOnly || (seats.length > 1 && people.length === 1);
  const worth = isLoss ? "It counts as a loss" : "Its score counts as it stands";
  return confirmDialog(session, {
    title: "End the game?",
    text: `${worth}, and you cannot go on with it.`,
    yes: "Yes, end it",
    no: "No, go on",
    avoid: picture?.focus,
  }, () => match.act(match.end()));
}

/** Which game it is. A game may hide its board in a pause, and a resumed one opens there. */
function subjectRows({ session, match: { run } }: PlayContext): Row[] {
  const text = [run.game.manifest.name, kindText(run)?.toLowerCase()].filter(Boolean).join(", ");
  return session.size.height >= 20 ? [{ text, center: true, style: { fg: "muted" } }] : [];
}

function isBeingSaved({ match: { log } }: PlayContext): boolean {
  return log?.storedId !== undefined && !log.retrying;
}

export function pauseDialog(play: PlayContext): Dialog {
  const quit = isBeingSaved(play) ? "Save and quit" : "Quit";
  const choices = play.commands.map((command): Choice => {
    if (command === "pause") return { ...commandChoice(play, command, "Resume"), pick: undefined };
    if (command === "quit") {
      return commandChoice(play, command, play.joined ? "Leave" : quit);
    }
    return { ...commandChoice(play, command), stays: command === "help" };
  });
  if (mayEnd(play)) {
    const pick = (): void => play.session.push(confirmEndDialog(play));
    choices.splice(-1, 0, { label: "End and take the score", pick });
  }
  return new Dialog(play.session, {
    title: play.joined ? "Menu" : "Paused",
    rows: subjectRows(play),
    choices,
    avoid: play.picture?.focus,
  });
}

export function confirmRestartDialog(play: PlayContext): Dialog {
  const risk = play.match.log?.retrying ? "This one is not saved yet." : "This one will be lost.";
  const fate = isBeingSaved(play) ? "This one stays among your runs." : risk;
  const { header } = play.match.run;
  const question = header.daily && !isPractice(header)
    ? "Only this first try counts. Start a practice game?"
    : "Start a new game?";
  return confirmDialog(play.session, {
    title: "Restart?",
    text: `${question} ${fate}`,
    yes: "Yes, restart",
    no: "No, go on",
    avoid: play.picture?.focus,
  }, () => play.restart());
}

/** Lies over what a spectator may see, until the next person is alone with the screen. */
export function curtainDialog(play: PlayContext): Dialog {
  const { session, party, match } = play;
  const { name } = match.run.seats[party.curtainFor!];
  return new Dialog(session, {
    title: `${name}'s turn`,
    rows: [{ text: "Everyone else, look away.", center: true }],
    choices: [{ label: `I am ${name}`, pick: () => party.raiseCurtain() }, commandChoice(play, "quit")],
    width: 32,
    escape: { label: "Menu", pick: () => play.command("pause") },
  });
}
