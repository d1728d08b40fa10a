import type { Place } from "../../arcade/lobby.ts";
import type { Match } from "../../engine/match/match.ts";
import type { Screen } from "../../ui/screen.ts";
import { Dialog } from "../../ui/widgets/dialog.ts";
import type { Session } from "../session.ts";
import { TablePlayScreen } from "./table_play.ts";
import { WaitingRoom } from "./waiting_room.ts";

/** The screen for a place at a table. It gives way to others as the table starts, and starts again. */
export function attend(session: Session, place: Place): Screen {
  let shown: { screen: Screen; match?: Match } | undefined;

  function open(): Screen {
    const { match } = place.table;
    const onClose = (): void => {
      if (shown?.screen !== screen) return;
      shown = place.onChange = undefined;
      place.leave();
    };
    const screen: Screen = match
      ? new TablePlayScreen(session, match, { place, follow, onClose })
      : new WaitingRoom(session, { place, follow, onClose }, shown?.match?.run);
    shown = { screen, match };
    return screen;
  }

  function follow(): void {
    if (!shown) return;
    const { ended, table } = place;
    if (ended === undefined) {
      return shown.match === table.match ? undefined : session.replace(shown.screen, open());
    }
    session.close(shown.screen);
    if (typeof ended !== "string") {
      return session.isEmpty ? session.end({ code: 1, error: ended }) : session.report(ended);
    }
    const notice = { title: table.summary.gameName, rows: [{ text: ended }], width: 48 };
    if (session.isEmpty) session.farewell = [ended];
    else session.pushUnasked(new Dialog(session, notice));
  }

  place.onChange = () => session.act(follow);
  return open();
}

/** Goes to a table once it has let the player in, in place of another screen if one is given. */
export function goToTable(session: Session, entering: Promise<Place>, from?: Screen): void {
  session.await(entering, (place) => {
    if (from) session.close(from);
    session.push(attend(session, place));
  });
}
