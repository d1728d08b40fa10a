// deno-lint-ignore-file no-control-regex
import type { Report, UserEvent } from "../events.ts";
import { KEYPAD_MIDDLE, KittyKeys } from "./kitty.ts";
import {
  characterKey,
  controlSequence,
  fieldsOf,
  namedKey,
  singleShift,
  systemCommand,
} from "./sequences.ts";

type Decoded = UserEvent | Report;

// What may be a key, such as Esc or Alt-], waits briefly. What must be a sequence cut by a slow link waits longer.
const KEY_WAIT = 30;
const SEQUENCE_WAIT = 1000;
// Each pasted byte earns this much more waiting. Typing is too slow to keep a paste open that lost its end mark.
const PASTED_BYTE_WAIT = 5;
const MAX_PASTE = 4096;
const MOST_KEYS_IN_A_BURST = 32;
const PASTE_END = "\x1b[201~";

// Each pattern matches as much of a sequence as there is. Its last group is set once the sequence is whole.
const CSI = /\x1b\[(\d+(?=\$)|\[|[ -?]*)([@-~$])?/y;
const SS3 = /\x1bO([\d;]*)([@-~])?/y;
const STRING = /\x1b[\]PX^_]([^\x00-\x1f]*)(?:(\x07|\x1b\\)|\x1b$)?/y;
// Alt with one of these keys sends the same two bytes that begin a sequence.
const INTRODUCERS = "[O]PX^_";
// After a pause, only these go on from an introducer. Anything else is the next key.
const LATE_SEQUENCE = /^\x1b(O[A-DFHP-S]|\[[A-DFHIOZ]|[[\]][\d<?[][^]|P[\d>!][^]|_G[^])/;
// How the strings that terminals send begin.
const ANSWER = /^\x1b(\]\d+(;|$)|P\d*[$+!>]|_G.)/;

/** What was typed after Alt-] or the like, if an unfinished string is no more than that. */
function keysIn(unfinished: string): string {
  STRING.lastIndex = 0;
  const body = STRING.exec(unfinished)?.[1] ?? "";
  return ANSWER.test(unfinished) || body.length > MOST_KEYS_IN_A_BURST ? "" : body;
}

/** Turns a terminal's bytes into events, however they are cut into reads. */
export class Decoder {
  readonly #utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
  readonly #kitty = new KittyKeys();
  #pending = "";
  /** When the wait for what is unfinished began. */
  #since = 0;
  #paste?: string;

  /** The time at which `flush` should be called, if something is unfinished. More keys do not put it off. */
  get deadline(): number | undefined {
    if (this.#paste !== undefined) return this.#since + SEQUENCE_WAIT;
    if (this.#pending === "") return undefined;
    return this.#since + (this.#pending === "\x1b" || keysIn(this.#pending) ? KEY_WAIT : SEQUENCE_WAIT);
  }

  push(bytes: Uint8Array, now = 0): Decoded[] {
    let text = this.#pending + this.#utf8.decode(bytes, { stream: true });
    const paused = this.#paste === undefined && this.#pending.length === 2 && now - this.#since > KEY_WAIT;
    if (paused && !LATE_SEQUENCE.test(text)) {
      text = text.slice(2);
      this.#since = now;
    }
    const waited = this.deadline !== undefined, pasting = this.#paste !== undefined;
    const events: Decoded[] = [];
    let at = 0;
    while (at < text.length) {
      const next = this.#paste === undefined
        ? this.#read(text, at, events)
        : this.#readPaste(text, at, events);
      if (next === at) break;
      at = next;
    }
    if (pasting && events.length === 0) {
      this.#since = Math.min(now, this.#since + bytes.length * PASTED_BYTE_WAIT);
    } else if (!waited || at > 0) this.#since = now;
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
    if (paste !== undefined) {
      return [{ type: "paste", text: paste + pending.replace(/\x1b[^]*/, "") }];
    }
    const typed = keysIn(pending) + (pending.endsWith("\x1b") && !ANSWER.test(pending) ? "\x1b" : "");
    return [...typed].flatMap((character) => characterKey(character.codePointAt(0)!) ?? []);
  }

  /** Reads one character or sequence and returns where it ends; that is `at` if it is unfinished. */
  #read(text: string, at: number, events: Decoded[]): number {
    const add = (event: Decoded | undefined): unknown => event && events.push(event);
    const code = text.codePointAt(at)!;
    const kind = text[at + 1];
    if (code === 0x1b && kind === undefined) return at;
    // The Linux console's Shift-Tab.
    if (code === 0x1b && kind === "\t") {
      add(namedKey("shift+tab"));
      return at + 2;
    }
    if (code !== 0x1b || !INTRODUCERS.includes(kind)) {
      if (code !== 0xfffd) add(characterKey(code));
      return at + (code > 0xffff ? 2 : 1);
    }

    const pattern = kind === "[" ? CSI : kind === "O" ? SS3 : STRING;
    pattern.lastIndex = at;
    const [matched, body, final] = pattern.exec(text)!;
    const end = pattern.lastIndex;
    if (final === undefined) {
      // A control character cuts a sequence short, so that Ctrl-C always gets through.
      return end === text.length ? at : end - keysIn(matched).length;
    }
    if (kind === "O") add(singleShift(final));
    else if (kind === "]") add(systemCommand(body));
    else if (kind !== "[") return end;
    else if (body === "200" && final === "~") this.#paste = "";
    // A mouse report of the old kind, from a terminal without SGR reports, has three more bytes.
    else if (body === "" && final === "M") return end + 3 > text.length ? at : end + 3;
    else add(this.#controlSequence(body, final));
    return end;
  }

  #controlSequence(body: string, final: string): Decoded | undefined {
    if (!"uE".includes(final) || !/^\d[\d;:]*$/.test(body)) return controlSequence(body, final);
    const fields = fieldsOf(body);
    return this.#kitty.decode(final === "u" ? fields : [[KEYPAD_MIDDLE], ...fields.slice(1)]);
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
