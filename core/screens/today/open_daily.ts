import type { DailyGame } from "../../arcade/progress/daily.ts";
import type { Screen } from "../../ui/screen.ts";
import { type Choice, Dialog } from "../../ui/widgets/dialog.ts";
import { PlayScreen } from "../play/play.ts";
import { resumeGame, startGame } from "../play/start.ts";
import type { Session } from "../session.ts";
import { showShare } from "../share/share_screen.ts";
import { resultText, stateOf } from "./wording.ts";

function practiceDialog(session: Session, daily: DailyGame): Dialog {
  const { game, attempt } = daily;
  const choice = (label: string, open: () => Promise<Screen>): Choice => ({
    label,
    pick: () => session.show(open()),
  });
  const watch = async (): Promise<Screen> => {
    const { openReplay } = await import("../replay/replay.ts");
    return openReplay(session, attempt!.id, (match) => new PlayScreen(session, match));
  };
  const share = { label: "Share", keys: ["c"], pick: () => showShare(session, attempt!.id) };
  return new Dialog(session, {
    title: `${game.manifest.name} today`,
    rows: [
      { text: resultText(daily), style: { bold: true } },
      { text: "Your first attempt counts, so another try is practice." },
    ],
    choices: [
      choice("Practice", () => startGame(session, game, { daily: true })),
      ...attempt ? [share, choice("Watch the replay", watch)] : [],
    ],
    width: 37,
  });
}

/** The game, the attempt that was left unfinished, or an offer of practice. */
export async function openDaily(session: Session, daily: DailyGame): Promise<Screen> {
  const state = stateOf(daily);
  if (state === "new") return await startGame(session, daily.game, { daily: true });
  return state === "unfinished"
    ? await resumeGame(session, daily.attempt!.id)
    : practiceDialog(session, daily);
}
