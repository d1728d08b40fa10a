// deno-lint-ignore-file no-control-regex
import type { Report, UserEvent } from "../events.ts";
import { characterKey, controlSequence, namedKey, singleShift, systemCommand } from "./sequences.ts";

type Decoded = UserEvent | Report;

const ESCAPE_WAIT = 30;
// Long enough for a sequence cut in two by a slow link, short enough that Alt-[ swallows no later key.
const SEQUENCE_WAIT = 1000;
const MAX_PASTE = 4096;
const PASTE_END = "\x1b[201~";

// Each pattern matches as much of a sequence as there is. Its last group is set once the sequence is whole.
const CSI = /\x1b\[(\d+(?=\$)|\[|[ -?]*)([@-~$])?/y;
const SS3 = /\x1bO([\d;]*)([@-~])?/y;
const STRING = /\x1b[\]PX^_]([^\x00-\x1f]*)(?:(\x07|\x1b\\)|\x1b$)?/y;

/** Turns a terminal's bytes into events, however they are cut into reads. */
export class Decoder {
  readonly #utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
  #pending = "";
  #paste?: string;

  /** Milliseconds of silence after which `flush` should be called, if something is unfinished. */
  get patience(): number | undefined {
    if (this.#paste === undefined && this.#pending === "") return undefined;
    return this.#paste === undefined && this.#pending === "\x1b" ? ESCAPE_WAIT : SEQUENCE_WAIT;
  }

  push(bytes: Uint8Array): Decoded[] {
    const text = this.#pending + this.#utf8.decode(bytes, { stream: true });
    const events: Decoded[] = [];
    let at = 0;
    while (at < text.length) {
      const next = this.#paste === undefined
        ? this.#read(text, at, events)
        : this.#readPaste(text, at, events);
      if (next === at) break;
      at = next;
    }
    this.#pending = text.slice(at);
    // No sequence that we understand is this long, so its middle need not be kept.
    if (this.#pending.length > MAX_PASTE) {
      this.#pending = this.#pending.slice(0, 64) + this.#pending.slice(-1);
    }
    return events;
  }

  /** Gives up on what is unfinished. A lone escape character is the Esc key. */
  flush(): Decoded[] {
    const [pending, paste] = [this.#pending, this.#paste];
    this.#pending = "";
    this.#paste = undefined;
    if (paste !== undefined) return [{ type: "paste", text: paste }];
    return pending === "\x1b" ? [namedKey("escape")!] : [];
  }

  /** Reads one character or sequence and returns where it ends; that is `at` if it is unfinished. */
  #read(text: string, at: number, events: Decoded[]): number {
    const add = (event: Decoded | undefined): unknown => event && events.push(event);
    const code = text.codePointAt(at)!;
    const kind = text[at + 1];
    if (code === 0x1b && kind === undefined) return at;
    if (code !== 0x1b || !"[O]PX^_".includes(kind)) {
      if (code !== 0xfffd) add(characterKey(code));
      return at + (code > 0xffff ? 2 : 1);
    }

    const pattern = kind === "[" ? CSI : kind === "O" ? SS3 : STRING;
    pattern.lastIndex = at;
    const [, body, final] = pattern.exec(text)!;
    const end = pattern.lastIndex;
    // A control character cuts a sequence short, so that Ctrl-C always gets through.
    if (final === undefined) return end === text.length ? at : end;
    if (kind === "O") add(singleShift(final));
    else if (kind === "]") add(systemCommand(body));
    else if (kind !== "[") return end;
    else if (body === "200" && final === "~") this.#paste = "";
    // A mouse report of the old kind, from a terminal without SGR reports, has three more bytes.
    else if (body === "" && final === "M") return end + 3 > text.length ? at : end + 3;
    else add(controlSequence(body, final));
    return end;
  }

  #readPaste(text: string, at: number, events: Decoded[]): number {
    const close = text.indexOf(PASTE_END, at);
    // The last few characters may be the beginning of the end mark.
    const end = close >= 0 ? close : Math.max(at, text.length - PASTE_END.length + 1);
    this.#paste = (this.#paste + text.slice(at, end)).slice(0, MAX_PASTE);
    if (close < 0) return end;
    events.push({ type: "paste", text: this.#paste });
    this.#paste = undefined;
    return close + PASTE_END.length;
  }
}
