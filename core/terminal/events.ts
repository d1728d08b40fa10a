import type { KeyStroke } from "../base/keys.ts";
import type { PointerInput } from "../sdk/values.ts";

export type KeyEvent = { type: "key" } & KeyStroke;

/** What a person does at the keyboard or with the mouse. */
export type UserEvent =
  | KeyEvent
  | PointerInput<never>
  | { type: "wheel"; direction: "up" | "down" }
  | { type: "paste"; text: string }
  | { type: "focus"; focused: boolean };

/** The terminal's answers to our queries. */
export type Report =
  | { type: "background"; rgb: number }
  | { type: "keyboard"; releases: boolean }
  | { type: "cursor"; column: number }
  | { type: "identity" };

export type TerminalEvent =
  | UserEvent
  /** The size or the colours changed. */
  | { type: "changed" }
  /** The process was stopped, and goes on. */
  | { type: "continued" }
  /** A signal or the end of input asks the process to exit with this code. */
  | { type: "ended"; code: number };
