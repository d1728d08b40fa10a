import { textWidth } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { type Frame, type Screen, type ScreenCanvas, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { type Card, CardGrid } from "../../ui/widgets/card_grid.ts";
import { arrows, drawFooter } from "../../ui/widgets/footer.ts";
import { menuKey, pressedKey } from "../../ui/widgets/navigation.ts";
import { drawTitle } from "../../ui/widgets/page.ts";
import { wrapWithin } from "../../ui/widgets/paragraph.ts";
import { type Subject, Thumbnails } from "../previews/thumbnails.ts";
import type { Session } from "../session.ts";

export interface GridItem extends Omit<Card, "drawPicture"> {
  subject: Subject;
  /** Shown below the grid while it is selected. */
  description?: string;
}

export interface GridSpec {
  title: string;
  /** Shown at the right of the title. */
  summary?: string;
  items: GridItem[];
  /** What the footer calls Enter. */
  action: string;
  pick(index: number): void;
}

const DESCRIPTION_ROWS = 2;

/** A screen on which something is picked from a grid of a game's pictures. */
export class GridScreen implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  protected readonly session: Session;
  readonly #grid = new CardGrid();
  readonly #thumbnails: Thumbnails;
  #spec!: GridSpec;

  constructor(session: Session, spec: GridSpec, selected: number) {
    this.session = session;
    this.#thumbnails = new Thumbnails(session);
    this.setContent(spec, selected);
  }

  protected setContent(spec: GridSpec, selected = this.#grid.selected): void {
    this.#spec = spec;
    this.#grid.selected = selected;
  }

  update(): void {
    this.#thumbnails.update();
  }

  wakeTime(): number | undefined {
    return this.#thumbnails.wakeTime();
  }

  deactivate(): void {
    this.#thumbnails.stop();
  }

  close(): void {
    this.#thumbnails.stop();
  }

  handle(event: UserEvent): void {
    const key = menuKey(pressedKey(event), this.session.preset);
    if (key === "escape" || key === "q") this.session.close(this);
    else if (key === "enter") this.#pick();
    else this.#grid.move(key === "tab" ? "right" : key, this.#spec.items.length);
  }

  draw({ canvas, look }: Frame): void {
    const { title, summary, items, action } = this.#spec;
    const { width, height } = canvas;
    const { locked } = items[this.#grid.selected];
    const rows = items.some(({ description }) => description) ? DESCRIPTION_ROWS : 0;
    const margin = height >= 30 ? 1 : 0;
    const area = { x: 0, y: 1 + 2 * margin, width, height: height - 2 - rows - 3 * margin };
    drawTitle(canvas, margin, title, summary);
    this.#thumbnails.beginFrame();
    this.#grid.draw(canvas.region(area), look, {
      cards: items.map((item) => ({
        ...item,
        drawPicture: (canvas) => this.#thumbnails.draw(canvas, item.subject),
      })),
      click: (index) => index === this.#grid.selected ? this.#pick() : this.#grid.selected = index,
    });
    this.#drawDescription(canvas.region({ x: 1, y: height - 1 - rows, width: width - 2, height: rows }));
    drawFooter(canvas, [
      ...locked ? [] : [{ key: "Enter", label: action, click: () => this.#pick() }],
      { key: arrows("←↑↓→", look.ascii), label: "Choose" },
      { key: "Esc", label: "Back", click: () => this.session.close(this) },
    ]);
  }

  #drawDescription(canvas: ScreenCanvas): void {
    const { description = "", locked } = this.#spec.items[this.#grid.selected];
    wrapWithin(description, canvas).forEach((line, y) =>
      canvas.text((canvas.width - textWidth(line)) >> 1, y, line, locked ? { fg: "warn" } : {})
    );
  }

  #pick(): void {
    const { selected } = this.#grid;
    if (!this.#spec.items[selected].locked) this.#spec.pick(selected);
  }
}
