// Keys in the kitty keyboard protocol, which tells presses from releases. xterm.js does not speak it.
import type { KeyStroke } from "../../../base/keys.ts";

const PHASES = { press: 1, repeat: 2, release: 3 };
const SHIFT = 1;
const CTRL = 4;

/** The number and the final character of each key that has a name. */
// deno-fmt-ignore
const NAMED: Record<string, string> = {
  up: "1A", down: "1B", right: "1C", left: "1D", home: "1H", end: "1F",
  escape: "27u", enter: "13u", tab: "9u", backspace: "127u",
  insert: "2~", delete: "3~", pageup: "5~", pagedown: "6~",
  f1: "11~", f2: "12~", f3: "13~", f4: "14~", f5: "15~", f6: "17~", f7: "18~", f8: "19~", f9: "20~", f10: "21~",
  f11: "23~", f12: "24~",
};

/** The sequence for a key that is named as in a keymap, unless it is one such as Shift, which has none. */
export function keySequence(name: string, phase: KeyStroke["phase"], text?: string): string | undefined {
  const [, modifier, key] = /^(?:(ctrl|shift)\+)?(.+)$/su.exec(name) ?? [];
  const state = `${1 + (modifier === "ctrl" ? CTRL : modifier ? SHIFT : 0)}:${PHASES[phase]}`;
  if (Object.hasOwn(NAMED, key)) return `\x1b[${NAMED[key].slice(0, -1)};${state}${NAMED[key].at(-1)}`;
  const character = key === "space" ? " " : key ?? "";
  if ([...character].length !== 1) return undefined;
  return `\x1b[${character.codePointAt(0)};${state}${text ? `;${text.codePointAt(0)}` : ""}u`;
}

/** A keyboard's key as a keymap names it. AltGr, which types characters, comes as Ctrl with Alt. */
export function keyName(
  event: { key: string; ctrlKey: boolean; altKey: boolean; shiftKey: boolean },
): string {
  const key = event.key === " " ? "space" : event.key.toLowerCase().replace(/^arrow/, "");
  if (event.ctrlKey && !event.altKey) return `ctrl+${key}`;
  return event.shiftKey && key === "tab" ? "shift+tab" : key;
}
