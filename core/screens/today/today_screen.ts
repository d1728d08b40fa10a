import { truncate } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { arrows, drawFooter } from "../../ui/widgets/footer.ts";
import { menuKey, pressedKey } from "../../ui/widgets/navigation.ts";
import { drawTitle } from "../../ui/widgets/page.ts";
import type { Session } from "../session.ts";
import { dayText } from "./header.ts";
import type { TodayPanel } from "./today_panel.ts";
import { streakText } from "./wording.ts";

/** The launcher's daily games in the whole window, for where they do not all show beside its menu. */
export class TodayScreen implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  readonly #panel: TodayPanel;

  constructor(session: Session, panel: TodayPanel) {
    this.#session = session;
    this.#panel = panel;
  }

  deactivate(): void {
    this.#panel.stop();
    this.#panel.outdate();
  }

  close(): void {
    this.#panel.stop();
  }

  update(now: number): void {
    this.#panel.update(now);
  }

  wakeTime(): number | undefined {
    return this.#panel.wakeTime();
  }

  handle(event: UserEvent): void {
    const key = menuKey(pressedKey(event), this.#session.preset);
    if (key === "escape" || key === "q" || key === "tab") this.#session.close(this);
    else if (key === "enter") this.#panel.open();
    else this.#panel.move(key);
  }

  draw({ canvas, look }: Frame): void {
    const { width, height } = canvas;
    const { today, action, description } = this.#panel;
    if (height >= 16) this.#panel.drawBoxed(canvas.region({ x: 0, y: 0, width, height: height - 2 }), look);
    else {
      drawTitle(
        canvas,
        0,
        today ? `Today, ${dayText(today.date)}` : "Today",
        today && streakText(today.streak),
      );
      this.#panel.draw(canvas.region({ x: 0, y: 1, width, height: height - 3 }), look);
    }
    canvas.text(width >> 1, height - 2, truncate(description[1] ?? "", width), { align: "center" });
    drawFooter(canvas, [
      { key: "Enter", label: action, click: () => this.#panel.open() },
      { key: arrows("←↑↓→", look.ascii), label: "Choose" },
      { key: "Esc", label: "Back", click: () => this.#session.close(this) },
    ]);
  }
}
