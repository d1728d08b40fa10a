import { charactersOf, cleanKeepingJoiners } from "../../base/names.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { pressedKey } from "./navigation.ts";

/** The text that an event types or pastes. */
export function typedText(event: UserEvent): string | undefined {
  return event.type === "paste" || (event.type === "key" && pressedKey(event)) ? event.text : undefined;
}

/** A line of text after typing, pasting, Backspace or Ctrl-U, or `undefined` for any other event. */
export function editText(text: string, event: UserEvent, maxLength: number): string | undefined {
  const typed = typedText(event);
  if (typed !== undefined) return cleanKeepingJoiners(text + typed).slice(0, maxLength);
  const key = pressedKey(event);
  if (key === "backspace") return charactersOf(text).slice(0, -1).join("");
  return key === "ctrl+u" ? "" : undefined;
}
