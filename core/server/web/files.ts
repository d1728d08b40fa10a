// The page's files. They all come from the host itself.
import { listShipped } from "../../base/shipped.ts";

export const PAGE = "core/server/web/page";

export const PAGE_PACKAGES = ["@xterm/xterm", "@xterm/addon-webgl", "@fontsource/dejavu-mono"];

/** The packages that the page's script imports, and their addresses. */
export const IMPORT_MAP = JSON.stringify({
  imports: { "@xterm/xterm": "/page/xterm.js", "@xterm/addon-webgl": "/page/webgl.js" },
});

/** Where each file under /page/ comes from, as `readWebFile` takes it. */
export function pageFiles(): Map<string, string> {
  return new Map([
    ...listShipped(PAGE).map((path) => [path.slice(PAGE.length + 1), path] as const),
    ["xterm.js", "npm:@xterm/xterm/lib/xterm.mjs"],
    ["xterm.css", "npm:@xterm/xterm/css/xterm.css"],
    ["webgl.js", "npm:@xterm/addon-webgl/lib/addon-webgl.mjs"],
    ["font.woff2", "npm:@fontsource/dejavu-mono/files/dejavu-mono-latin-400-normal.woff2"],
  ]);
}
