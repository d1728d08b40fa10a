import { GameFault } from "../../base/errors.ts";
import { type Boot, isModule, isTestFile, pluginModule, runtimeModule } from "../protocol.ts";
import { lineAt, stripTypes, transpile } from "./transpile.ts";

const SDK = "ttycade/sdk";
const TESTING = "ttycade/testing";
const SDK_MODULE = runtimeModule("core/sdk/mod.ts");
const TESTING_MODULE = runtimeModule("core/sandbox/testing.ts");
const PLUGIN = pluginModule("");
const RUNTIME = runtimeModule("");

/** The path that a relative specifier names, unless it climbs out of the root. */
function follow(importer: string, specifier: string): string | undefined {
  const parts = importer.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part !== "..") parts.push(...part === "." || part === "" ? [] : [part]);
    else if (parts.pop() === undefined) return undefined;
  }
  return parts.join("/");
}

/** The modules that exist inside the sandbox, and which may import which. Nothing is read from disk. */
export class Modules {
  readonly #files: Boot["files"];
  readonly #runtime: Boot["runtime"];
  #testing = false;

  constructor({ files, runtime }: Boot) {
    this.#files = files;
    this.#runtime = runtime;
  }

  /** Notes a module that the guest asks for. Whatever a test imports may use `ttycade/testing`. */
  enter(name: string): void {
    this.#testing ||= isTestFile(name);
  }

  /** The name of the module that an import means. Throws `GameFault` if it is not allowed. */
  resolve(importer: string, specifier: string): string {
    if (importer.startsWith(RUNTIME)) return specifier[0] === "." ? follow(importer, specifier)! : specifier;
    if (specifier === SDK) return SDK_MODULE;
    if (specifier === TESTING && this.#testing) return TESTING_MODULE;
    const from = importer.slice(PLUGIN.length);
    const relative = /^\.\.?\//.test(specifier);
    const path = relative ? follow(from, specifier) : undefined;
    if (path !== undefined && this.#files.has(path) && isModule(path)) return pluginModule(path);

    const source = this.#text(from);
    const offset = Math.max(source.indexOf(`"${specifier}"`), source.indexOf(`'${specifier}'`));
    const advice = relative
      ? this.#adviseOnPath(path)
      : specifier === TESTING
      ? "only tests may use it."
      : `a plugin imports only its own files and "${SDK}", so copy the code that you need into its folder.`;
    const place = `${from}:${lineAt(source, offset)}`;
    throw new GameFault(`"${specifier}" cannot be imported: ${advice}`, { place });
  }

  source(name: string): string {
    if (name.startsWith(RUNTIME)) return stripTypes(this.#runtime.get(name.slice(RUNTIME.length))!);
    const path = name.slice(PLUGIN.length);
    if (!this.#files.has(path)) throw new GameFault(`the plugin has no file ${path}`);
    return transpile(path, this.#text(path), (specifier) => this.resolve(name, specifier));
  }

  /** The innermost of the author's lines in a stack trace, as "file:line". */
  place(stack: string): string | undefined {
    for (const [, path, line] of stack.matchAll(/^ +at (?:[^(\n]*\()?plugin\/(.+?):(\d+)/gm)) {
      if (this.#files.has(path)) return `${path}:${line}`;
    }
    return undefined;
  }

  /** A message of the interpreter, with modules named as the author knows them. */
  reword(message: string): string {
    return message.replace(SDK_MODULE, SDK).replace(TESTING_MODULE, TESTING).replace(`'${PLUGIN}`, "'");
  }

  #text(path: string): string {
    return new TextDecoder().decode(this.#files.get(path));
  }

  #adviseOnPath(path: string | undefined): string {
    if (path === undefined) return "it is outside the plugin's folder, so copy it in.";
    if (this.#files.has(path)) {
      return `only .ts and .js files are modules, so list it under "assets" in plugin.json and read it there.`;
    }
    const stem = path.replace(/\.[jt]s$/, "");
    const meant = [".ts", ".js", "/mod.ts", "/index.ts"].find((ending) => this.#files.has(stem + ending));
    return meant ? `name the file ${stem + meant} in full.` : `the plugin has no file ${path}.`;
  }
}
