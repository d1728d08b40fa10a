import type { RunSummary } from "../../arcade/leaderboards.ts";
import { endRun } from "../../arcade/matches.ts";
import { Failure } from "../../base/errors.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { confirmDialog } from "../../ui/widgets/confirm.ts";
import { arrows, clickFor, drawFooter, drawNotice, type KeyHint } from "../../ui/widgets/footer.ts";
import { menuKey, moveSelection, pressedKey } from "../../ui/widgets/navigation.ts";
import { PlayScreen } from "../play/play.ts";
import { resumeGame } from "../play/start.ts";
import { Thumbnails } from "../previews/thumbnails.ts";
import { openReplay } from "../replay/replay.ts";
import type { Session } from "../session.ts";
import { showShare } from "../share/share_screen.ts";
import { type Remark, resultSentence } from "../wording.ts";
import { ScoresBrowser } from "./browser.ts";
import { DELETED } from "./sections.ts";
import { lineCount } from "./sheets.ts";
import { openStats } from "./stats.ts";
import { drawScores } from "./view.ts";

const NARROW = 48;

/** The leaderboards by game and mode, and the runs that are unfinished or deleted. */
class ScoresScreen implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  readonly #browser: ScoresBrowser;
  readonly #thumbnails: Thumbnails;
  #notice?: Remark;
  /** The runs that were deleted here, for undo. */
  readonly #deleted: string[] = [];
  /** Whether another screen has been on top, where runs may have come and gone. */
  #stale = false;

  constructor(session: Session, browser: ScoresBrowser, problem: string | undefined) {
    this.#session = session;
    this.#browser = browser;
    this.#thumbnails = new Thumbnails(session);
    if (problem) this.#notice = { text: problem, color: "warn" };
  }

  activate(): void {
    if (!this.#stale) return;
    this.#session.await(this.#session.reread(() => this.#browser.reload()), (failure) => {
      if (failure instanceof Failure) this.#notice = { text: failure.message, color: "warn" };
    });
  }

  deactivate(): void {
    this.#stale = true;
    this.#thumbnails.stop();
  }

  close(): void {
    this.#thumbnails.stop();
  }

  update(): void {
    this.#thumbnails.update();
  }

  wakeTime(): number | undefined {
    return this.#thumbnails.wakeTime();
  }

  handle(event: UserEvent): void {
    const browser = this.#browser;
    const pressed = pressedKey(event);
    if (pressed === undefined) return;
    this.#notice = undefined;
    const { preset } = this.#session;
    const key = menuKey(pressed, preset);
    const click = clickFor(this.#commands, pressed === "delete" ? "x" : pressed, preset);
    if (click) click();
    else if (key === "q") this.#session.close(this);
    else if (key === "escape") this.#back();
    else if (key === "left" || key === "backspace") this.#await(browser.leave());
    else if (browser.line !== undefined) {
      const line = moveSelection(key, browser.line, lineCount(browser.sheet!));
      if (line !== undefined) this.#await(browser.chooseLine(line));
    } else if (key === "right" || key === "tab") this.#await(browser.enter());
    else if (browser.chosen) {
      const depth = browser.path.length - 1;
      const siblings = browser.listAt(depth);
      const index = moveSelection(key, siblings.indexOf(browser.chosen), siblings.length);
      if (index !== undefined) this.#await(browser.choose(depth, index));
    }
  }

  draw(frame: Frame): void {
    const { canvas, look, active } = frame;
    const browser = this.#browser;
    const { path, chosen, sheet, line } = browser;
    const game = path[0]?.game;
    this.#thumbnails.beginFrame();
    drawScores(frame, {
      browser,
      drawPicture: game && ((canvas) => this.#thumbnails.draw(canvas, { game, options: {} })),
      clickSection: (depth, index) => {
        const hasKeys = browser.listAt(depth)[index] === chosen && line === undefined;
        this.#await(hasKeys ? browser.enter() : browser.choose(depth, index));
      },
      clickLine: (index) => {
        if (index === line) clickFor(this.#commands, "enter", this.#session.preset)?.();
        else this.#await(chosen!.children ? browser.enter() : browser.chooseLine(index));
      },
    });
    if (!active) return;
    if (this.#notice) return drawNotice(canvas, this.#notice.text, this.#notice.color);
    const commands = this.#commands;
    const general = [
      ...sheet ? [{ key: arrows("←↑↓→", look.ascii), label: "Browse" }] : [],
      { key: "Esc", label: "Back", click: () => this.#back() },
    ];
    // Anyone can guess Esc, so where room is short it gives way to the keys for a run.
    drawFooter(
      canvas,
      line !== undefined && canvas.width < NARROW ? commands.slice(0, 3) : [...commands, ...general],
    );
  }

  /** What can be done here, the most wanted first. */
  get #commands(): KeyHint[] {
    const [session, browser] = [this.#session, this.#browser];
    const run = browser.sheet?.runs?.[browser.line ?? -1];
    const open = { key: "Enter", label: "Open", click: () => this.#await(browser.enter()) };
    const undo = (): void => this.#restore(this.#deleted.pop()!);
    return [
      ...run ? this.#commandsFor(run) : browser.chosen && browser.line === undefined ? [open] : [],
      ...this.#deleted.length > 0 ? [{ key: "u", label: "Undo", click: undo }] : [],
      { key: "t", label: "Stats", click: () => session.show(openStats(session, browser.path[0]?.key)) },
    ];
  }

  #commandsFor(run: RunSummary): KeyHint[] {
    const session = this.#session;
    const { id } = run;
    if (this.#browser.chosen!.key === DELETED) {
      return [{ key: "Enter", label: "Restore", click: () => this.#restore(id) }];
    }
    const replay = (): void =>
      session.show(openReplay(session, id, (match) => new PlayScreen(session, match)));
    const commands = run.result
      ? [{ key: "Enter", label: "Replay", click: replay }, {
        key: "c",
        label: "Share",
        click: () => showShare(session, id),
      }]
      : [
        { key: "Enter", label: "Resume", click: () => session.show(resumeGame(session, id)) },
        { key: "e", label: "End", click: () => this.#askToEnd(run) },
      ];
    return [...commands, { key: "x", label: "Delete", click: () => this.#delete(id) }];
  }

  #back(): void {
    if (this.#browser.canLeave) this.#await(this.#browser.leave());
    else this.#session.close(this);
  }

  #await(work: Promise<void>): void {
    this.#session.await(work, () => {});
  }

  /** Changes the runs, and then shows them as they are now, under the sentence that the change gives. */
  #change(change: () => Promise<string>): void {
    const changing = change().finally(() => this.#browser.reload());
    this.#session.await(changing, (text) => this.#notice = { text, color: "good" });
  }

  #delete(id: string): void {
    this.#change(async () => {
      await this.#session.player.runs.remove(id);
      this.#deleted.push(id);
      return "Deleted. Press u to bring it back.";
    });
  }

  #restore(id: string): void {
    if (this.#deleted.includes(id)) this.#deleted.splice(this.#deleted.indexOf(id), 1);
    this.#change(() => this.#session.player.runs.restore(id).then(() => "Restored."));
  }

  #askToEnd(run: RunSummary): void {
    const { player } = this.#session;
    const end = (): void => this.#change(() => endRun(player, run.id).then(resultSentence));
    this.#session.push(confirmDialog(this.#session, {
      title: `End ${player.arcade.catalog.nameOf(run)}?`,
      text: "Its score counts as it stands, and you cannot go on with it.",
      yes: "Yes, end it",
      no: "No, keep it",
    }, end));
  }
}

export async function openScores(session: Session): Promise<Screen> {
  const { player } = session;
  const [browser, problems] = await Promise.all([ScoresBrowser.open(player), player.runs.problems()]);
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more: see ttycade doctor)` : "";
  return new ScoresScreen(session, browser, problems.length > 0 ? problems[0] + more : undefined);
}
