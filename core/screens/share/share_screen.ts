import { shareRun } from "../../arcade/sharing/share.ts";
import type { Style } from "../../sdk/canvas.ts";
import { clamp } from "../../sdk/motion.ts";
import { textWidth, wrap } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { arrows, drawFooter } from "../../ui/widgets/footer.ts";
import { menuKey, moveScroll, NO_SCROLL, pressedKey } from "../../ui/widgets/navigation.ts";
import { drawPage } from "../../ui/widgets/page.ts";
import type { Session } from "../session.ts";
import { PROSE_LINES, shareLines } from "./wording.ts";

// A terminal does not say whether it has obeyed.
const NOTE = "Copied, if your terminal allows it. If not, select the text with the mouse.";
const WIDTHS = { least: 48, most: 100 };

/** Puts a code that does not fit beside its command on lines of its own, broken between its groups. */
function wrapCommand(line: string, width: number): string[] {
  if (line.length <= width) return [line];
  const at = line.lastIndexOf(" ") + 1;
  const pieces = line.slice(at).match(new RegExp(`.{1,${width}}$|.{1,${width - 1}}-|.{${width}}`, "g"))!;
  return [...at > 0 ? wrap(line.slice(0, at - 1), width) : [], ...pieces];
}

/** The text has no border beside it, and the mouse is the terminal's own, so that it can be selected. */
class ShareScreen implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  readonly #lines: string[];
  #scroll = 0;
  #range = NO_SCROLL;

  constructor(session: Session, lines: string[]) {
    this.#session = session;
    this.#lines = lines;
  }

  activate(): void {
    this.#session.terminal.reportMouse(false);
  }

  deactivate(): void {
    this.#session.terminal.reportMouse(true);
  }

  close(): void {
    this.deactivate();
  }

  copy(): void {
    this.#session.terminal.copy(this.#lines.join("\n"));
  }

  handle(event: UserEvent): void {
    const key = menuKey(pressedKey(event), this.#session.preset);
    if (key === "c") this.copy();
    else if (key === "escape" || key === "enter" || key === "q") this.#session.close(this);
    else this.#scroll = moveScroll(key, this.#scroll, this.#range) ?? this.#scroll;
  }

  draw({ canvas, look }: Frame): void {
    const wanted = clamp(Math.max(...this.#lines.map(textWidth)) + 2, WIDTHS.least, WIDTHS.most);
    const width = Math.min(canvas.width, wanted);
    const text = this.#lines.flatMap((line, at): { text: string; style: Style }[] =>
      at >= PROSE_LINES
        ? wrapCommand(line, width - 2).map((text) => ({ text, style: { fg: "accent" } as const }))
        : wrap(line, width - 2).map((text) => ({ text, style: { bold: at === 0 } }))
    );
    const rows = [
      ...text,
      ...wrap(`\n${NOTE}`, width - 2).map((text) => ({ text, style: { fg: "muted" } as const })),
    ];
    const page = drawPage(canvas, "Share", { width, height: rows.length });
    const overflow = rows.length - page.height;
    this.#range = { overflow, page: page.height };
    this.#scroll = Math.min(this.#scroll, overflow);
    rows.slice(this.#scroll).forEach(({ text, style }, y) => page.text(1, y, text, style));
    drawFooter(canvas, [
      ...overflow > 0 ? [{ key: arrows("↑↓", look.ascii), label: "Scroll" }] : [],
      { key: "c", label: "Copy again" },
      { key: "Esc", label: "Back" },
    ]);
  }
}

/** Copies the lines that share a stored run, and shows them. */
export function showShare(session: Session, runId: string): void {
  const { player } = session;
  session.await(shareRun(player, runId), (share) => {
    const screen = new ShareScreen(session, shareLines(player, share));
    screen.copy();
    session.push(screen);
  });
}
