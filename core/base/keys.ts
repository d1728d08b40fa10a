// The names of keys. A key goes by its lowercase character, or as "up", "space", "enter", "ctrl+r"...

export interface KeyStroke {
  /** The key's name, as in a keymap. */
  key: string;
  /** The Latin letter in the same place on the keyboard, for a letter of another script. */
  latin?: string;
  /**
   * Under the kitty keyboard protocol, a number for the physical key: the keypad's Left has one of its own. Keys
   * that have only one name, such as the arrows, have none, so `code ?? key` tells any two keys apart.
   */
  code?: number;
  /** What it types, if anything. */
  text?: string;
  /** Only terminals with the kitty keyboard protocol tell `repeat` and `release` from `press`. All three have the same `key`. */
  phase: "press" | "repeat" | "release";
}

/** Keys for up, right, down and left. The arrows work in every preset. */
export const PRESETS = {
  default: ["wdsa", "kljh"],
  arrows: [],
  azerty: ["zdsq", "kljh"],
  dvorak: [",eoa"],
  colemak: ["wsra"],
} as const satisfies Record<string, readonly string[]>;

export type Preset = keyof typeof PRESETS;

/** Keys that nothing may be bound to. */
export const RESERVED_KEYS: readonly string[] = ["escape", "ctrl+c", "ctrl+z", "ctrl+l"];

// deno-fmt-ignore
export const NAMED_KEYS: readonly string[] = [
  "up", "down", "left", "right", "space", "enter", "tab", "shift+tab", "backspace", "delete", "insert",
  "home", "end", "pageup", "pagedown", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
];

const ARROWS: Record<string, string> = { up: "↑", right: "→", down: "↓", left: "←" };

/** Whether something may be bound to this key. Terminals send Ctrl-H, I, J and M as other keys. */
export function isBindable(key: string): boolean {
  if (RESERVED_KEYS.includes(key)) return false;
  return NAMED_KEYS.includes(key) || /^ctrl\+[a-gk-ln-z]$/.test(key) ||
    (/^[\p{L}\p{N}\p{P}\p{S}]$/u.test(key) && key === key.toLowerCase());
}

/** A key as it is shown: "↑", "Space", "Ctrl-R", "q". */
export function keyLabel(key: string, ascii = false): string {
  if (!ascii && Object.hasOwn(ARROWS, key)) return ARROWS[key];
  if (key === "escape") return "Esc";
  if ([...key].length === 1) return key;
  return key.split("+").map((part) => part[0].toUpperCase() + part.slice(1)).join("-");
}
