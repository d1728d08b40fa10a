import { formatTime, textWidth, truncate } from "../../sdk/text.ts";
import type { Leaderboard, RunSummary } from "../../arcade/leaderboards.ts";
import { placingsOf, Records } from "../../arcade/standings.ts";
import { tableText } from "../seat_wording.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Session } from "../session.ts";
import { openReplay } from "../replay/replay.ts";
import { type Frame, type Screen, type ScreenCanvas, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { PlayScreen } from "../play/play.ts";
import { resumeGame } from "../play/start.ts";
import { arrows, drawFooter, drawNotice } from "../../ui/widgets/footer.ts";
import { drawRowBase } from "../../ui/widgets/menu_row.ts";
import { firstVisible, menuKey, moveSelection, pressedKey } from "../../ui/widgets/navigation.ts";
import { drawPage } from "../../ui/widgets/page.ts";
import {
  dateText,
  figure,
  hasMixedOutcomes,
  marksText,
  statNames,
  statText,
  tableTitle,
} from "../wording.ts";

interface Column {
  heading: string;
  cell(line: number): string;
  left?: boolean;
}

/** One table. Its columns are in the order of their importance, and the last go first in a narrow window. */
interface Sheet {
  title: string;
  subtitle: string;
  /** The run behind each line, if it has one. */
  runs: (RunSummary | undefined)[];
  columns: Column[];
}

const WIDEST_CELL = 16;
const GAP = 2;

function timeColumns(runs: RunSummary[]): Column[] {
  return [
    { heading: "Time", cell: (line) => formatTime(runs[line].time) },
    { heading: "Date", cell: (line) => dateText(runs[line].date).slice(0, 10) },
  ];
}

function boardSheet(title: string, board: Leaderboard): Sheet {
  const placings = placingsOf(board.runs);
  const runs = placings.map(({ run }) => run);
  const result: Column = { heading: "Result", cell: (line) => placings[line].outcome };
  const columns: Column[] = [
    { heading: "#", cell: (line) => String(line + 1) },
    { heading: "Player", cell: (line) => placings[line].name, left: true },
    { heading: board.label, cell: (line) => figure(placings[line].score) },
    ...hasMixedOutcomes(board, placings) ? [result] : [],
    ...timeColumns(runs),
    ...statNames(board).map((stat): Column => ({
      heading: stat,
      cell: (line) => statText(placings[line], stat),
    })),
  ];
  return { title, subtitle: tableTitle(board), runs, columns };
}

function recordSheets(title: string, runs: RunSummary[]): Sheet[] {
  const tallies = new Records(runs).inGameOf(runs[0]);
  const columns: Column[] = [
    { heading: "Player", cell: (line) => tallies[line].person, left: true },
    { heading: "Against", cell: (line) => tallies[line].opponent, left: true },
    { heading: "Won", cell: (line) => figure(tallies[line].won) },
    { heading: "Lost", cell: (line) => figure(tallies[line].lost) },
    { heading: "Drawn", cell: (line) => figure(tallies[line].draw) },
  ];
  return tallies.length > 0
    ? [{ title, subtitle: "head to head", runs: tallies.map(() => undefined), columns }]
    : [];
}

function sheetsOf(
  session: Session,
  boards: Leaderboard[],
  unfinished: RunSummary[],
  lastId?: string,
): Sheet[] {
  const { catalog } = session.player.arcade;
  const sheets = [...Map.groupBy(boards, ({ runs }) => catalog.idOf(runs[0])).values()].flatMap((ofGame) => {
    const title = catalog.nameOf(ofGame[0].runs[0]);
    return [
      ...ofGame.map((board) => boardSheet(title, board)),
      ...recordSheets(title, ofGame.flatMap(({ runs }) => runs)),
    ];
  });
  // The table of the game that was played last comes first.
  const latest = sheets.findIndex((sheet) => sheet.runs.some((run) => run && run.id === lastId));
  const columns: Column[] = [
    { heading: "Game", cell: (line) => catalog.nameOf(unfinished[line]), left: true },
    ...timeColumns(unfinished),
    { heading: "Player", cell: (line) => unfinished[line].player, left: true },
  ];
  return [
    ...sheets.splice(Math.max(0, latest)),
    ...sheets,
    ...unfinished.length > 0
      ? [{ title: "Unfinished", subtitle: "Runs to go on with", runs: unfinished, columns }]
      : [],
  ];
}

/** The leaderboards, and the runs that are unfinished. */
class ScoresScreen implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  readonly #sheets: Sheet[];
  #problem?: string;
  #page = 0;
  #selected = 0;

  constructor(session: Session, sheets: Sheet[], problem: string | undefined) {
    this.#session = session;
    this.#sheets = sheets;
    this.#problem = problem;
  }

  handle(event: UserEvent): void {
    const key = menuKey(pressedKey(event), this.#session.player.settings.preset);
    if (key === undefined) return;
    this.#problem = undefined;
    if (key === "escape" || key === "q") this.#session.close(this);
    else if (this.#sheets.length === 0) return;
    else if (key === "left" || key === "right" || key === "tab") this.#turn(key === "left" ? -1 : 1);
    else if (key === "enter") this.#open();
    else {this.#selected = moveSelection(key, this.#selected, this.#sheets[this.#page].runs.length) ??
        this.#selected;}
  }

  draw({ canvas, look }: Frame): void {
    const sheet: Sheet | undefined = this.#sheets[this.#page];
    const page = drawPage(canvas, sheet ? `Scores: ${sheet.title}` : "Scores", { width: 78, height: 19 });
    const back = { key: "Esc", label: "Back", click: () => this.#session.close(this) };
    if (!sheet) {
      page.text(page.width >> 1, page.height / 3, "No scores yet. Go and play!", {
        align: "center",
        fg: "muted",
      });
      drawFooter(canvas, [back]);
    } else {
      this.#drawSheet(page, sheet);
      const run = sheet.runs[this.#selected];
      drawFooter(canvas, [
        ...run ? [{ key: "Enter", label: run.result ? "Replay" : "Resume", click: () => this.#open() }] : [],
        ...this.#sheets.length > 1
          ? [{ key: arrows("←→", look.ascii), label: "Table", click: () => this.#turn(1) }]
          : [],
        { key: arrows("↑↓", look.ascii), label: "Choose" },
        back,
      ]);
    }
    if (this.#problem) drawNotice(canvas, this.#problem, "warn");
  }

  #drawSheet(page: ScreenCanvas, { subtitle, runs, columns }: Sheet): void {
    const pager = `‹ ${this.#page + 1}/${this.#sheets.length} ›`;
    const pagerX = page.width - 1 - pager.length;
    page.text(1, 0, truncate(subtitle, pagerX - 2), { fg: "muted" });
    page.text(pagerX, 0, pager, { fg: "accent" });
    page.hotspot({ x: pagerX - 1, y: 0, width: 3, height: 1 }, () => this.#turn(-1));
    page.hotspot({ x: pagerX + 2, y: 0, width: pager.length, height: 1 }, () => this.#turn(1));

    const top = page.height >= 14 ? 3 : 2;
    const count = page.height - top - 1;
    const first = firstVisible(this.#selected, runs.length, count);
    const shown = runs.slice(first, first + count);
    shown.forEach((_, row) =>
      drawRowBase(page, top + row, first + row === this.#selected, () => {
        if (first + row === this.#selected) this.#open();
        this.#selected = first + row;
      })
    );
    let x = 3;
    for (const { heading, cell, left } of columns) {
      const texts = [heading, ...shown.map((_, row) => cell(first + row))].map((text) =>
        truncate(text, WIDEST_CELL)
      );
      const width = Math.max(...texts.map(textWidth));
      if (x + width >= page.width) break;
      texts.forEach((text, row) => {
        const style = row === 0 ? { fg: "muted" as const } : { bold: first + row - 1 === this.#selected };
        page.text(left ? x : x + width - 1, top + row - 1, text, {
          ...style,
          align: left ? "left" : "right",
        });
      });
      x += width + GAP;
    }
    const run = runs[this.#selected];
    if (!run) return;
    const { marks, result, ranking, seats } = run;
    const notes = [
      ...result ? [] : [tableText(ranking.table, seats)],
      ...marks.length > 0 ? [`with ${marksText(marks)}`] : [],
    ];
    page.text(3, page.height - 1, truncate(notes.filter(Boolean).join("; "), page.width - 4), {
      fg: "muted",
    });
  }

  #turn(by: 1 | -1): void {
    this.#page = (this.#page + by + this.#sheets.length) % this.#sheets.length;
    this.#selected = 0;
  }

  #open(): void {
    const session = this.#session;
    const run = this.#sheets[this.#page].runs[this.#selected];
    if (!run) return;
    if (run.result) {
      session.await(
        openReplay(session, run.id, (match) => new PlayScreen(session, match)),
        (replay) => session.push(replay),
      );
    } else session.await(resumeGame(session, run.id), (game) => session.replace(this, game));
  }
}

export async function openScores(session: Session): Promise<Screen> {
  const { runs } = session.player;
  const [boards, unfinished, [last], problems] = await Promise.all([
    runs.leaderboards(),
    runs.list({ finished: false }),
    runs.list({ finished: true, limit: 1 }),
    runs.problems(),
  ]);
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more: see ttycade doctor)` : "";
  return new ScoresScreen(
    session,
    sheetsOf(session, boards, unfinished, last?.id),
    problems.length > 0 ? problems[0] + more : undefined,
  );
}
