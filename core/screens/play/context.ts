import type { Ghost } from "../../arcade/sharing/ghost.ts";
import type { Picture } from "../../engine/game/machine.ts";
import type { Controls } from "../../engine/match/controls.ts";
import type { RuntimeCommand } from "../../engine/match/keymap.ts";
import type { Match } from "../../engine/match/match.ts";
import type { Party } from "../../engine/match/party.ts";
import type { Screen } from "../../ui/screen.ts";
import type { Session } from "../session.ts";

/** What the parts of a play screen know of it: its input, footer, menus and results. */
export interface PlayContext extends Screen {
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
