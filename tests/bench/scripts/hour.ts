// Plays, draws and saves an hour of Snake. Prints the live megabytes after ten minutes and after sixty.
import { builtinGame } from "../../../core/catalog/builtins.ts";
import { STANDARD_WINDOW } from "../../../core/engine/game/options.ts";
import { FileRunStore } from "../../../core/store/files/file_store.ts";
import { botRun, frameSizes } from "../bot_play.ts";

declare const gc: () => void;

// A board that the bot cannot fill within the hour.
const run = botRun(await builtinGame("snake").load(), "perfect", "hour", { size: "50x30" });
const writer = new FileRunStore(Deno.args[0]).create(run.header, (message) => {
  throw new Error(message);
});
run.log = (entry) => writer.append(entry);
const frames = frameSizes(run, STANDARD_WINDOW, 256);

function megabytesAt(minute: number): number {
  while (run.now < minute * 60_000) if (frames.next().done) throw new Error("The game ended early.");
  gc();
  const { heapUsed, external } = Deno.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

console.log(JSON.stringify([megabytesAt(10), megabytesAt(60)]));
