/** `ttycade/sdk`: all that a game may import. @module */

export type { BoxStyle, Canvas, Look, Style, TextStyle } from "./canvas.ts";
export { type Color, mix, rgb, type Role } from "./color.ts";
export * from "./contract.ts";
export { drawDie } from "./die.ts";
export * from "./grid.ts";
export * from "./motion.ts";
export { paintPixels } from "./pixels.ts";
export { createRandom, type Random } from "./random.ts";
export * from "./refusal.ts";
export { formatNumber, formatTime, textWidth, truncate, wrap } from "./text.ts";
export * from "./turn_queue.ts";
export type * from "./values.ts";
