// Line mode as ordinary text and a form, which a screen reader can read and move through.
import { byId, element } from "./dom.ts";

const MAX_LINES = 1000;

export class LineView {
  readonly #log = byId("log");
  readonly #decoder = new TextDecoder();
  /** The paragraph of a line that has not ended yet, such as a prompt. */
  #open?: HTMLElement;

  constructor(onAnswer: (answer: string) => void) {
    const input = byId<HTMLInputElement>("answer");
    byId("prompt").onsubmit = (event) => {
      event.preventDefault();
      onAnswer(input.value);
      input.value = "";
    };
  }

  write(bytes: Uint8Array): void {
    this.#append(this.#decoder.decode(bytes, { stream: true }));
  }

  /** Adds a line of the page's own. */
  say(text: string): void {
    this.#open = undefined;
    this.#append(`${text}\n`);
  }

  #append(text: string): void {
    const log = this.#log;
    for (const part of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      (this.#open ??= log.appendChild(element("p", ""))).append(part.replace(/\r?\n/, ""));
      if (part.endsWith("\n")) this.#open = undefined;
    }
    while (log.children.length > MAX_LINES) log.firstChild!.remove();
    log.scrollTop = log.scrollHeight;
  }
}
