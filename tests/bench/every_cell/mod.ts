import { defineGame, rgb } from "ttycade/sdk";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export default defineGame({
  start: () => ({}),
  apply() {},
  status: () => ({ score: 0 }),
  input() {},
  draw({ canvas, time, requestFrame }) {
    const shift = Math.floor(time / 4);
    for (let y = 0; y < canvas.height; y++) {
      for (let x = 0; x < canvas.width; x++) {
        canvas.text(x, y, LETTERS[(x + y + shift) % 26], { fg: rgb((3 * x + shift) & 255, 10 * y, 128) });
      }
    }
    requestFrame();
  },
});
