import { describeFailure, type Failure, GameFault } from "../../base/errors.ts";
import { keyLabel } from "../../base/keys.ts";
import type { Style } from "../../sdk/canvas.ts";
import type { Color } from "../../sdk/color.ts";
import type { Point, Rect } from "../../sdk/grid.ts";
import { clamp } from "../../sdk/motion.ts";
import { textWidth, truncate, wrap } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Frame, Screen, ScreenCanvas, ScreenHost } from "../screen.ts";
import { arrows, drawFooter } from "./footer.ts";
import { drawMenuRow } from "./menu_row.ts";
import { menuKey, moveSelection, pressedKey } from "./navigation.ts";

/** A paragraph, or with `value` a label and a figure. */
export interface Row {
  text: string;
  value?: string;
  style?: Style;
  /** For the label of a figure. Default: muted. */
  labelStyle?: Style;
  center?: boolean;
}

export interface Choice {
  label: string;
  /** Keys that pick it at once. The first is shown. */
  keys?: readonly string[];
  /** The dialog stays open beneath whatever this opens. */
  stays?: boolean;
  pick?(): void;
}

export interface DialogSpec {
  title: string;
  color?: Color;
  rows?: Row[];
  choices?: Choice[];
  /** Columns inside the border, if the window has them. */
  width?: number;
  /** A point of the screen below that should stay in sight. */
  avoid?: Point;
  /** What Esc does instead of closing the dialog. */
  escape?: { label: string; pick(): void };
}

export const BLANK: Row = { text: "" };
const PADDING = 2;
const FIGURES_WIDTH = 40;

/** A panel over another screen, with text that scrolls and a menu. */
export class Dialog implements Screen {
  readonly overlay = true;
  readonly spec: DialogSpec;
  readonly #stack: ScreenHost;
  #selected = 0;
  #scroll = 0;
  #overflow = 0;

  constructor(stack: ScreenHost, spec: DialogSpec) {
    this.#stack = stack;
    this.spec = spec;
  }

  handle(event: UserEvent): void {
    const { choices = [], escape } = this.spec;
    const pressed = pressedKey(event);
    const shortcut = choices.find((choice) => choice.keys?.includes(pressed!));
    const key = menuKey(pressed, this.#stack.preset);
    if (shortcut) return this.#pick(shortcut);
    if (key === "escape") return escape ? escape.pick() : this.#stack.close(this);
    if (this.#overflow > 0 && (key === "up" || key === "down" || key === "pageup" || key === "pagedown")) {
      const rows = (key.startsWith("page") ? 8 : 1) * (key.endsWith("up") ? -1 : 1);
      this.#scroll = clamp(this.#scroll + rows, 0, this.#overflow);
    } else if (choices.length === 0) {
      const clicked = event.type === "pointer" && event.phase === "down";
      if (clicked || key === "enter" || key === "q" || key === "?") this.#stack.close(this);
    } else if (key === "enter") this.#pick(choices[this.#selected]);
    else {
      const along = key === "left" ? "up" : key === "right" || key === "tab" ? "down" : key;
      this.#selected = moveSelection(along, this.#selected, choices.length) ?? this.#selected;
    }
  }

  draw({ canvas, look }: Frame): void {
    const { title, color = "accent", choices = [], escape } = this.spec;
    const width = Math.min(canvas.width, (this.spec.width ?? 28) + 2);
    const lines = this.#lines(width - 2 - 2 * PADDING);
    const room = canvas.height - 3;
    // As the window shrinks the padding goes first, then the menu folds into one row, then the text scrolls.
    const gap = lines.length > 0 && choices.length > 0 && lines.length + choices.length < room ? 1 : 0;
    const folded = choices.length > 0 && lines.length + choices.length > room;
    const menuRows = folded ? 1 : choices.length;
    const pad = lines.length + gap + menuRows + 2 <= room ? 1 : 0;
    const textRows = Math.max(0, Math.min(lines.length, room - menuRows));
    this.#overflow = lines.length - textRows;
    this.#scroll = Math.min(this.#scroll, this.#overflow);

    const area = this.#place(canvas, width, textRows + gap + menuRows + 2 * pad + 2);
    canvas.fill(area, " ", { bg: "background" });
    canvas.box(area, { fg: color });
    canvas.text(area.x + (width >> 1), area.y, ` ${truncate(title, width - 6)} `, {
      align: "center",
      fg: color,
      bold: true,
    });
    if (this.#scroll > 0) canvas.text(area.x + width - 1, area.y + 1, "▲", { fg: color });
    if (this.#scroll < this.#overflow) canvas.text(area.x + width - 1, area.y + textRows, "▼", { fg: color });

    const inside = canvas.region({
      x: area.x + 1,
      y: area.y + 1 + pad,
      width: width - 2,
      height: area.height - 2,
    });
    lines.slice(this.#scroll, this.#scroll + textRows).forEach((line, y) => drawLine(inside, y, line));
    const menu = inside.region({ x: 1, y: textRows + gap, width: inside.width - 2, height: menuRows });
    if (folded) this.#drawFoldedMenu(menu, choices);
    else {
      choices.forEach((choice, y) => {
        const detail = choice.keys?.[0] && keyLabel(choice.keys[0], look.ascii);
        drawMenuRow(menu, y, {
          label: choice.label,
          detail,
          selected: y === this.#selected,
          click: () => this.#pick(choice),
        });
      });
    }

    drawFooter(canvas, [
      ...this.#overflow > 0 ? [{ key: arrows("↑↓", look.ascii), label: "Scroll" }] : [],
      ...choices.length > 1 ? [{ key: arrows(folded ? "←→" : "↑↓", look.ascii), label: "Choose" }] : [],
      ...choices.length > 0 ? [{ key: "Enter", label: "Select" }] : [],
      { key: "Esc", label: escape?.label ?? "Back", click: escape?.pick ?? (() => this.#stack.close(this)) },
    ]);
  }

  #pick(choice: Choice): void {
    if (!choice.stays) this.#stack.close(this);
    choice.pick?.();
  }

  #lines(width: number): Row[] {
    return (this.spec.rows ?? []).flatMap((row) =>
      row.value === undefined ? wrap(row.text, width).map((text) => ({ ...row, text })) : [row]
    );
  }

  #place(canvas: ScreenCanvas, width: number, height: number): Rect {
    const { avoid } = this.spec;
    const y = Math.max(0, (canvas.height - 1 - height) >> 1);
    let x = (canvas.width - width) >> 1;
    if (avoid && avoid.y >= y - 1 && avoid.y <= y + height && avoid.x >= x - 3 && avoid.x < x + width + 3) {
      x = clamp(avoid.x < canvas.width / 2 ? avoid.x + 5 : avoid.x - 4 - width, 0, canvas.width - width);
    }
    return { x, y, width, height };
  }

  #drawFoldedMenu(menu: ScreenCanvas, choices: Choice[]): void {
    const choice = choices[this.#selected];
    const row = menu.region({ x: 2, y: 0, width: menu.width - 4, height: 1 });
    const detail = `${this.#selected + 1}/${choices.length}`;
    drawMenuRow(row, 0, { label: choice.label, detail, selected: true, click: () => this.#pick(choice) });
    for (const [x, glyph, key] of [[0, "‹", "up"], [menu.width - 1, "›", "down"]] as const) {
      menu.text(x, 0, glyph, { fg: "accent" });
      menu.hotspot({ x: x - 1, y: 0, width: 3, height: 1 }, () => {
        this.#selected = moveSelection(key, this.#selected, choices.length)!;
      });
    }
  }
}

function drawLine(canvas: ScreenCanvas, y: number, { text, value, style, labelStyle, center }: Row): void {
  if (value === undefined) {
    canvas.text(center ? canvas.width >> 1 : PADDING, y, text, {
      ...style,
      align: center ? "center" : "left",
    });
    return;
  }
  // Across a wide dialog the eye would lose the line between a label and its figure.
  const room = Math.min(canvas.width - 2 * PADDING, Math.max(FIGURES_WIDTH, textWidth(text + value) + 2));
  const figure = truncate(value, Math.max(room - textWidth(text) - 2, room >> 1));
  canvas.text(PADDING, y, truncate(text, room - textWidth(figure) - 1), labelStyle ?? { fg: "muted" });
  canvas.text(PADDING + room - 1, y, figure, { ...style, align: "right" });
}

export function messageDialog(stack: ScreenHost, failure: Failure): Dialog {
  return new Dialog(stack, {
    title: failure instanceof GameFault ? "The game has stopped" : "That did not work",
    color: "bad",
    rows: [{ text: describeFailure(failure) }],
    width: 60,
  });
}
