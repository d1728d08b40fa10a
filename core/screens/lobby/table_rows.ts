// Tables as the rows of a list, in the launcher and on the screen that lists them all.
import type { Lobby, TableSummary } from "../../arcade/lobby.ts";
import { truncate } from "../../sdk/text.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";
import { stateText } from "./wording.ts";

/** The player's own tables, and then all at which someone is. */
export function listedTables({ ownTables, overview }: Lobby): TableSummary[] {
  const own = new Set(ownTables.map(({ code }) => code));
  return [...ownTables, ...overview.tables.filter(({ code, empty }) => !empty && !own.has(code))];
}

/** Whether picking a table takes a seat at it. Otherwise it is watched. */
export function canJoin({ ownTables }: Lobby, table: TableSummary): boolean {
  return table.free > 0 || ownTables.some(({ code }) => code === table.code);
}

export function drawTableRow(canvas: ScreenCanvas, table: TableSummary, selected = false): void {
  const { width } = canvas;
  const wide = width >= 60;
  const watchers = wide && table.spectators > 0 ? `, ${table.spectators} watching` : "";
  const state = table.started && !table.watchable ? "no watching" : stateText(table) + watchers;
  const gameX = width < 40 ? 0 : 6;
  const peopleX = gameX + (wide ? 17 : 14);
  if (gameX > 0) canvas.text(0, 0, table.private ? "priv." : table.code, { fg: "muted" });
  const game = truncate(table.gameName, peopleX - gameX - 1);
  canvas.text(gameX, 0, game, selected ? { fg: "accent", bold: true } : {});
  canvas.text(peopleX, 0, truncate(table.people.join(", "), width - peopleX - state.length - 1));
  canvas.text(width - 1, 0, state, { align: "right", fg: table.free > 0 ? "good" : "muted" });
}
