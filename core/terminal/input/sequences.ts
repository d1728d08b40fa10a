// What each complete character or escape sequence from a terminal means.
import { isJoiner } from "../../base/names.ts";
import { codeWidth } from "../../sdk/text.ts";
import type { KeyEvent, Report, UserEvent } from "../events.ts";
import { latinLetter } from "./layouts.ts";

// deno-fmt-ignore
const BY_FINAL: Record<string, string> = {
  A: "up", B: "down", C: "right", D: "left", H: "home", F: "end", P: "f1", Q: "f2", R: "f3", S: "f4",
  Z: "shift+tab",
  // rxvt's arrows with a modifier.
  a: "up", b: "down", c: "right", d: "left",
};
// deno-fmt-ignore
const BY_NUMBER: Record<number, string> = {
  1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end",
  11: "f1", 12: "f2", 13: "f3", 14: "f4", 15: "f5", 17: "f6", 18: "f7", 19: "f8", 20: "f9", 21: "f10",
  23: "f11", 24: "f12",
};
const BY_CODE: Record<number, string> = {
  8: "backspace",
  9: "tab",
  10: "enter",
  13: "enter",
  27: "escape",
  127: "backspace",
};
// What the keypad types, when it has been left in application mode and sends `SS3 j` to `SS3 y`.
const KEYPAD = "*+,-./0123456789";
const PHASES = ["press", "press", "repeat", "release"] as const;
const BUTTONS = ["left", "middle", "right"] as const;

/** The numbers in parameters such as "1;5:3". */
export function fieldsOf(parameters: string): number[][] {
  return parameters.split(";").map((field) => field.split(":").map(Number));
}

/** The phase in a `modifiers:phase` field. */
export function phaseOf(field: number[] = []): KeyEvent["phase"] {
  return PHASES[field[1]] ?? "press";
}

export function namedKey(key: string | undefined, phase: KeyEvent["phase"] = "press"): KeyEvent | undefined {
  return key === undefined ? undefined : { type: "key", key, phase };
}

function isPrintable(code: number): boolean {
  // The kitty protocol numbers keys such as Shift in the private use area.
  if (code <= 0 || code > 0x10ffff || (code >= 0xe000 && code <= 0xf8ff)) return false;
  return codeWidth(code) >= 0 || isJoiner(String.fromCodePoint(code));
}

export function characterKey(code: number): KeyEvent | undefined {
  if (code in BY_CODE) return namedKey(BY_CODE[code]);
  if (code >= 1 && code <= 26) return namedKey(`ctrl+${String.fromCharCode(code + 96)}`);
  if (!isPrintable(code)) return undefined;
  const text = String.fromCodePoint(code);
  const key = text === " " ? "space" : text.toLowerCase();
  const latin = latinLetter(key);
  return { type: "key", key, text, phase: "press", ...latin && { latin } };
}

function mouse(button: number, column: number, row: number, released: boolean): UserEvent | undefined {
  const which = button & 3;
  if (button & 128 || !(column >= 1 && row >= 1)) return undefined;
  if (button & 64) return which > 1 ? undefined : { type: "wheel", direction: which === 0 ? "up" : "down" };
  if (which === 3) return undefined;
  const phase = released ? "up" : button & 32 ? "drag" : "down";
  return { type: "pointer", phase, button: BUTTONS[which], x: column - 1, y: row - 1 };
}

/** The meaning of `CSI parameters final`. */
export function controlSequence(parameters: string, final: string): UserEvent | Report | undefined {
  // The Linux console's first five function keys.
  if (parameters === "[") {
    return "ABCDE".includes(final) ? namedKey(`f${final.charCodeAt(0) - 64}`) : undefined;
  }
  const prefix = /^[<=>?]/.test(parameters) ? parameters[0] : "";
  if (!/^[\d;:]*$/.test(parameters.slice(prefix.length))) return undefined;
  const fields = fieldsOf(parameters.slice(prefix.length));
  const first = fields[0][0];
  if (prefix === "<" && fields.length === 3 && (final === "M" || final === "m")) {
    return mouse(first, fields[1][0], fields[2][0], final === "m");
  }
  if (prefix === "?" && final === "u") return { type: "keyboard", releases: (first & 2) !== 0 };
  if (prefix === "?" && final === "c") return { type: "identity" };
  if (prefix !== "") return undefined;
  if (parameters === "" && (final === "I" || final === "O")) return { type: "focus", focused: final === "I" };
  if (final === "R" && first > 1 && fields.length === 2) return { type: "cursor", column: fields[1][0] };
  const phase = phaseOf(fields[1]);
  if ("~^$@".includes(final)) return namedKey(BY_NUMBER[first], phase);
  // With more than a modifier in front it is a report of some kind.
  return first <= 1 || fields.length === 1 ? namedKey(BY_FINAL[final], phase) : undefined;
}

/** The meaning of `SS3 final`. */
export function singleShift(final: string): KeyEvent | undefined {
  const typed = KEYPAD[final.charCodeAt(0) - "j".charCodeAt(0)];
  if (typed) return characterKey(typed.charCodeAt(0));
  return namedKey(final === "M" ? "enter" : BY_FINAL[final]);
}

/** The meaning of `OSC body ST`. */
export function systemCommand(body: string): Report | undefined {
  const parts = /^11;rgba?:([\da-f]{1,4})\/([\da-f]{1,4})\/([\da-f]{1,4})/i.exec(body)?.slice(1);
  if (!parts) return undefined;
  const [red, green, blue] = parts.map((hex) => Math.round(parseInt(hex, 16) * 255 / (16 ** hex.length - 1)));
  return { type: "background", rgb: red << 16 | green << 8 | blue };
}
