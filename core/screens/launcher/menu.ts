import type { Listing } from "../../catalog/listing.ts";
import type { ScreenCanvas } from "../../ui/screen.ts";
import { drawList } from "../../ui/widgets/list.ts";
import { drawMenuRow, type MenuRow } from "../../ui/widgets/menu_row.ts";

export interface LauncherItem extends Pick<MenuRow, "label" | "detail" | "detailColor"> {
  description: string;
  /** Starts a group. */
  apart?: boolean;
  game?: Listing;
  /** It is the row of the daily games. */
  today?: boolean;
  /** The code of the table that it leads to. */
  table?: string;
  open(): void;
}

export interface Menu {
  items: readonly LauncherItem[];
  selected: number;
  click(index: number): void;
}

// With room for fewer games than this, the whole menu scrolls.
const FEWEST_GAME_ROWS = 5;

/** The index of the item on each row. Blank rows lie between all items if there is room, or else between groups. */
function spacedRows({ items }: Menu, height: number): (number | undefined)[] | undefined {
  const spacedBy = (gap: number): (number | undefined)[] =>
    items.flatMap(({ apart }, index) => [...Array(index && gap + (apart ? 1 : 0)), index]);
  return [spacedBy(1), spacedBy(0)].find((rows) => rows.length <= height);
}

export function drawMenu(canvas: ScreenCanvas, menu: Menu): void {
  const { items, selected, click } = menu;
  const drawItem = (index: number, y: number): void =>
    drawMenuRow(canvas, y, { ...items[index], selected: index === selected, click: () => click(index) });
  const spaced = spacedRows(menu, canvas.height);
  if (spaced) return spaced.forEach((index, y) => index === undefined || drawItem(index, y));

  // Only the games scroll where that is enough, so that however many there are, the other rows stay in sight.
  const hidden = Math.max(0, items.length - canvas.height);
  const games = items.filter(({ game }) => game);
  const scrolling = games.length - hidden >= FEWEST_GAME_ROWS ? games : items;
  const start = items.indexOf(scrolling[0]);
  for (let index = 0; index < start; index++) drawItem(index, index);
  const list = canvas.region({ ...canvas.bounds, y: start, height: scrolling.length - hidden });
  drawList(list, scrolling.length, selected - start, (index, y) => drawItem(start + index, start + y));
  for (let index = start + scrolling.length; index < items.length; index++) drawItem(index, index - hidden);
}
