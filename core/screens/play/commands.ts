import type { RuntimeCommand } from "../../engine/match/keymap.ts";
import { helpDialog } from "../help.ts";
import type { PlayContext } from "./context.ts";
import { confirmRestartDialog, pauseDialog } from "./menus.ts";

/** Does what a command of the runtime means in the middle of a game. */
export function runCommand(play: PlayContext, command: RuntimeCommand): void {
  const { session, match, match: { run }, party, controls } = play;
  switch (command) {
    case "pause":
      if (!party.shown.over) return session.push(pauseDialog(play));
      play.resultsShown = false;
      return controls.skip();
    case "help": {
      const people = party.members.map(({ seat }) => run.seats[seat!].name);
      return session.push(helpDialog(session, run.game.manifest, controls.keymap, people));
    }
    case "hint":
      return party.act(() => party.shown.askHint());
    case "undo":
    case "redo":
      // The results wait until the match has taken the move back, or has found that it cannot.
      play.resultsShown = true;
      match.act(party.shown.travel(command));
      return match.act(() => session.act(() => play.resultsShown = false));
    case "restart":
      return run.over || run.moves === 0 ? play.restart() : session.push(confirmRestartDialog(play));
    case "quit":
      return session.close(play);
  }
}
