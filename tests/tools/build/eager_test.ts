import assert from "node:assert/strict";
import * as esbuild from "esbuild";
import { compileEagerly, withImports } from "../../../tools/build/eager.ts";

const SOURCES = {
  "main.js":
    `export const answer = import("./hot.js").then(async ({ total }) => total + (await import("./cold.js")).rest());`,
  "hot.js": `import { count } from "./helper.js"; export const total = await sum();
    async function sum() { return [...count()].reduce((a, b) => a + b); }`,
  "helper.js": `export function* count() { yield 10; yield 30; }`,
  "cold.js": `export function rest() { return 2; }`,
};

Deno.test("the functions of chosen modules and their imports are marked, and the bundle still works", async () => {
  const folder = Deno.makeTempDirSync();
  try {
    for (const [name, text] of Object.entries(SOURCES)) Deno.writeTextFileSync(`${folder}/${name}`, text);
    const options = { absWorkingDir: folder, bundle: true, format: "esm", write: false, metafile: true };
    const { outputFiles, metafile } = await esbuild.build({ entryPoints: ["main.js"], ...options });
    const code = compileEagerly(outputFiles[0].text, withImports(metafile, ["main.js", "hot.js"]));
    assert.match(code, /\(async function sum\(/);
    assert.match(code, /\(function\* count\(/);
    assert.match(code, /init: \(async function \(/);
    assert.match(code, /^function rest\(/m);
    assert.equal(await (await import(`data:text/javascript,${encodeURIComponent(code)}`)).answer, 42);
  } finally {
    await esbuild.stop();
    Deno.removeSync(folder, { recursive: true });
  }
});
