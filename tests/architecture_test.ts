import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { builtinGame, builtinIds } from "../core/catalog/builtins.ts";
import { ROOT } from "./support/cli.ts";

const BELOW = {
  sdk: [],
  engine: ["sdk"],
  terminal: ["engine", "sdk"],
  catalog: ["engine", "sdk"],
  store: ["engine", "sdk"],
  screens: ["terminal", "catalog", "store", "engine", "sdk"],
  cli: ["screens", "terminal", "catalog", "store", "engine", "sdk"],
};

function sourcesIn(folder) {
  const paths = readdirSync(ROOT + folder, { recursive: true }).map((name) =>
    `${folder}/${name.replaceAll("\\", "/")}`
  );
  const sources = paths.filter((path) => path.endsWith(".ts") && !path.includes("/templates/")).map(
    (path) => {
      const text = readFileSync(ROOT + path, "utf8");
      const names = [...text.matchAll(/^(?:import|export)[^;"]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm)]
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

Deno.test("imports in core point only to the layers below", () => {
  assert.deepEqual(readdirSync(`${ROOT}core`).sort(), Object.keys(BELOW).sort());
  for (const [layer, below] of Object.entries(BELOW)) {
    const pure = layer === "sdk" || layer === "engine";
    for (const { path, imports } of sourcesIn(`core/${layer}`)) {
      for (const name of imports) {
        const allowed = name.endsWith(".ts")
          ? [layer, ...below].some((to) => name.startsWith(`core/${to}/`))
          : !pure;
        assert.ok(allowed, `${path} imports ${name}`);
      }
    }
  }
});

Deno.test("the SDK, the engine and the games do no I/O and read no clock", () => {
  for (const { path, text } of ["core/sdk", "core/engine", "plugins"].flatMap(sourcesIn)) {
    const found = /\b(Deno\.|console\.|performance\.|Date\.now|new Date|Math\.random|setTimeout|fetch\()/
      .exec(text);
    assert.equal(found?.[0], undefined, path);
  }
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
  const names = builtinIds().flatMap((id) => [id, builtinGame(id).manifest.name.toLowerCase()]);
  for (const { path, text } of sourcesIn("core")) {
    for (const name of names) assert.ok(!text.toLowerCase().includes(name), `${path} names ${name}`);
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
