import type { Point } from "../../sdk/grid.ts";
import type { Frame } from "../../ui/screen.ts";

const FROM = 3;
const STEP = 400;

/** Gives the player a moment before a real-time game goes on. */
export class Countdown {
  endsAt?: number;

  start(now: number): void {
    this.endsAt = now + FROM * STEP;
  }

  stop(): void {
    this.endsAt = undefined;
  }

  draw({ canvas, now, requestFrame }: Frame, focus: Point | undefined): void {
    const left = this.endsAt! - now;
    const middle = (canvas.height - 4) >> 1;
    // It must not hide what the player is about to steer.
    const y = focus && Math.abs(focus.y - middle - 1) <= 2 ? Math.max(0, focus.y - 5) : middle;
    const area = { x: (canvas.width - 9) >> 1, y, width: 9, height: 3 };
    canvas.fill(area, " ", { bg: "background" });
    canvas.box(area, { fg: "accent" });
    canvas.text(area.x + 4, y + 1, String(Math.ceil(left / STEP)), { bold: true });
    requestFrame(left % STEP || STEP);
  }
}
