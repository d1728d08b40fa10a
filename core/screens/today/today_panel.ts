import { type DailyGame, type Today, today } from "../../arcade/progress/daily.ts";
import { Failure } from "../../base/errors.ts";
import { earliest } from "../../base/time/clock.ts";
import { dayOf } from "../../base/time/days.ts";
import type { Look } from "../../sdk/canvas.ts";
import type { Color } from "../../sdk/color.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";
import { type Card, CardGrid, fitsCards } from "../../ui/widgets/card_grid.ts";
import { Thumbnails } from "../previews/thumbnails.ts";
import type { Session } from "../session.ts";
import { countdownText, dayText, drawHeader, HEADER_ROWS, untilNextHour } from "./header.ts";
import { type DailyState, isDefeat, resultText, stateOf } from "./wording.ts";

// Each picture of an installed game takes a sandbox, so with more games than this there are none.
const MOST_PICTURES = 20;

/** Today's games, and the dates on which any was finished. */
type Days = [Today, string[]];

const STATES: Record<DailyState, { mark: string; color?: Color; action: string; advice: string }> = {
  new: { mark: "○", action: "Play", advice: "Same for everyone. One try counts." },
  unfinished: { mark: "…", color: "warn", action: "Go on", advice: "It goes on where you left it." },
  finished: { mark: "✓", color: "good", action: "Practice", advice: "Another try is practice." },
  deleted: { mark: "×", action: "Practice", advice: "Another try is practice." },
};

/** Each game's daily and the streak, in a part of a screen. It follows the UTC date. */
export class TodayPanel {
  readonly #session: Session;
  readonly #grid = new CardGrid();
  readonly #thumbnails: Thumbnails;
  /** The id of the game that the selection starts on, if its daily is still to be played. */
  readonly #favourite?: string;
  #today?: Today;
  #played: ReadonlySet<string> = new Set();
  /** The date that was last asked for. */
  #date?: string;
  #nextHour = 0;

  constructor(session: Session, favourite?: string) {
    this.#session = session;
    this.#favourite = favourite;
    this.#thumbnails = new Thumbnails(session);
  }

  /** Missing until it has been loaded. */
  get today(): Today | undefined {
    return this.#today;
  }

  /** What Enter does, in a word or two. */
  get action(): string {
    return STATES[this.#selected ? stateOf(this.#selected) : "new"].action;
  }

  /** The selected game and how it went, and then what Enter does with it. */
  get description(): string[] {
    const daily = this.#selected;
    return daily ? [`${daily.game.manifest.name}: ${resultText(daily)}`, STATES[stateOf(daily)].advice] : [];
  }

  /** Reads the runs again at the next update, since one may have been played. */
  outdate(): void {
    this.#date = undefined;
  }

  /** Frees the game that it has loaded for pictures. */
  stop(): void {
    this.#thumbnails.stop();
  }

  update(now: number): void {
    const time = Date.now();
    this.#nextHour = now + untilNextHour(time);
    // The date is compared, and not a timer trusted, since the clock may be changed or the computer sleep.
    if (this.#date !== dayOf(time)) {
      this.#date = dayOf(time);
      const reading = this.#session.reread(() => this.#read());
      this.#session.await(reading, (days) => days instanceof Failure || this.#setDays(days));
    }
    this.#thumbnails.update();
  }

  wakeTime(): number | undefined {
    return earliest(this.#date ? this.#nextHour : 0, this.#thumbnails.wakeTime());
  }

  move(key: string | undefined): void {
    if (this.#today) this.#grid.move(key, this.#today.games.length);
  }

  /** Plays the selected daily, goes on with it, or offers practice. Another process may have played it. */
  open(): void {
    const session = this.#session;
    const { selected } = this.#grid;
    const seen = this.#today !== undefined;
    session.await(session.closings.then(() => this.#read()), (days) => {
      this.#setDays(days);
      const daily = days[0].games[seen ? selected : this.#grid.selected];
      session.show(import("./open_daily.ts").then(({ openDaily }) => openDaily(session, daily)));
    });
  }

  /** With a border, the date and the time that is left. */
  drawBoxed(canvas: ScreenCanvas, look: Look): void {
    const inside = canvas.box(canvas.bounds, { fg: "faint", title: "Today" });
    const right = { align: "right", fg: "muted" } as const;
    canvas.text(canvas.width - 3, 0, ` ${dayText(this.#today?.date ?? dayOf(Date.now()))} `, right);
    canvas.text(canvas.width - 3, canvas.height - 1, ` ${countdownText(Date.now())} `, right);
    this.draw(inside, look);
  }

  draw(canvas: ScreenCanvas, look: Look): void {
    this.#thumbnails.beginFrame();
    if (!this.#today) return;
    const { width, height } = canvas;
    const margin = height >= 16 ? 1 : 0;
    const top = height >= 11 ? margin + HEADER_ROWS + 1 : 0;
    const header = { x: 1 + 2 * margin, y: margin, width: width - 2 - 4 * margin, height: HEADER_ROWS };
    if (top > 0) drawHeader(canvas.region(header), this.#today, this.#played);
    const area = canvas.region({ x: 0, y: top, width, height: height - top });
    const cards = this.#today.games.map((daily) => this.#cardOf(daily));
    this.#grid.draw(area, look, {
      cards,
      withoutPictures: cards.length > MOST_PICTURES || !fitsCards(area, cards.length),
      click: (index) => index === this.#grid.selected ? this.open() : this.#grid.selected = index,
    });
  }

  get #selected(): DailyGame | undefined {
    return this.#today?.games[this.#grid.selected];
  }

  #cardOf(daily: DailyGame): Card {
    const { game } = daily;
    const { mark, color } = STATES[stateOf(daily)];
    const subject = { game, options: game.manifest.daily?.options ?? {} };
    return {
      title: game.manifest.name,
      note: resultText(daily),
      shortNote: resultText(daily).replace(/^[^,]*, /, ""),
      mark,
      color: isDefeat(daily) ? "muted" : color,
      drawPicture: (canvas) => this.#thumbnails.draw(canvas, subject),
    };
  }

  #read(): Promise<Days> {
    const { player } = this.#session;
    return Promise.all([today(player), player.runs.dailyDays()]);
  }

  #setDays([day, played]: Days): void {
    this.#selectUnplayed(day);
    this.#today = day;
    this.#played = new Set(played);
  }

  /** On a new day, and once the selected game has been played, the selection goes to one that is left. */
  #selectUnplayed({ date, games }: Today): void {
    const isLeft = (daily: DailyGame): boolean => ["new", "unfinished"].includes(stateOf(daily));
    const sameDay = date === this.#today?.date;
    if (sameDay && !isLeft(this.#selected!)) return;
    const from = sameDay
      ? this.#grid.selected
      : games.findIndex(({ game }) => game.manifest.id === this.#favourite);
    const next = [...games.slice(Math.max(0, from)), ...games].find(isLeft);
    if (next) this.#grid.selected = games.indexOf(next);
  }
}
