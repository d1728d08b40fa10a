import { type Hole, type Jump, landing, origin } from "./board.ts";

export function columnName(column: number): string {
  return String.fromCharCode(97 + column);
}

/** A column letter and a row number from the top, as "d4". */
export function holeName([row, column]: Hole): string {
  return `${columnName(column)}${row + 1}`;
}

export function jumpName(jump: Jump): string {
  return `${holeName(origin(jump))}-${holeName(landing(jump))}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "double-arrow" as "Double arrow". */
export function layoutTitle(layout: string): string {
  return layout[0].toUpperCase() + layout.slice(1).replaceAll("-", " ");
}
