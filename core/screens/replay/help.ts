import type { Playback } from "../../engine/run/playback.ts";
import { BLANK, Dialog, type Row } from "../../ui/widgets/dialog.ts";
import { arrows } from "../../ui/widgets/footer.ts";
import type { Session } from "../session.ts";
import { dateText } from "../wording.ts";

/** Whose run it is, and the keys of a replay. */
export function replayHelp(session: Session, { run: { header, game }, viewpoints }: Playback): Dialog {
  const { ascii } = session.look;
  const keys = [
    ["Play or pause", "Space"],
    ["Seek five seconds", arrows("←→", ascii)],
    ["Step back, forward", ",  ."],
    ["Jump", "0-9  Home  End"],
    ["Faster, slower", `${arrows("↑↓", ascii)}  +  -`],
    ...viewpoints.length > 1 ? [["See as the next seat", "v"]] : [],
    ["Take over from here", "t"],
    ["Quit", "q  Esc"],
  ].map(([text, value]): Row => ({ text, value, style: { fg: "accent" } }));
  const about = { text: `${game.manifest.name}, played by ${header.player} on ${dateText(header.date)}.` };
  return new Dialog(session, { title: "Replay", rows: [about, BLANK, ...keys], width: 44 });
}
