// The licences of ttycade and of what it contains.
import { Failure } from "./errors.ts";

export interface Notice {
  name: string;
  version?: string;
  /** Its SPDX name. */
  license: string;
  text: string;
}

export interface Notices {
  program: Notice[];
  /** The runtime, which only an executable contains. */
  runtime: Notice;
}

/** What a package's own files leave out, such as the code inside it, is in NAME.txt here, with + for /. */
const ADDITIONS = "core/base/licenses/";

function namesIn(folder: URL): string[] {
  return [...Deno.readDirSync(folder)].filter(({ isFile }) => isFile).map(({ name }) => name).sort();
}

function readText(folder: URL, path: string): string {
  return Deno.readTextFileSync(new URL(path, folder)).replaceAll("\r\n", "\n").replace(/^\n+|\s+$/g, "");
}

function packageNotice(root: URL, folder: URL): Notice {
  const { name, version, license } = JSON.parse(readText(folder, "package.json"));
  const additions = new URL(ADDITIONS, root);
  const texts = [
    ...namesIn(folder).filter((file) => /^(licen[cs]e|copying|notice|third.?party)/i.test(file))
      .map((file) => readText(folder, file)),
    ...namesIn(additions).filter((file) => file === `${name.replace("/", "+")}.txt`)
      .map((file) => readText(additions, file)),
  ];
  if (texts.length === 0) throw new Failure(`${name} has no licence file: put its text in ${ADDITIONS}.`);
  return { name, version, license, text: texts.join("\n\n") };
}

/** Reads them from a checkout and from the folders of some npm packages. */
export function collectNotices(root: URL, packages: URL[]): Notices {
  const own = (name: string, license: string, path: string): Notice => ({
    name,
    license,
    text: readText(root, path),
  });
  return {
    program: [
      own("ttycade", "MIT", "LICENSE"),
      own("DejaVu Sans Mono", "Bitstream-Vera", "core/export/font_license.txt"),
      ...packages.map((folder) => packageNotice(root, folder)).sort((a, b) => a.name < b.name ? -1 : 1),
    ],
    runtime: own("Deno", "MIT", `${ADDITIONS}deno.txt`),
  };
}
