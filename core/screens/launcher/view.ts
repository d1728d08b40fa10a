import type { Listing } from "../../catalog/listing.ts";
import { optionTexts, type TypedOptions } from "../../engine/game/options.ts";
import { mix } from "../../sdk/color.ts";
import type { Rect } from "../../sdk/grid.ts";
import { truncate } from "../../sdk/text.ts";
import type { Frame, ScreenCanvas } from "../../ui/screen.ts";
import { drawMenuRow, labelOf } from "../../ui/widgets/menu_row.ts";
import { firstVisible } from "../../ui/widgets/navigation.ts";
import { wrapWithin } from "../../ui/widgets/paragraph.ts";

export interface LauncherItem {
  label: string;
  description: string;
  detail?: string;
  /** Starts a group. */
  apart?: boolean;
  game?: Listing;
  /** The code of the table that it leads to. */
  table?: string;
  open(): void;
}

export interface LauncherModel {
  items: readonly LauncherItem[];
  selected: number;
  /** The choices for the selected game. */
  options?: TypedOptions;
  click(index: number): void;
  editOptions(): void;
  drawPreview(canvas: ScreenCanvas): void;
  /** On a host it takes the place of the previews. */
  lobby?: { hostName?: string; headline: string; draw(canvas: ScreenCanvas, area: Rect): void };
}

// deno-fmt-ignore
const LOGO = [
  "▀█▀ ▀█▀ █ █ ▄▀▀ ▄▀▄ █▀▄ █▀▀",
  " █   █  ▀█▀ █   █▀█ █ █ █▀ ",
  " ▀   ▀   ▀   ▀▀ ▀ ▀ ▀▀  ▀▀▀",
];
// deno-fmt-ignore
const ASCII_LOGO = [
  "___ ___      _   _   _   _ ",
  " |   |  \\_/ /   /_\\ | \\ |_ ",
  " |   |   |  \\_  | | |_/ |_ ",
];
const MENU_WIDTH = 29;
const LARGEST = { width: 116, height: 32 };
const ABOUT_ROWS = 4;
// Enough for the smallest canvas that a built-in game takes, and its border.
const SMALLEST_STAGE = { width: 41, height: 13 };

function drawLogo(canvas: ScreenCanvas, x: number, y: number, ascii: boolean): void {
  (ascii ? ASCII_LOGO : LOGO).forEach((line, row) => {
    for (let column = 0; column < line.length; column += 4) {
      canvas.text(x + column, y + row, line.slice(column, column + 4), {
        fg: mix("accent", "pink", column / 24),
      });
    }
  });
}

function drawMenu(canvas: ScreenCanvas, { items, selected, click }: LauncherModel): void {
  const spaced = items.flatMap((item) => item.apart ? [undefined, item] : [item]);
  const rows = spaced.length <= canvas.height ? spaced : items;
  const first = firstVisible(rows.indexOf(items[selected]), rows.length, canvas.height);
  rows.slice(first, first + canvas.height).forEach((item, y) => {
    if (!item) return;
    const index = items.indexOf(item);
    drawMenuRow(canvas, y, { ...item, selected: index === selected, click: () => click(index) });
  });
  if (first > 0) canvas.text(0, 0, "▲", { fg: "faint" });
  if (first + canvas.height < rows.length) canvas.text(0, canvas.height - 1, "▼", { fg: "faint" });
}

/** The selected game's options, at the foot of the menu's column. */
function drawOptions(
  canvas: ScreenCanvas,
  { items, selected, options = {}, editOptions }: LauncherModel,
  room: number,
): void {
  const { game } = items[selected];
  const rows = game
    ? [...optionTexts(game.manifest, options)].filter(([, text]) => text !== "").slice(0, room - 1)
    : [];
  if (room < 2 || rows.length === 0) return;
  const top = canvas.height - rows.length - 1;
  const end = canvas.text(0, top, "Options", { fg: "muted" });
  canvas.fill({ x: end + 1, y: top, width: canvas.width, height: 1 }, "─", { fg: "faint" });
  rows.forEach(([name, text], row) => {
    const after = canvas.text(0, top + 1 + row, truncate(labelOf(name), canvas.width >> 1), { fg: "muted" });
    canvas.text(canvas.width - 1, top + 1 + row, truncate(text, canvas.width - after - 1), {
      align: "right",
    });
  });
  canvas.hotspot({ x: 0, y: top, width: canvas.width, height: rows.length + 1 }, editOptions);
}

function drawAbout(canvas: ScreenCanvas, { items, selected }: LauncherModel): void {
  wrapWithin(items[selected].description, canvas).forEach((line, y) => canvas.text(0, y, line));
}

function drawStage(canvas: ScreenCanvas, area: Rect, model: LauncherModel): void {
  const { label, game } = model.items[model.selected];
  const inside = canvas.box(area, { fg: "faint", title: label });
  canvas.hotspot(area, () => model.click(model.selected));
  if (game?.builtin) return model.drawPreview(inside);

  const { manifest } = game ?? {};
  const paragraphs = manifest ? manifest.help ?? [manifest.name] : [model.items[model.selected].description];
  const lines = wrapWithin(paragraphs.join("\n\n"), { width: inside.width - 6, height: inside.height - 2 });
  const top = (inside.height - lines.length) >> 1;
  lines.forEach((line, row) => inside.text(3, top + row, line, manifest ? { fg: "muted" } : {}));
  if (!manifest) return;
  const credit = ` plugin ${truncate(manifest.version, 16)} `;
  canvas.text(area.x + area.width - 3, area.y + area.height - 1, credit, { align: "right", fg: "muted" });
}

function drawWide(canvas: ScreenCanvas, model: LauncherModel, ascii: boolean): void {
  const x = MENU_WIDTH + 2;
  const width = canvas.width - x - 1;
  const top = canvas.height > SMALLEST_STAGE.height + ABOUT_ROWS ? 1 : 0;
  const height = Math.max(SMALLEST_STAGE.height, canvas.height - top - ABOUT_ROWS);
  if (model.lobby) model.lobby.draw(canvas, { x, y: top, width, height });
  else drawStage(canvas, { x, y: top, width, height }, model);
  if (model.lobby || model.items[model.selected].game) {
    const rows = Math.min(ABOUT_ROWS - 1, canvas.height - top - height);
    drawAbout(canvas.region({ x: x + 2, y: top + height, width: width - 4, height: rows }), model);
  }

  const menuTop = 6;
  const column = { x: 1, y: menuTop, width: MENU_WIDTH, height: canvas.height - menuTop - 1 };
  const menuRows = model.items.length + model.items.filter((item) => item.apart).length;
  drawLogo(canvas, 2, 1, ascii);
  canvas.text(2, 4, truncate(model.lobby?.hostName ?? "the terminal arcade", MENU_WIDTH - 2), {
    fg: "muted",
  });
  drawMenu(canvas.region(column), model);
  drawOptions(canvas.region({ ...column, x: 4, width: MENU_WIDTH - 5 }), model, column.height - menuRows - 1);
}

function drawNarrow(canvas: ScreenCanvas, model: LauncherModel, ascii: boolean): void {
  const tall = canvas.height >= 18;
  const menuTop = tall ? 5 : 1;
  if (tall) drawLogo(canvas, (canvas.width - LOGO[0].length) >> 1, 1, ascii);
  else {
    const end = canvas.text(1, 0, "ttycade", { fg: "accent", bold: true });
    canvas.fill({ x: end + 1, y: 0, width: canvas.width - end - 2, height: 1 }, "─", { fg: "faint" });
  }
  const headline = model.lobby ? ` ${model.lobby.headline}` : "";
  canvas.text(canvas.width - 2, tall ? 4 : 0, headline, { align: "right", fg: "muted" });
  const aboutRows = tall ? 4 : 2;
  const height = canvas.height - menuTop - aboutRows - 1;
  drawMenu(canvas.region({ x: 0, y: menuTop, width: canvas.width, height }), model);
  canvas.fill({ x: 1, y: menuTop + height, width: canvas.width - 2, height: 1 }, "─", { fg: "faint" });
  drawAbout(
    canvas.region({ x: 1, y: menuTop + height + 1, width: canvas.width - 2, height: aboutRows }),
    model,
  );
}

/** Draws all of the launcher but its footer. */
export function drawLauncher({ canvas, look }: Frame, model: LauncherModel): void {
  const above = canvas.region({ x: 0, y: 0, width: canvas.width, height: canvas.height - 1 });
  const wide = above.width >= MENU_WIDTH + 3 + SMALLEST_STAGE.width &&
    above.height >= SMALLEST_STAGE.height + 2;
  const width = Math.min(above.width, wide ? LARGEST.width : 60);
  const height = Math.min(above.height, wide ? LARGEST.height : 20);
  (wide ? drawWide : drawNarrow)(above.viewport({ width, height }), model, look.ascii);
}
