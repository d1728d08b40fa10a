import type { DrawCall } from "ttycade/sdk";
import type { Arena, View } from "../types.ts";

const COLORS = ["green", "cyan", "orange", "purple", "yellow", "blue", "pink", "red"] as const;

export function draw({ canvas, state }: DrawCall<Arena, View>): void {
  const stage = canvas.viewport({ width: 2 * state.width + 26, height: state.height + 2 });
  const field = stage.box({ x: 0, y: 0, width: 2 * state.width + 2, height: stage.height }, { fg: "muted" });
  for (const { x, y } of state.hazards) field.text(2 * x, y, "░░", { fg: "faint" });
  for (const { x, y } of state.food) field.text(2 * x, y, "●", { fg: "red" });
  state.snakes.forEach(({ name, body, health, death, wins }, seat) => {
    const fg = COLORS[seat];
    stage.text(field.width + 3, seat + 1, `${name} ${wins} ${death?.cause ?? health}`, { fg });
    if (!death) { for (const { x, y } of body) field.text(2 * x, y, "██", { fg }); }
  });
}
