import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { builtinGame, builtinIds } from "../core/catalog/builtins.ts";
import { ROOT } from "./support/cli.ts";

/** What each folder of core imports. It may also use what those use. */
const IMPORTS = {
  sdk: [],
  base: ["sdk"],
  engine: ["base"],
  terminal: ["base"],
  sandbox: ["engine"],
  catalog: ["sandbox"],
  store: ["engine"],
  bots: ["sandbox", "store"],
  arcade: ["catalog", "store"],
  ui: ["terminal"],
  screens: ["ui", "arcade"],
  export: ["engine", "terminal"],
  authoring: ["catalog", "screens"],
  server: ["screens"],
  cli: ["authoring", "bots", "export", "server"],
};

const DOES_IO = /\b(Deno\.|console\.|performance\.|Date\.now|new Date|Math\.random|setTimeout|fetch\()/;
const USES_PROCESS =
  /\bDeno\.(env|stdin|kill|(add|remove)SignalListener)\b|\bprocess\.(env|stdin|kill|on|once)\b|\} = Deno\b(?!\.)/;
/** The files that tie the arcade to the person at this machine. */
const LOCAL_WIRING = /^core\/(cli\/|terminal\/local|store\/paths\.ts|catalog\/packages\/git)/;

const MOST_FILES = 16;

function layersBelow(layer) {
  return IMPORTS[layer].flatMap((below) => [below, ...layersBelow(below)]);
}

function sourcesIn(folder) {
  const paths = readdirSync(ROOT + folder, { recursive: true }).map((name) =>
    `${folder}/${name.replaceAll("\\", "/")}`
  );
  const sources = paths.filter((path) => path.endsWith(".ts") && !path.includes("/templates/")).map(
    (path) => {
      const text = readFileSync(ROOT + path, "utf8");
      const names = [
        ...text.matchAll(/^(?:import |(?:import|export)[^;"]*?from )"([^"]+)"|\bimport\(\s*"([^"]+)"/gm),
      ]
        .map((match) => match[1] ?? match[2]);
      return {
        path,
        text,
        imports: names.map((name) => name.startsWith(".") ? posix.join(path, "..", name) : name),
      };
    },
  );
  assert.ok(sources.length > 0, `${folder} has sources`);
  return sources;
}

const CORE = new Map(sourcesIn("core").map((source) => [source.path, source]));

/** Each import in core, as "FILE imports NAME". */
function importsWhere(isWrong) {
  return [...CORE.values()].flatMap(({ path, imports }) =>
    imports.filter((name) => isWrong(path.split("/")[1], name)).map((name) => `${path} imports ${name}`)
  );
}

Deno.test("imports in core point only to the layers below", () => {
  assert.deepEqual(readdirSync(`${ROOT}core`).sort(), Object.keys(IMPORTS).sort());
  const upward = importsWhere((layer, name) =>
    name.endsWith(".ts") && ![layer, ...layersBelow(layer)].some((to) => name.startsWith(`core/${to}/`))
  );
  assert.deepEqual(upward, []);
});

Deno.test("screens reach storage only through the arcade", () => {
  assert.deepEqual(importsWhere((layer, name) => layer === "screens" && name.startsWith("core/store/")), []);
});

Deno.test("the SDK, the engine and the games do no I/O and read no clock, nor import what does", () => {
  const pure = new Set(["core/sdk", "core/engine"].flatMap(sourcesIn).map(({ path }) => path));
  for (const path of pure) {
    assert.ok(CORE.has(path), `the SDK or the engine imports ${path}`);
    for (const name of CORE.get(path).imports) pure.add(name);
  }
  for (const { path, text } of [...Array.from(pure, (path) => CORE.get(path)), ...sourcesIn("plugins")]) {
    assert.equal(DOES_IO.exec(text)?.[0], undefined, path);
  }
});

Deno.test("there are no import cycles, not even of types or through dynamic imports", () => {
  const sources = new Map(
    [...CORE.values(), ...["plugins", "tools"].flatMap(sourcesIn)].map((each) => [each.path, each]),
  );
  const done = new Set();
  const cycles = [];
  function visit(path, trail) {
    if (trail.includes(path)) return cycles.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    if (done.has(path)) return;
    for (const name of sources.get(path)?.imports ?? []) visit(name, [...trail, path]);
    done.add(path);
  }
  for (const path of sources.keys()) visit(path, []);
  assert.deepEqual(cycles, []);
});

Deno.test("no folder of core has more than about fifteen files", () => {
  const folders = Map.groupBy(CORE.keys(), posix.dirname);
  const crowded = [...folders].filter(([, paths]) => paths.length > MOST_FILES);
  assert.deepEqual(crowded.map(([folder, paths]) => `${folder} has ${paths.length}`), []);
});

Deno.test("only the local wiring uses the environment, standard input and signals", () => {
  const users = [...CORE.values()].filter(({ path, text }) =>
    !LOCAL_WIRING.test(path) && USES_PROCESS.test(text)
  );
  assert.deepEqual(users.map(({ path }) => path), []);
});

Deno.test("a built-in game imports only the SDK and its own files", () => {
  for (const id of builtinIds()) {
    for (const { path, imports } of sourcesIn(`plugins/${id}`)) {
      for (const name of imports) {
        assert.ok(name === "ttycade/sdk" || name.startsWith(`plugins/${id}/`), `${path}: ${name}`);
      }
    }
  }
});

Deno.test("core never names a game", () => {
  // "Blocks" is also a word of plain English, so that game counts as named only in quotes.
  const names = builtinIds().flatMap((id) => [id, builtinGame(id).manifest.name.toLowerCase()])
    .map((name) => new RegExp(name === "blocks" ? `["'\`]${name}` : `\\b${name}`, "i"));
  for (const { path, text } of sourcesIn("core")) {
    for (const name of names) assert.doesNotMatch(text, name, path);
  }
});

Deno.test("only the command line imports the argument parser", () => {
  const users = sourcesIn("core").filter(({ imports }) => imports.includes("@stricli/core"));
  assert.deepEqual(users.map(({ path }) => path), ["core/cli/scanner.ts"]);
});

Deno.test("every folder in plugins is listed, under its own id", () => {
  const folders = readdirSync(`${ROOT}plugins`).filter((name) => name !== "manifest.json");
  assert.deepEqual(builtinIds().map((id) => builtinGame(id).manifest.id).sort(), folders.sort());
});
