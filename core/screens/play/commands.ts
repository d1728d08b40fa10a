import type { RuntimeCommand } from "../../engine/match/keymap.ts";
import { helpDialog } from "../help.ts";
import { confirmRestartDialog, type MenuOwner, pauseDialog } from "./menus.ts";

/** Does what a command of the runtime means in the middle of a game. */
export function obey(owner: MenuOwner, command: RuntimeCommand): void {
  const { session, match, match: { run }, party, controls } = owner;
  switch (command) {
    case "pause":
      if (!party.shown.over) return session.push(pauseDialog(owner));
      owner.resultsShown = false;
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
      owner.resultsShown = true;
      match.act(party.shown.travel(command));
      return match.act(() => session.act(() => owner.resultsShown = false));
    case "restart":
      return run.over || run.moves === 0 ? owner.restart() : session.push(confirmRestartDialog(owner));
    case "quit":
      return session.close(owner);
  }
}
