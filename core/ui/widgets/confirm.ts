import type { Point } from "../../sdk/grid.ts";
import type { ScreenHost } from "../screen.ts";
import { Dialog } from "./dialog.ts";

export interface Question {
  title: string;
  text: string;
  /** The labels of the two answers, whose keys are y and n. */
  yes: string;
  no: string;
  /** A point of the screen below that should stay in sight. */
  avoid?: Point;
}

/** Asks before something is done that cannot be taken back. */
export function confirmDialog(
  stack: ScreenHost,
  { title, text, yes, no, avoid }: Question,
  pick: () => void,
): Dialog {
  const choices = [{ label: yes, keys: ["y"], pick }, { label: no, keys: ["n"] }];
  return new Dialog(stack, { title, color: "warn", rows: [{ text }], choices, width: 34, avoid });
}
