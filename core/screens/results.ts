import { ask, type Work } from "../engine/machine.ts";
import { runPath } from "../store/run_files.ts";
import type { App } from "./app.ts";
import { commandChoice, type MenuOwner } from "./play_menus.ts";
import type { Screen } from "./screen.ts";
import { type Standing, standingOf } from "./standing.ts";
import { BLANK, type Choice, Dialog, type Row } from "./widgets/dialog.ts";
import { WorkScreen } from "./widgets/work_screen.ts";
import { figuresOf, headlineOf } from "./wording.ts";

// Keys pressed this soon after a real-time game ends were still meant for the game.
const DEAF_TIME = 400;
const COLORS = { won: "good", lost: "bad", draw: "warn" } as const;

function* openReview(owner: MenuOwner): Work<Screen> {
  const paragraphs = yield* ask(owner.sitting.run.machine, "review", null);
  const rows = paragraphs.flatMap((text) => [BLANK, { text }]).slice(1);
  return new Dialog(owner.app, { title: "Review", rows, width: 72 });
}

function watchReplay(app: App, path: string): void {
  app.await(
    import("./replay.ts").then(({ openReplay }) => openReplay(app, path)),
    (screen) => app.push(screen),
  );
}

function resultsDialog(owner: MenuOwner, endedAt: number, standing: Standing | undefined): Dialog {
  const { app, sitting: { run, savedId } } = owner;
  const rows = figuresOf(run.game.manifest, run.status, run.now)
    .map(([text, value], index): Row => ({ text, value, style: { bold: index === 0 } }));
  if (standing) {
    if (app.size.height >= 20) rows.push(BLANK);
    rows.push({
      text: standing.text,
      center: true,
      style: standing.best ? { fg: "yellow", bold: true } : {},
    });
    if (standing.apart) rows.push({ text: standing.apart, center: true, style: { fg: "muted" } });
  }

  const choices: Choice[] = [commandChoice(owner, "restart", "Play again")];
  if (run.canUndo) choices.push(commandChoice(owner, "undo"));
  if (run.game.features.review) {
    const pick = (): void => app.push(new WorkScreen(app, "Reviewing", openReview(owner)));
    choices.push({ label: "Review", keys: ["v"], stays: true, pick });
  }
  if (savedId) {
    choices.push({
      label: "Watch the replay",
      stays: true,
      pick: () => watchReplay(app, runPath(app.arcade.data, savedId)),
    });
  }
  choices.push(commandChoice(owner, "quit"));

  const dialog: Dialog = new Dialog(app, {
    title: headlineOf(run),
    color: COLORS[run.status.outcome!],
    rows,
    choices,
    width: 32,
    avoid: owner.focus,
    escape: { label: "See the game", pick: () => app.close(dialog) },
    deafUntil: run.ticks > 0 ? endedAt + DEAF_TIME : 0,
  });
  return dialog;
}

export async function openResults(owner: MenuOwner, endedAt: number): Promise<Dialog> {
  return resultsDialog(owner, endedAt, await standingOf(owner.app.arcade, owner.sitting));
}
