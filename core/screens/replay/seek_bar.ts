import type { Playback } from "../../engine/run/playback.ts";
import { formatTime, textWidth } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Click, Frame } from "../../ui/screen.ts";
import { drawHints, hintsWidth, type KeyHint } from "../../ui/widgets/footer.ts";
import { speedText } from "../speed.ts";
import { headlineOf } from "../wording.ts";

export interface SeekBarContent {
  playing: boolean;
  speed: number;
  /** Plays or pauses. */
  toggle: Click;
  /** Where room is short, the first go first. */
  hints: KeyHint[];
}

const NARROWEST_TRACK = 12;

/** The last row of a replay: its speed, a track with a knob to drag, the time, and keys. */
export class SeekBar {
  #track = { x: 0, y: 0, width: 0 };
  #dragging = false;

  draw(
    { canvas, look: { ascii } }: Frame,
    { position, length, run }: Playback,
    content: SeekBarContent,
  ): void {
    const y = canvas.height - 1;
    const time = position >= length && run.over
      ? headlineOf(run)
      : `${formatTime(position)}/${formatTime(length)}`;
    canvas.text(1, y, content.playing ? "▶" : ascii ? "=" : "‖", { fg: "accent", bold: true });
    const x = canvas.text(3, y, speedText(content.speed, ascii).padEnd(3)) + 1;
    canvas.hotspot({ x: 0, y, width: x, height: 1 }, content.toggle);
    const hints = [...content.hints];
    const room = (): number =>
      canvas.width - x - textWidth(time) - 2 - (hints.length > 0 ? hintsWidth(hints) + 2 : 0);
    while (hints.length > 0 && room() < NARROWEST_TRACK) hints.shift();

    const width = Math.max(0, room());
    const knob = Math.round((width - 1) * position / length);
    this.#track = { x, y, width };
    canvas.fill({ x, y, width, height: 1 }, "─", { fg: "faint" });
    canvas.fill({ x, y, width: knob, height: 1 }, ascii ? "=" : "━", { fg: "accent" });
    if (width > 0) canvas.text(x + knob, y, "●", { fg: "accent" });
    drawHints(canvas, canvas.text(x + width + 1, y, time) + 2, y, hints);
  }

  /** The share of the replay that a press on the track, or a drag that began there, points at. */
  point({ phase, x, y }: Extract<UserEvent, { type: "pointer" }>): number | undefined {
    const track = this.#track;
    if (phase !== "drag") {
      this.#dragging = phase === "down" && y === track.y && x >= track.x && x < track.x + track.width;
    }
    return this.#dragging ? (x - track.x) / Math.max(1, track.width - 1) : undefined;
  }
}
