// Deno downloads a package when it is first imported, which could be in the middle of a screen, and reports
// a failure as a crash. This fetches packages beforehand.
import { Failure } from "./errors.ts";

type Imports = Record<string, string>;
type Config = { imports: Imports; scopes: Record<string, Imports>; lock: string };
type Locked = Record<string, { dependencies?: string[] }>;

function readJson<Content>(url: URL): Content {
  return JSON.parse(Deno.readTextFileSync(url));
}

/** The folders, as "name/version", of some packages and of all that they depend on. */
function foldersOf(specifiers: string[], locked: Locked): string[] {
  const keys = Object.keys(locked);
  // The lockfile leaves out a version that is the only one, and appends peers after "_".
  const keyOf = (name: string): string =>
    keys.find((key) => key === name || key.startsWith(`${name}@`) || key.startsWith(`${name}_`)) ?? name;
  const found = new Set(specifiers.map((specifier) => keyOf(specifier.slice("npm:".length))));
  for (const key of found) locked[key]?.dependencies?.forEach((name) => found.add(keyOf(name)));
  return [...found].map((key) => key.replace(/^(@?[^@]+)@([^_]+).*/, "$1/$2"));
}

/** The npm packages in the `imports` of a checkout's deno.json, or in one of its `scopes`. */
function specifiersIn(root: URL, scope?: string): string[] {
  const { imports, scopes } = readJson<Config>(new URL("deno.json", root));
  return Object.values(scope ? scopes[scope] : imports).filter((target) => target.startsWith("npm:"));
}

/** Where Deno keeps those packages, and then all that they depend on. */
export function cacheFolders(root: URL, specifiers = specifiersIn(root)): URL[] {
  const { lock } = readJson<Config>(new URL("deno.json", root));
  const folders = foldersOf(specifiers, readJson<{ npm: Locked }>(new URL(lock, root)).npm);
  // Deno remembers a package that it did not find, so the cache is located by one that only the worker imports.
  const [first] = specifiersIn(root);
  const [cache] = import.meta.resolve(first).split(first.slice("npm:".length).replace(/(?!^)@/, "/"));
  return folders.map((folder) => new URL(`${cache}${folder}/`));
}

/** Where Deno keeps the package of this name, which may be in any scope. */
export function packageFolder(root: URL, name: string): URL {
  const { imports, scopes } = readJson<Config>(new URL("deno.json", root));
  return cacheFolders(root, [Object.assign({}, imports, ...Object.values(scopes))[name]])[0];
}

/** Where the cache is laid out in another way this says no, and Deno is asked. */
function areCached(root: URL, specifiers: string[]): boolean {
  try {
    const folders = cacheFolders(root, specifiers);
    // Importing a package also makes Deno download the list of its versions, if that is missing.
    const lists = folders.slice(0, specifiers.length).map((folder) => new URL("../registry.json", folder));
    return [...folders, ...lists].every((url) => Deno.statSync(url));
  } catch {
    return false;
  }
}

/** The folders of a scope's packages, or none if they have not been fetched. */
export function cachedFolders(root: URL, scope: string): URL[] {
  const specifiers = specifiersIn(root, scope);
  return areCached(root, specifiers) ? cacheFolders(root, specifiers) : [];
}

/** Deno reports a chain of causes, the deepest last. */
function explain(report: string): string {
  const cause = report.split("Stack backtrace")[0].trim().split("\n").at(-1)!
    .replace(/^\s*(\d+|error): | \(os error \d+\)|\.$/g, "");
  return /error sending request/.test(report)
    ? `The npm registry cannot be reached (${cause}): connect once, so that ttycade can download its packages.`
    : `The packages that ttycade needs cannot be downloaded: ${cause}.`;
}

async function download(root: URL, specifiers: string[]): Promise<void> {
  if (Deno.stderr.isTerminal()) console.error("Downloading the packages that ttycade needs, once...");
  const deno = (...args: string[]): Promise<Deno.CommandOutput> =>
    new Deno.Command(Deno.execPath(), { args, cwd: root, env: { NO_COLOR: "1" }, stdin: "null" }).output();
  const { success, stderr } = await deno("cache", "--quiet", ...specifiers);
  if (!success) throw new Failure(explain(new TextDecoder().decode(stderr)));
  // Only without the lockfile does Deno wait for the lists of versions. The packages work even if this fails.
  const imports = specifiers.map((specifier) => `import "${specifier}";`).join("");
  await deno("info", "--quiet", "--no-lock", `data:text/javascript,${encodeURIComponent(imports)}`);
}

export async function fetchMissing(root: URL, scope?: string): Promise<void> {
  const specifiers = specifiersIn(root, scope);
  if (!areCached(root, specifiers)) await download(root, specifiers);
}
