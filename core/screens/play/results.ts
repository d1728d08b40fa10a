import type { Work } from "../../base/work/work.ts";
import { ask } from "../../engine/game/machine.ts";
import { commandChoice, type MenuOwner } from "./menus.ts";
import type { Screen } from "../../ui/screen.ts";
import { rankOf, type RunRank } from "../../arcade/leaderboards.ts";
import { BLANK, type Choice, Dialog, type Row } from "../../ui/widgets/dialog.ts";
import { WorkScreen } from "../../ui/widgets/work_screen.ts";
import { figuresOf, headlineOf, marksText, rankText } from "../wording.ts";

const COLORS = { won: "good", lost: "bad", draw: "warn" } as const;

function* openReview(owner: MenuOwner): Work<Screen> {
  const paragraphs = yield* ask(owner.match.run.machine, { kind: "review", seat: owner.party.shown.seat });
  const rows = paragraphs.flatMap((text) => [BLANK, { text }]).slice(1);
  return new Dialog(owner.session, { title: "Review", rows, width: 72 });
}

function watchReplay({ session, screenFor }: MenuOwner, id: string): void {
  session.await(
    import("../replay/replay.ts").then(({ openReplay }) => openReplay(session, id, screenFor)),
    (screen) => session.push(screen),
  );
}

function resultsDialog(owner: MenuOwner, rank: RunRank | undefined): Dialog {
  const { session, match: { run, log }, commands } = owner;
  const savedId = log?.savedId;
  const rows = figuresOf(run.game.manifest, run.status, run.now)
    .map(([text, value], index): Row => ({ text, value, style: { bold: index === 0 } }));
  if (rank) {
    if (session.size.height >= 20) rows.push(BLANK);
    rows.push({
      text: rankText(rank),
      center: true,
      style: rank.rank === 1 ? { fg: "yellow", bold: true } : {},
    });
    if (rank.marks.length > 0) {
      rows.push({ text: `Ranked apart: ${marksText(rank.marks)}`, center: true, style: { fg: "muted" } });
    }
  }

  const choices: Choice[] = [];
  if (commands.includes("restart")) choices.push(commandChoice(owner, "restart", "Play again"));
  if (run.canUndo && commands.includes("undo")) choices.push(commandChoice(owner, "undo"));
  if (run.game.features.review) {
    const pick = (): void =>
      session.push(new WorkScreen(session, session.player.arcade.background, "Reviewing", openReview(owner)));
    choices.push({ label: "Review", keys: ["v"], stays: true, pick });
  }
  if (savedId) {
    choices.push({
      label: "Watch the replay",
      stays: true,
      pick: () => watchReplay(owner, savedId),
    });
  }
  choices.push(commandChoice(owner, "quit"));

  const dialog: Dialog = new Dialog(session, {
    title: headlineOf(run),
    color: COLORS[run.status.outcome!],
    rows,
    choices,
    width: 32,
    avoid: owner.focus,
    escape: { label: "See the game", pick: () => session.close(dialog) },
  });
  return dialog;
}

export async function openResults(owner: MenuOwner): Promise<Dialog> {
  return resultsDialog(owner, await rankOf(owner.session.player, owner.match));
}
