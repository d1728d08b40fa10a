// Writes docs/pictures/<id>.gif for each built-in game, or for those named: a clip of its demo bot at play.
import { builtinGame, builtinIds } from "../core/catalog/builtins.ts";
import { finish } from "../core/engine/machine.ts";
import { seatsOptionName } from "../core/engine/options.ts";
import { Playback } from "../core/engine/playback.ts";
import { Tester } from "../core/engine/tester.ts";
import { exportGif } from "../core/screens/export/gif.ts";
import { TRUECOLOR } from "../core/terminal/capabilities.ts";

interface Clip {
  seed: string;
  /** In place of the demo's. */
  options?: Record<string, string>;
  /** When the bot stops playing, in seconds, unless the game is over by then. */
  until: number;
  /** How many seconds before that the picture starts. */
  length: number;
}

const OPENING: Clip = { seed: "picture", until: 15, length: 15 };
const CLIPS: Record<string, Clip> = {};

for (const id of Deno.args.length > 0 ? Deno.args : builtinIds()) {
  const game = await builtinGame(id).load();
  const { demo } = game.manifest;
  const { seed, options, until, length } = CLIPS[id] ?? OPENING;
  // Where there are seats, the options already put bots in them.
  const bot = seatsOptionName(game.manifest) ? undefined : demo!.bot;
  const { recording } = new Tester(game, { seed, bot, options: { ...demo!.options, ...options } })
    .wait(until * 1000);
  const playback = finish(Playback.open(game, recording));
  playback.seek(playback.length - length * 1000);
  const gif = finish(exportGif(playback, { theme: "dark", colors: TRUECOLOR, ascii: false }));
  Deno.writeFileSync(new URL(`../docs/pictures/${id}.gif`, import.meta.url), gif);
  console.log(`docs/pictures/${id}.gif: ${Math.round(gif.length / 1000)} KB`);
}
