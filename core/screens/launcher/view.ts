import { optionTexts, type TypedOptions } from "../../engine/game/options.ts";
import type { Rect } from "../../sdk/grid.ts";
import { textWidth, truncate } from "../../sdk/text.ts";
import type { Frame, ScreenCanvas } from "../../ui/screen.ts";
import { labelOf } from "../../ui/widgets/menu_row.ts";
import { drawTitle } from "../../ui/widgets/page.ts";
import { drawParagraph, wrapWithin } from "../../ui/widgets/paragraph.ts";
import { drawLogo, LOGO_WIDTH } from "./logo.ts";
import { drawMenu, type Menu } from "./menu.ts";

export interface LauncherModel extends Menu {
  /** The choices for the selected game. */
  options?: TypedOptions;
  editOptions(): void;
  drawPreview(canvas: ScreenCanvas): void;
  drawToday(canvas: ScreenCanvas): void;
  /** On a host it takes the place of the previews, unless there is room for both. */
  lobby?: { hostName?: string; headline: string; draw(canvas: ScreenCanvas, area: Rect): void };
}

const MENU_WIDTH = 29;
const ROOMY_MENU_WIDTH = 37;
const LOBBY_WIDTH = 50;
const LOBBY_ROWS = 9;
const LARGEST = { width: 280, height: 80 };
// Two for the description, and one for the options.
const ABOUT_ROWS = 3;
// Enough for the smallest canvas that a built-in game takes, and its border.
const SMALLEST_STAGE = { width: 41, height: 13 };

/** As many of the selected game's options as fit on a row, those that the player has chosen first. */
function drawOptions(
  canvas: ScreenCanvas,
  { items, selected, options = {}, editOptions }: LauncherModel,
): void {
  const { game } = items[selected];
  if (!game) return;
  const isChosen = (name: string): number => Number(Object.hasOwn(options, name));
  const texts = [...optionTexts(game.manifest, options)].filter(([, text]) => text !== "")
    .sort(([a], [b]) => isChosen(b) - isChosen(a));
  let x = 0;
  for (const [name, text] of texts) {
    if (x > 0 && x + textWidth(`${name} ${text}`) > canvas.width) break;
    x = canvas.text(x, 0, labelOf(name), { fg: "muted" }) + 1;
    x = canvas.text(x, 0, truncate(text, canvas.width - x), { fg: "accent" }) + 2;
  }
  canvas.hotspot({ x: 0, y: 0, width: x, height: 1 }, editOptions);
}

/** Returns the rows that it took. */
function drawAbout(canvas: ScreenCanvas, { items, selected }: LauncherModel): number {
  const lines = wrapWithin(items[selected].description, canvas);
  lines.forEach((line, y) => canvas.text(0, y, line));
  return lines.length;
}

function drawStage(canvas: ScreenCanvas, model: LauncherModel, showsLobby: boolean): void {
  const { label, description, game, today } = model.items[model.selected];
  const { width } = canvas;
  // Today has no row of options, and that row lets the lobby fit below it in a window of 24 rows.
  const stacked = today && showsLobby && canvas.height > 2 * LOBBY_ROWS + 2;
  const height = Math.max(SMALLEST_STAGE.height, canvas.height - ABOUT_ROWS + (stacked ? 1 : 0));
  const stage = canvas.region({ x: 0, y: 0, width, height });
  if (stacked) {
    const rows = Math.max(LOBBY_ROWS, Math.floor(height * 0.4));
    model.drawToday(stage.region({ x: 0, y: 0, width, height: height - rows }));
    model.lobby!.draw(stage, { x: 0, y: height - rows, width, height: rows });
  } else if (today) model.drawToday(stage);
  else if (showsLobby) model.lobby!.draw(stage, stage.bounds);
  else {
    stage.hotspot(stage.bounds, () => model.click(model.selected));
    if (!game) return drawParagraph(stage.box(stage.bounds, { fg: "faint", title: label }), description);
    model.drawPreview(stage);
  }
  const about = canvas.region({ x: 2, y: height, width: width - 4, height: canvas.height - height });
  const y = drawAbout(about.region({ ...about.bounds, height: ABOUT_ROWS - 1 }), model);
  drawOptions(about.region({ ...about.bounds, y }), model);
}

function drawWide(canvas: ScreenCanvas, model: LauncherModel, ascii: boolean): void {
  const { lobby } = model;
  const roomy = canvas.width >= 140 && canvas.height >= 34;
  const margin = roomy ? 2 : 1;
  const menuWidth = roomy ? ROOMY_MENU_WIDTH : MENU_WIDTH;
  const x = menuWidth + 2 * margin;
  const y = canvas.height > SMALLEST_STAGE.height + ABOUT_ROWS + 1 ? 1 : 0;
  const stage = { x, y, width: canvas.width - x - margin, height: canvas.height - 2 * y };
  const lobbyApart = lobby !== undefined && stage.width > SMALLEST_STAGE.width + LOBBY_WIDTH;
  if (lobbyApart) {
    stage.width -= LOBBY_WIDTH + 1;
    const height = Math.max(SMALLEST_STAGE.height, stage.height - ABOUT_ROWS);
    lobby.draw(canvas, { x: x + stage.width + 1, y, width: LOBBY_WIDTH, height });
  }
  drawStage(canvas.region(stage), model, lobby !== undefined && !lobbyApart);

  const left = margin + (roomy ? 3 : 1);
  const headline = lobby ? ` ${lobby.headline}` : "";
  const tagline = truncate(lobby?.hostName ?? "the terminal arcade", LOGO_WIDTH - textWidth(headline));
  drawLogo(canvas, left, margin, ascii);
  canvas.text(left, margin + 3, tagline, { fg: "muted" });
  canvas.text(left + LOGO_WIDTH - 1, margin + 3, headline, { align: "right", fg: "good" });
  const top = 2 * margin + 4;
  drawMenu(canvas.region({ x: margin, y: top, width: menuWidth, height: canvas.height - top }), model);
}

function drawNarrow(canvas: ScreenCanvas, model: LauncherModel, ascii: boolean): void {
  const tall = canvas.height >= 18;
  const menuTop = tall ? 5 : 1;
  const headline = model.lobby?.headline;
  if (tall) {
    drawLogo(canvas, (canvas.width - LOGO_WIDTH) >> 1, 1, ascii);
    canvas.text(canvas.width - 2, 4, headline ?? "", { align: "right", fg: "muted" });
  } else drawTitle(canvas, 0, "ttycade", headline);
  const aboutRows = tall ? 3 : 2;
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
  const height = Math.min(above.height, wide ? LARGEST.height : 30);
  (wide ? drawWide : drawNarrow)(above.viewport({ width, height }), model, look.ascii);
}
