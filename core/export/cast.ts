import type { Work } from "../base/work/work.ts";
import type { Playback } from "../engine/run/playback.ts";
import { cleanText } from "../sdk/text.ts";
import { Palette } from "../terminal/output/palette.ts";
import { Renderer } from "../terminal/output/renderer.ts";
import type { Appearance } from "../terminal/capabilities.ts";
import { playersOf } from "./caption.ts";
import { film, HOLD, themeOf, windowFor } from "./frames.ts";

/** A longer run is sped up to fit. */
const LONGEST_CAST = 30 * 60 * 1000;

/** A run, from the playback's position on, as an asciicast of version 2. */
export function* exportCast(playback: Playback, style: Appearance): Work<string> {
  const { run } = playback;
  const { width, height } = windowFor(run);
  const lines = [JSON.stringify({
    version: 2,
    width,
    height,
    timestamp: Math.floor(Date.parse(run.header.date) / 1000) || undefined,
    title: `${cleanText(run.game.manifest.name)}: ${playersOf(run)}`,
    env: { TERM: "xterm-256color" },
  })];
  function write(time: number, output: string): void {
    if (output) lines.push(JSON.stringify([time / 1000, "o", output]));
  }

  const renderer = new Renderer(new Palette(themeOf(style), style.colors), style.ascii ? "ascii" : "unicode");
  const decoder = new TextDecoder();
  let end = 0;
  write(0, "\x1b[?25l\x1b[2J");
  yield* film(playback, style, LONGEST_CAST, ({ cells, time }) => {
    write(time, decoder.decode(renderer.render(cells)));
    end = time + HOLD;
  });
  // The cursor goes below the picture if there is room. A line feed would scroll where there is none.
  write(end, `\x1b[m\x1b[${height + 1}H\x1b[?25h`);
  return `${lines.join("\n")}\n`;
}
