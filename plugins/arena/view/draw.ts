import { type Canvas, clamp, type Color, hasShades, Pixels, textWidth } from "ttycade/sdk";
import { ENDING_TIME } from "../effects.ts";
import { canHurry, SCORES_TIME } from "../rules.ts";
import { drawCountdown } from "./countdown.ts";
import { drawGround, paintGround } from "./ground.ts";
import { type Layout, layoutFor, middleOf, NARROWEST_PANEL } from "./layout.ts";
import { type Call, colorOf, fateText, verdict } from "./looks.ts";
import { drawPanel } from "./panel.ts";
import { drawScoreboard, scoreboardSize } from "./scoreboard.ts";
import { drawSnakes, paintSnakes } from "./snakes.ts";

/** For how many steps a death is the news. */
const NEWS_STEPS = 16;

/** What the bottom wall says, with shorter ways to say it. */
function caption({ state, seat, keys, spectating }: Call, room: number): { texts: string[]; fg: Color } {
  const { snakes, step, winner } = state;
  if (state.phase !== "playing") {
    return {
      texts: [verdict(state), winner === null ? "Draw" : `${snakes[winner].name} wins`],
      fg: winner === null ? "text" : colorOf(winner),
    };
  }
  const dead = [...snakes.keys()].filter((seat) =>
    step - (snakes[seat].death?.step ?? -Infinity) < NEWS_STEPS
  );
  const latest = dead.find((one) => one === seat) ??
    dead.sort((a, b) => snakes[b].death!.step - snakes[a].death!.step)[0];
  if (latest !== undefined) {
    const { name, death } = snakes[latest];
    const fate = fateText(state, death!, Infinity);
    const short = fateText(state, death!, room - textWidth(name) - 2);
    return { texts: [`${name} ${fate}`, `${name}: ${short}`], fg: colorOf(latest) };
  }
  const hurry = seat !== undefined && !spectating && canHurry(state, seat);
  return { texts: hurry ? [`Press ${keys.hurry} to hurry`, `${keys.hurry}: hurry`] : [], fg: "accent" };
}

function drawField(window: Canvas, call: Call, layout: Layout): void {
  const { state, seat, look } = call;
  // A board that does not fit follows the viewer's snake, or else one that lives.
  const followed = [state.snakes[seat ?? 0], ...state.snakes].find(({ death }) => !death) ??
    state.snakes[seat ?? 0];
  const field = window.viewport(layout, middleOf(layout, followed.body[0]));
  if (hasShades(look)) {
    const pixels = new Pixels(layout);
    paintGround(pixels, call, layout);
    paintSnakes(pixels, call, layout);
    pixels.draw(field, look);
  }
  if (layout.tiled) drawGround(field, call, layout);
  drawSnakes(field, call, layout);
  if (state.step === 0) drawCountdown(window, field, call, layout);

  const room = window.width - 2;
  const { texts, fg } = caption(call, room);
  const text = texts.find((text) => textWidth(text) <= room);
  const style = { fg, bg: "background", bold: true, align: "center" } as const;
  if (text) window.text(window.width >> 1, window.height - 1, ` ${text} `, style);
}

export function draw(call: Call): void {
  const { canvas, state, look, now } = call;
  const layout = layoutFor(canvas, state, look);
  const size = {
    width: Math.min(layout.width, canvas.width - 1 - NARROWEST_PANEL),
    height: Math.min(layout.height, canvas.height),
  };
  const untilScores = state.phase === "scores" ? state.due - SCORES_TIME + ENDING_TIME - now : Infinity;
  if (state.phase === "scores" && untilScores > 0) call.requestFrame(untilScores);
  const needed = scoreboardSize(call);
  if (untilScores <= 0 && (needed.width > size.width || needed.height > size.height)) {
    return drawScoreboard(canvas, call);
  }

  const spare = canvas.width - size.width;
  const gap = spare > 24 ? 2 : 1;
  const panelWidth = clamp(spare - 2 * gap, NARROWEST_PANEL, 30);
  const height = clamp(3 * state.snakes.length + 2, size.height, canvas.height);
  const stage = canvas.viewport({ width: size.width + gap + panelWidth, height });
  const window = stage.region({ x: 0, y: height - size.height >> 1, ...size });
  const top = size.height > 3 * state.snakes.length + 3 ? 1 : 0;
  drawField(window, call, layout);
  drawPanel(stage.region({ x: size.width + gap, y: top, width: panelWidth, height: height - top }), call);
  if (untilScores <= 0) drawScoreboard(window, call);
}
