// This brings in the encoder and the font, so import it only when a GIF is asked for.
import type { Work } from "../base/work/work.ts";
import { STANDARD_WINDOW } from "../engine/game/options.ts";
import type { Playback } from "../engine/run/playback.ts";
import type { Appearance } from "../terminal/capabilities.ts";
import { film, HOLD, windowFor } from "./frames.ts";
import { GifWriter } from "./gif_writer.ts";
import { type Patch, Raster } from "./raster.ts";

/** A longer run is sped up to fit. A larger window gets less, as each of its frames costs more. */
const LONGEST_GIF = 3 * 60 * 1000;

/** A run, from the playback's position on, as an animated GIF. */
export function* exportGif(playback: Playback, style: Appearance): Work<Uint8Array> {
  const window = windowFor(playback.run);
  const longest = LONGEST_GIF * STANDARD_WINDOW.width * STANDARD_WINDOW.height /
    (window.width * window.height);
  const raster = new Raster(window, style);
  const writer = new GifWriter();
  // A frame is written with its length, which is known only when the next one comes.
  let shown: { patch: Patch; time: number } | undefined;
  yield* film(playback, style, longest, ({ cells, time }) => {
    const patch = raster.paint(cells);
    if (patch) {
      if (shown) writer.add(shown.patch, time - shown.time);
      shown = { patch, time };
    }
  });
  writer.add(shown!.patch, HOLD);
  return writer.finish();
}
