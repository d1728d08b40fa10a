import { attempt } from "../../base/files.ts";
import { isSkipped } from "../../catalog/plugin_names.ts";

const WATCH_INTERVAL = 100;

/** Text that changes whenever a file of a plugin does, or a package is installed or removed. */
function stampOf(path: string, depth = 0): string {
  const info = attempt(() => Deno.statSync(path));
  if (!info?.isDirectory) return `${info?.ino} ${info?.size} ${info?.mtime?.getTime()}`;
  // A link may lead in a circle.
  const names = depth < 10 ? attempt(() => [...Deno.readDirSync(path)].map(({ name }) => name)) ?? [] : [];
  const stamps = names.filter((name) => !isSkipped(name)).sort()
    .map((name) => `${name} ${stampOf(`${path}/${name}`, depth + 1)}`);
  const packages = names.includes("node_modules") &&
    attempt(() => Deno.statSync(`${path}/node_modules`).mtime);
  return [...stamps, Number(packages)].join("\n");
}

/**
 * Calls `load` at once and after each change to a folder, one call at a time. It looks at the files instead of
 * asking for events, which stop once a folder has been deleted.
 */
export async function watchFolder(folder: string, load: () => Promise<unknown>): Promise<never> {
  let loaded = stampOf(folder);
  await load();
  for (let previous = loaded;;) {
    await new Promise((resolve) => setTimeout(resolve, WATCH_INTERVAL));
    const present = stampOf(folder);
    // Editors save in several steps, so a change has to stand for one look.
    const settled = present === previous;
    previous = present;
    if (present === loaded || !settled) continue;
    loaded = present;
    await load();
  }
}
