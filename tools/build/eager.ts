// V8 compiles a function when it is first called, unless it stands in parentheses. Only those compiled at once
// get into Deno's code cache, so the functions behind the first frame are put in parentheses.
import type { Metafile } from "esbuild";

// These follow the layout of esbuild's output when it is not minified, where only the top level is unindented.
const MODULE_START = /^(?=\/\/ \S+\.\w+$)/m;
const DECLARATION = /^(?:async )?function\*? ([\w$]+)\(.*?^\}$/gms;
const INITIALIZER = /__esm\(\{\n {2}(async )?"[^"\n]+"\(\) \{$(.*?)^ {2}\}\n\}\);$/ms;

/** Some modules and all that they import statically. */
export function withImports({ inputs }: Metafile, roots: string[]): Set<string> {
  const found = new Set(roots);
  for (const module of found) {
    for (const { path, kind } of inputs[module].imports) {
      if (kind === "import-statement" && path in inputs) found.add(path);
    }
  }
  return found;
}

/** Marks the functions of some modules in a bundle that is not yet minified. Methods cannot be marked. */
export function compileEagerly(code: string, modules: ReadonlySet<string>): string {
  // Declarations are hoisted, so the variables that replace them come first.
  const hoisted: string[] = [];
  const parts = code.split(MODULE_START).map((part) => {
    if (!modules.has(part.slice("// ".length, part.indexOf("\n")))) return part;
    return part
      .replace(DECLARATION, (whole, name) => (hoisted.push(`var ${name} = (${whole});\n`), ""))
      .replace(INITIALIZER, (_, async = "", body) => `__esm({ init: (${async}function () {${body}}) });`);
  });
  return hoisted.join("") + parts.join("");
}
