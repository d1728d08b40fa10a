import { callStack, describeFailure, type Failure, GameFault } from "../../base/errors.ts";
import type { Size } from "../../sdk/grid.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Frame, Screen, ScreenHost } from "../screen.ts";
import { drawBox } from "./dialog/box.ts";
import { type Dock, dock } from "./dialog/dock.ts";
import type { Choice, DialogSpec, Menu, Row } from "./dialog/spec.ts";
import { drawBrief, drawStrip } from "./dialog/strip.ts";
import { arrows, drawFooter } from "./footer.ts";
import { menuKey, moveScroll, moveSelection, NO_SCROLL, pressedKey } from "./navigation.ts";

export type { Choice, DialogSpec, Row };

export const BLANK: Row = { text: "" };
const MOST_CALLS = 5;

/** A panel over another screen, or beside it, with text that scrolls and a menu. */
export class Dialog implements Screen {
  readonly overlay = true;
  readonly spec: DialogSpec;
  readonly #stack: ScreenHost;
  readonly #menu: Menu = { selected: 0, scroll: 0, pick: (choice) => this.#pick(choice) };
  #range = NO_SCROLL;
  /** The last frame had no room for the menu. */
  #brief = false;
  /** The player has asked for all of it, though it then covers the screen below. */
  #opened = false;

  constructor(stack: ScreenHost, spec: DialogSpec) {
    this.#stack = stack;
    this.spec = spec;
  }

  roomBelow(window: Size): Size | undefined {
    return this.#dock(window)?.room;
  }

  handle(event: UserEvent): void {
    const { choices = [] } = this.spec;
    const menu = this.#menu;
    const pressed = pressedKey(event);
    const shortcut = choices.find((choice) => choice.keys?.includes(pressed!));
    const key = menuKey(pressed, this.#stack.preset);
    const scroll = moveScroll(key, menu.scroll, this.#range);
    if (shortcut) return this.#pick(shortcut);
    if (key === "escape") return this.#escape();
    if (this.#brief) {
      this.#opened = key === "enter";
      this.#brief = !this.#opened;
    } else if (scroll !== undefined) menu.scroll = scroll;
    else if (choices.length === 0) {
      const clicked = event.type === "pointer" && event.phase === "down";
      if (clicked || key === "enter" || key === "q" || key === "?") this.#stack.close(this);
    } else if (key === "enter") this.#pick(choices[menu.selected]);
    else {
      const along = key === "left" ? "up" : key === "right" || key === "tab" ? "down" : key;
      menu.selected = moveSelection(along, menu.selected, choices.length) ?? menu.selected;
    }
  }

  draw(frame: Frame): void {
    const { canvas } = frame;
    const { spec } = this;
    const docked = this.#dock(canvas.bounds);
    this.#brief = docked?.as === "brief";
    this.#range = NO_SCROLL;
    if (docked?.as === "brief") {
      const more = { key: "Enter", label: "More", click: () => this.#opened = true };
      drawBrief(frame, spec, canvas.height - docked.room.height + 1, this.#menu, more);
    } else if (docked?.as === "strip") {
      if (drawStrip(frame, spec, docked.room.height - 1, this.#menu)) this.#drawFooter(frame, "←→");
    } else {
      // Around the box only scraps of the picture would show.
      if (spec.beside && !docked) canvas.fill(canvas.bounds, " ", { bg: "background" });
      const x = docked?.room.width ?? 0;
      const right = canvas.region({ ...canvas.bounds, x, width: canvas.width - x });
      const { folded, ...range } = drawBox({ ...frame, canvas: right }, spec, this.#menu);
      this.#range = range;
      this.#drawFooter(frame, folded ? "←→" : "↑↓");
    }
  }

  #drawFooter({ canvas, look }: Frame, choosing: "←→" | "↑↓"): void {
    const { choices = [], escape } = this.spec;
    drawFooter(canvas, [
      ...this.#range.overflow > 0 ? [{ key: arrows("↑↓", look.ascii), label: "Scroll" }] : [],
      ...choices.length > 1 ? [{ key: arrows(choosing, look.ascii), label: "Choose" }] : [],
      ...choices.length > 0 ? [{ key: "Enter", label: "Select" }] : [],
      { key: "Esc", label: escape?.label ?? "Back", click: () => this.#escape() },
    ]);
  }

  #dock(window: Size): Dock | undefined {
    const docked = this.spec.beside && dock(this.spec, this.spec.beside, window);
    return docked?.as === "brief" && this.#opened ? undefined : docked;
  }

  #escape(): void {
    if (this.spec.escape) this.spec.escape.pick();
    else this.#stack.close(this);
  }

  #pick(choice: Choice): void {
    if (!choice.stays) this.#stack.close(this);
    choice.pick?.();
  }
}

export function messageDialog(stack: ScreenHost, failure: Failure): Dialog {
  const calls = callStack(failure).slice(0, MOST_CALLS);
  const detail = calls.length > 0 ? ["", ...calls] : [];
  return new Dialog(stack, {
    title: failure instanceof GameFault ? "The game has stopped" : "That did not work",
    color: "bad",
    rows: [
      { text: describeFailure(failure) },
      ...detail.map((text): Row => ({ text, style: { fg: "muted" }, optional: true })),
    ],
    width: 60,
  });
}
