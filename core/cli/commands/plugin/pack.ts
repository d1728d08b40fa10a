import { basename, join, sep } from "node:path";
import { linkTarget } from "../../../base/atomic_file.ts";
import { UsageError } from "../../../base/errors.ts";
import { attempt, readLimited } from "../../../base/files.ts";
import { MAX_ARCHIVE_BYTES, packPlugin } from "../../../catalog/packages/archive.ts";
import { readPluginFolder } from "../../../catalog/packages/folder.ts";
import { MANIFEST_FILE } from "../../../catalog/plugin_names.ts";
import { isModule } from "../../../sandbox/protocol.ts";
import type { Call } from "../../command.ts";
import { shellWord } from "../../output.ts";
import { writeOutput } from "../../files/output_file.ts";
import { textFlag } from "../../parse.ts";

const GZIP_START = String([0x1f, 0x8b]);

/** Whether a path names code, a file of the package, or anything in its folder but an earlier packed file. */
function isSourceFile(path: string, folder: string, packaged: Iterable<string>): boolean {
  const name = basename(attempt(() => linkTarget(path)) ?? path);
  if (isModule(name) || name === MANIFEST_FILE) return true;
  const real = attempt(() => Deno.realPathSync(path));
  if (!real?.startsWith(Deno.realPathSync(folder) + sep)) return false;
  if ([...packaged].some((file) => attempt(() => Deno.realPathSync(join(folder, file))) === real)) {
    return true;
  }
  return Deno.statSync(real).size > 0 &&
    attempt(() => String(readLimited(real, MAX_ARCHIVE_BYTES).subarray(0, 2))) !== GZIP_START;
}

function isStandardOutput(path: string): boolean {
  const [file, stdout] = [path, "/dev/stdout"].map((each) => attempt(() => Deno.statSync(each)));
  return path === "-" || Boolean(file?.ino && file.ino === stdout?.ino && file.dev === stdout.dev);
}

export async function pluginPack(call: Call): Promise<void> {
  const folder = call.args[0]!;
  const plugin = await readPluginFolder(folder);
  const { id, name, version } = plugin.manifest;
  // No version in the name: the file is the source that players update from.
  const output = textFlag(call, "output") ?? `${id}.tgz`;
  if (isSourceFile(output, folder, plugin.files.keys())) {
    throw new UsageError(`${output} is a source file: name another with -o, such as ${id}-${version}.tgz.`);
  }
  const packed = await packPlugin(plugin);
  if (isStandardOutput(output)) {
    if (Deno.stdout.isTerminal()) {
      throw new UsageError("A packed plugin is not text: send it to a file or a pipe.");
    }
    return call.io.printBytes(packed);
  }
  writeOutput(output, packed);
  call.io.print(`Packed ${name} ${version}. To install it: ttycade plugin add ${shellWord(output)}`);
}
