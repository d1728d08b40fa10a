import { FROM_SOURCE, scratchFolder } from "./cli.ts";
import { shellCommand } from "./pty.ts";

/** A value for PATH on which `ttycade` runs the source, and `deno` is the one that runs the tests. */
export function pathWithTtycade() {
  const folder = scratchFolder();
  const script = `#!/bin/sh\nexec ${shellCommand(FROM_SOURCE)} "$@"\n`;
  // A shell writes it: a file that this process had open as another test forked would be "busy" to run.
  const write = 'printf %s "$1" > ttycade && chmod +x ttycade';
  new Deno.Command("sh", { args: ["-c", write, "sh", script], cwd: folder }).outputSync();
  Deno.symlinkSync(Deno.execPath(), `${folder}/deno`);
  return `${folder}:${Deno.env.get("PATH")}`;
}
