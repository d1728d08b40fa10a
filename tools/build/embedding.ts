// Decides what the bundle embeds, and writes the module that holds it.
import { Buffer, isUtf8 } from "node:buffer";
import { gzipSync } from "node:zlib";
import type { Notices } from "../../core/base/notices.ts";
import * as shipped from "../../core/base/shipped.ts";
import { builtinGame, builtinIds } from "../../core/catalog/builtins.ts";
import { guestPaths } from "../../core/sandbox/shipped_parts.ts";

/** The bundle's shipped.ts, whose imports start from the root. `toPack` is by shipped path. */
export function embeddingModule(toPack: Record<string, string | Uint8Array>, notices?: Notices): string {
  const manifests = builtinIds().map((id) => builtinGame(id).manifest);
  const paths = [
    "plugins/manifest.json",
    ...manifests.flatMap(({ id, assets = [] }) =>
      ["plugin.json", ...assets].map((name) => `plugins/${id}/${name}`)
    ),
    ...guestPaths(),
    ...shipped.listShipped("core/authoring/templates"),
  ];
  const [texts, binaries, packed]: Record<string, string>[] = [{}, {}, {}];
  for (const path of paths) {
    const bytes = Buffer.from(shipped.readShipped(path));
    if (isUtf8(bytes)) texts[path] = bytes.toString();
    else binaries[path] = bytes.toString("base64");
  }
  for (const [path, content] of Object.entries(toPack)) {
    packed[path] = gzipSync(content, { level: 9 }).toString("base64");
  }
  const imports = manifests.map(({ id, entry }) => `plugins/${id}/${entry}`)
    .map((path) => `${JSON.stringify(path)}: () => import(${JSON.stringify(`./${path}`)})`);
  return `import { serveEmbedded } from "./tools/build/embedded.ts";
    export const { ${Object.keys(shipped).join(", ")} } = serveEmbedded({
      ...${JSON.stringify({ texts, binaries, packed, notices })},
      modules: { ${imports.join(", ")} },
    });`;
}
