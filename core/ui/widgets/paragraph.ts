import type { Size } from "../../sdk/grid.ts";
import { truncate, wrap } from "../../sdk/text.ts";

/** Wraps text to fit an area, ending in an ellipsis if it is too long for it. */
export function wrapWithin(text: string, { width, height }: Size): string[] {
  const lines = wrap(text, width);
  if (lines.length > height && height > 0) {
    lines.push(truncate(`${lines.splice(height - 1).join(" ")} …`, width));
  }
  return lines.slice(0, height);
}
