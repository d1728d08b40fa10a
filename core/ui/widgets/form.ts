import { clamp } from "../../sdk/motion.ts";
import { cleanText, textWidth, truncate, wrap } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Scene } from "../../terminal/scene.ts";
import { type Frame, type Screen, type ScreenCanvas, type ScreenHost, SMALLEST_WINDOW } from "../screen.ts";
import { arrows, drawFooter, type KeyHint } from "./footer.ts";
import { drawList } from "./list.ts";
import { drawMenuRow } from "./menu_row.ts";
import { menuKey, moveSelection, pressedKey } from "./navigation.ts";
import { drawPage } from "./page.ts";
import { editText, typedText } from "./text_input.ts";

/** A row of a form. Each of its functions may return a sentence that says why nothing changed. */
export interface Field {
  label: string;
  description: string;
  value?: string;
  /** Starts a group: there is a blank row above it where the window has room. */
  apart?: boolean;
  /** Left and right. */
  cycle?(direction: 1 | -1): string | void;
  /** Takes text that was typed in its place. */
  enter?(text: string): string | void;
  /** Takes the next key that is pressed. */
  capture?(key: string): string | void;
  /** Backspace or Delete. */
  reset?(): string | void;
  /** Makes it a button. One that has a `value` leads to where that is chosen, also by Right. */
  press?(): string | void;
}

export interface FormSpec {
  title: string;
  /** Called for each frame, so that the rows follow the values. */
  fields(): Field[];
  /** It opens with the first field taking text. */
  startsTyping?: boolean;
}

const WIDTH = 64;
const DESCRIPTION_ROWS = 2;
const MOST_TYPED = 400;
// The narrowest form that has something beside it, and the least that this gets.
const SPLIT = { form: 48, aside: 44 };

/** The next of a list of values, going round. */
export function cycled<Value>(values: readonly Value[], current: Value, direction: 1 | -1): Value {
  const at = values.indexOf(current);
  return values[at < 0 ? 0 : (at + direction + values.length) % values.length];
}

function leadsToChoice({ press, value }: Field): boolean {
  return press !== undefined && value !== undefined;
}

export class Form implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  /** Shown in place of the description until the next key. */
  message?: string;
  readonly #stack: ScreenHost;
  readonly #spec: FormSpec;
  #selected = 0;
  /** The text being typed. While it is `fresh` it is the old value, which typing replaces. */
  #editing?: { text: string; fresh: boolean };
  #capturing = false;

  constructor(stack: ScreenHost, spec: FormSpec) {
    this.#stack = stack;
    this.#spec = spec;
    if (spec.startsTyping) this.#editing = { text: "", fresh: false };
  }

  /** Draws beside the fields, where the window is wide enough. */
  protected drawAside?(frame: Frame): void;

  scene(): Scene {
    return { typing: this.#editing !== undefined };
  }

  handle(event: UserEvent): void {
    const fields = this.#spec.fields();
    const field = fields[this.#selected = Math.min(this.#selected, fields.length - 1)];
    if (this.#editing) return this.#edit(event, field);
    const pressed = pressedKey(event);
    if (pressed === undefined) return;
    this.message = undefined;
    if (this.#capturing) {
      this.#capturing = false;
      if (pressed !== "escape" && event.type === "key") this.#tell(field.capture!(event.key));
      return;
    }
    const key = menuKey(pressed, this.#stack.preset);
    const next = moveSelection(key === "tab" ? "down" : key, this.#selected, fields.length);
    if (key === "escape" || key === "q") this.#stack.close(this);
    else if (key === "enter" || (key === "right" && leadsToChoice(field))) this.#activate(field);
    else if (key === "left" || key === "right") this.#tell(field.cycle?.(key === "left" ? -1 : 1));
    else if (key === "backspace" || key === "delete") this.#tell(field.reset?.());
    else if (field.enter && /^\d$/.test(pressed)) this.#editing = { text: pressed, fresh: false };
    else this.#selected = next ?? this.#selected;
  }

  draw(frame: Frame): void {
    const { canvas, look } = frame;
    const split = this.drawAside && canvas.width >= SPLIT.form + SPLIT.aside && canvas.height >= 16;
    const width = split ? clamp(canvas.width >> 2, SPLIT.form, WIDTH) : canvas.width;
    const aside = { x: width + 1, y: 1, width: canvas.width - width - 2, height: canvas.height - 3 };
    if (split) this.drawAside!({ ...frame, canvas: canvas.region(aside) });
    const fields = this.#spec.fields();
    const field = fields[Math.min(this.#selected, fields.length - 1)];
    const spaced = fields.flatMap((each) => each.apart ? [undefined, each] : [each]);
    const page = drawPage(canvas.region({ ...canvas.bounds, width }), this.#spec.title, {
      width: WIDTH,
      height: spaced.length + 2 + DESCRIPTION_ROWS,
    });
    const roomy = page.height >= spaced.length + 1 + DESCRIPTION_ROWS;
    const rows = roomy ? spaced : fields;
    const note = wrap(cleanText(this.message ?? field.description), page.width - 2);
    const noteRows = Math.max(
      DESCRIPTION_ROWS,
      Math.min(note.length, page.height - (roomy ? spaced.length + 1 : 3)),
    );
    const listRows = Math.min(rows.length, page.height - noteRows);
    drawList(
      page.region({ ...page.bounds, height: listRows }),
      rows.length,
      rows.indexOf(field),
      (index, y) => {
        const each = rows[index];
        if (each) this.#drawField(page, y, each, fields.indexOf(each), each === field);
      },
    );
    const fg = this.message ? "bad" : "muted";
    note.forEach((line, row) => page.text(1, listRows + Number(roomy) + row, line, { fg }));
    drawFooter(canvas, this.#hints(field, look.ascii));
  }

  #drawField(page: ScreenCanvas, y: number, field: Field, index: number, selected: boolean): void {
    const choose = (then: () => void) => (): void => {
      this.#selected = index;
      this.#editing = this.message = undefined;
      this.#capturing = false;
      then();
    };
    const busy = selected && (this.#editing !== undefined || this.#capturing);
    const room = page.width - textWidth(field.label) - 10;
    const value = truncate(field.value ?? "", room);
    const cycling = selected && field.cycle && !busy;
    const still = field.value === undefined ? "" : `${value} ${leadsToChoice(field) ? "›" : " "}`;
    const detail = busy ? "" : cycling ? `‹ ${value} ›` : still;
    const click = choose(() => this.#activate(field));
    drawMenuRow(page, y, { label: field.label, detail, detailColor: "text", selected, click });
    const right = page.width - 2;
    if (cycling) {
      page.hotspot(
        { x: right - textWidth(detail), y, width: 3, height: 1 },
        choose(() => this.#tell(field.cycle!(-1))),
      );
      page.hotspot({ x: right - 1, y, width: 3, height: 1 }, choose(() => this.#tell(field.cycle!(1))));
    } else if (busy && this.#editing) {
      const tail = [...this.#editing.text];
      while (textWidth(tail.join("")) > Math.max(0, room)) tail.shift();
      page.text(right - 2, y, tail.join(""), { align: "right", inverse: this.#editing.fresh });
      page.text(right - 1, y, "_", { fg: "accent", bold: true });
    } else if (busy) page.text(right - 2, y, "press a key", { align: "right", fg: "warn" });
  }

  #hints(field: Field, ascii: boolean): KeyHint[] {
    if (this.#capturing) return [{ key: "Esc", label: "Cancel" }];
    if (this.#editing) return [{ key: "Enter", label: "Done" }, { key: "Esc", label: "Cancel" }];
    const enter = field.press ? "Select" : field.enter ? "Type" : field.capture ? "Change" : undefined;
    return [
      ...field.cycle ? [{ key: arrows("←→", ascii), label: "Change" }] : [],
      ...enter ? [{ key: "Enter", label: enter }] : [],
      ...field.reset ? [{ key: "Backspace", label: "Reset" }] : [],
      { key: arrows("↑↓", ascii), label: "Choose" },
      { key: "Esc", label: "Back", click: () => this.#stack.close(this) },
    ];
  }

  #activate(field: Field): void {
    if (field.enter) this.#editing = { text: field.value ?? "", fresh: true };
    else if (field.capture) this.#capturing = true;
    else this.#tell(field.press ? field.press() : field.cycle?.(1));
  }

  #edit(event: UserEvent, field: Field): void {
    const { text, fresh } = this.#editing!;
    const key = pressedKey(event);
    const edited = editText(fresh && typedText(event) !== undefined ? "" : text, event, MOST_TYPED);
    if (edited !== undefined) this.#editing = { text: edited, fresh: false };
    else if (key === "right" || key === "end") this.#editing = { text, fresh: false };
    else if (key === "escape") this.#editing = this.message = undefined;
    else if (key === "enter") {
      this.#tell(field.enter!(text));
      if (!this.message) this.#editing = undefined;
    }
  }

  #tell(refusal: string | void): void {
    this.message = refusal || undefined;
  }
}
