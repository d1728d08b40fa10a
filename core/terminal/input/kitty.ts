// Keys under the kitty keyboard protocol, which reports repeats and releases.
import type { KeyEvent } from "../events.ts";
import { characterKey, namedKey, phaseOf } from "./sequences.ts";

const SHIFT = 1;
const CTRL = 4;
const TAB = 9;
// More than anyone has fingers for. A release is lost when the window loses focus.
const MOST_HELD = 64;

// The keypad is numbered from here: first what its keys type with Num Lock on, then what they do without.
const KEYPAD = 57399;
const KEYPAD_TEXT = "0123456789./*-+\r=,";
// Each of the latter, and what the same key types.
// deno-fmt-ignore
const KEYPAD_MOVES = [
  ["left", "4"], ["right", "6"], ["up", "8"], ["down", "2"], ["pageup", "9"], ["pagedown", "3"], ["home", "7"],
  ["end", "1"], ["insert", "0"], ["delete", "."], [undefined, "5"],
] as const;
export const KEYPAD_MIDDLE = 57427;

function keypadMove(code: number): typeof KEYPAD_MOVES[number] | undefined {
  return KEYPAD_MOVES[code - KEYPAD - KEYPAD_TEXT.length];
}

/** One number for a key, whatever the state of Num Lock and Caps Lock. */
function physicalCode(code: number): number {
  const move = keypadMove(code);
  if (move) return KEYPAD + KEYPAD_TEXT.indexOf(move[1]);
  return code <= 0xffff ? String.fromCharCode(code).toLowerCase().charCodeAt(0) : code;
}

function pressOf([code, shifted, base]: number[], modifiers: number, typed?: number): KeyEvent | undefined {
  if (code === TAB && modifiers & SHIFT) return namedKey("shift+tab");
  const move = keypadMove(code);
  if (move) return namedKey(move[0]);
  const plain = KEYPAD_TEXT[code - KEYPAD]?.charCodeAt(0) ?? code;
  const pressed = characterKey(typed || (modifiers & SHIFT && shifted) || plain);
  if (pressed?.text === undefined) return pressed;
  const latin = base >= 97 && base <= 122 && code > 0x24f ? String.fromCharCode(base) : pressed.latin;
  return modifiers & CTRL ? namedKey(`ctrl+${latin ?? pressed.key}`) : { ...pressed, ...latin && { latin } };
}

/** Remembers each key's press, so that its repeats and release go by the same name whatever the modifiers do. */
export class KittyKeys {
  /** `place` is the key's number on a US keyboard, which outlasts a change of layout. */
  #held: { place: number; press: KeyEvent }[] = [];

  /** The meaning of `CSI code:shifted:base ; modifiers:phase ; text u`. */
  decode([codes, modes = [], typed = []]: number[][]): KeyEvent | undefined {
    const code = physicalCode(codes[0]);
    const place = codes[2] || code;
    const phase = phaseOf(modes);
    const now = pressOf(codes, (modes[0] || 1) - 1, typed[0]);
    // Text from an input method comes from no key.
    if (code === 0) return now;

    const held = this.#held.find(({ press }) => press.code === code) ??
      this.#held.find((key) => key.place === place);
    if (phase !== "repeat") this.#held = this.#held.filter((key) => key !== held).slice(-MOST_HELD);
    if (phase !== "press" && held) {
      return { ...held.press, phase, ...held.press.text && now?.text && { text: now.text } };
    }
    if (!now) return undefined;
    if (phase !== "release") this.#held.push({ place, press: { ...now, code } });
    return { ...now, code, phase };
  }
}
