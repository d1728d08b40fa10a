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
// deno-fmt-ignore
const BY_CODE: Record<number, string> = {
  8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape", 127: "backspace",
  // The keypad, in the kitty protocol.
  57414: "enter", 57417: "left", 57418: "right", 57419: "up", 57420: "down",
};
const PHASES = ["press", "press", "repeat", "release"] as const;
const BUTTONS = ["left", "middle", "right"] as const;
const SHIFT = 1;
const CTRL = 4;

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

/** `CSI code:shifted:base ; modifiers:phase ; text u` */
function kittyKey([codes, modes = [], typed = []]: number[][]): KeyEvent | undefined {
  const [code, shifted, base] = codes;
  const modifiers = (modes[0] || 1) - 1;
  const phase = PHASES[modes[1] || 1] ?? "press";
  if (code === 9 && modifiers & SHIFT) return namedKey("shift+tab", phase);
  if (code in BY_CODE) return namedKey(BY_CODE[code], phase);
  const pressed = characterKey(typed[0] || (modifiers & SHIFT && shifted) || code);
  if (!pressed) return undefined;
  const latin = base >= 97 && base <= 122 && code > 0x24f ? String.fromCharCode(base) : pressed.latin;
  if (modifiers & CTRL) return namedKey(`ctrl+${latin ?? pressed.key}`, phase);
  return { ...pressed, phase, ...latin && { latin } };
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
  const prefix = /^[<=>?]/.test(parameters) ? parameters[0] : "";
  if (!/^[\d;:]*$/.test(parameters.slice(prefix.length))) return undefined;
  const fields = parameters.slice(prefix.length).split(";").map((field) => field.split(":").map(Number));
  const first = fields[0][0];
  if (prefix === "<" && fields.length === 3 && (final === "M" || final === "m")) {
    return mouse(first, fields[1][0], fields[2][0], final === "m");
  }
  if (prefix === "?" && final === "u") return { type: "keyboard", releases: (first & 2) !== 0 };
  if (prefix !== "") return undefined;
  if (parameters === "" && (final === "I" || final === "O")) return { type: "focus", focused: final === "I" };
  if (final === "u") return kittyKey(fields);
  const phase = PHASES[fields[1]?.[1] || 1];
  if ("~^$@".includes(final)) return namedKey(BY_NUMBER[first], phase);
  // With more than a modifier in front it is a report, such as the cursor's position.
  return first <= 1 || fields.length === 1 ? namedKey(BY_FINAL[final], phase) : undefined;
}

/** The meaning of `SS3 final`. */
export function singleShift(final: string): KeyEvent | undefined {
  return namedKey(final === "M" ? "enter" : BY_FINAL[final]);
}

/** The meaning of `OSC body ST`. */
export function systemCommand(body: string): Report | undefined {
  const parts = /^11;rgba?:([\da-f]{1,4})\/([\da-f]{1,4})\/([\da-f]{1,4})/i.exec(body)?.slice(1);
  if (!parts) return undefined;
  const [red, green, blue] = parts.map((hex) => Math.round(parseInt(hex, 16) * 255 / (16 ** hex.length - 1)));
  return { type: "background", rgb: red << 16 | green << 8 | blue };
}
