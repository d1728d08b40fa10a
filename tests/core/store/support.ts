import { fileURLToPath } from "node:url";
import { formatRun } from "../../../core/store/run_reader.ts";
import { FileRunStore } from "../../../core/store/files/file_store.ts";

// deno-lint-ignore no-control-regex
export const CONTROL_CODE = /[\x00-\x1f\x7f-\x9f\u202a-\u202e]/;

export function header(changes = {}) {
  return {
    ttycade: 1,
    game: "walk",
    revision: 1,
    options: { size: { width: 8, height: 5 } },
    seed: "seed",
    date: "2030-01-31T12:00:00.000Z",
    player: "Ada",
    ranking: { table: "size 8x5", label: "Score", better: "higher" },
    ...changes,
  };
}

export function moves(count, from = 0) {
  return Array.from({ length: count }, (_, at) => ({ t: (from + at) * 10, move: from + at }));
}

export function ending(score, t = 9000) {
  return { t, sum: "0123abcd", result: { outcome: "lost", score } };
}

/** A test that gets a folder of its own. */
export function testInFolder(name, body, options = {}) {
  Deno.test(name, options, async () => {
    const folder = Deno.makeTempDirSync({ prefix: "ttycade-store-" });
    try {
      await body(folder);
    } finally {
      Deno.removeSync(folder, { recursive: true });
    }
  });
}

export function unexpected(message) {
  throw new Error(message);
}

export function storeIn(data) {
  return new FileRunStore(data);
}

export async function listRuns(data) {
  return { runs: await storeIn(data).list(), problems: await storeIn(data).problems() };
}

export function pathOf(data, id) {
  return `${data}/runs/${id}.jsonl`;
}

export function names(folder) {
  return Array.from(Deno.readDirSync(folder), (entry) => entry.name).sort();
}

/** Stores a run as play does, and gives its id. */
export function play(data, entries, changes = {}) {
  const writer = storeIn(data).create(header(changes), unexpected);
  for (const entry of entries) writer.append(entry);
  writer.close();
  return writer.id;
}

/** Puts a run in the folder from outside, last played at the given second. */
export function copyIn(data, id, entries, second, changes = {}) {
  Deno.mkdirSync(`${data}/runs`, { recursive: true });
  Deno.writeTextFileSync(pathOf(data, id), formatRun({ header: header(changes), entries }));
  Deno.utimeSync(pathOf(data, id), second, second);
}

/** Starts actor.ts in a process of its own. `shell` runs before it, in the shell that it replaces. */
export function startActor(args, shell = "") {
  const script = fileURLToPath(new URL("./actor.ts", import.meta.url));
  const config = fileURLToPath(new URL("../../../deno.json", import.meta.url));
  const deno = [Deno.execPath(), "run", "-A", "--config", config, "--no-check", script, ...args];
  const [program, ...rest] = shell ? ["sh", "-c", `${shell}; exec "$@"`, "sh", ...deno] : deno;
  const child = new Deno.Command(program, { args: rest, stdin: "piped", stdout: "piped" }).spawn();
  const output = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const input = child.stdin.getWriter();
  let text = "";
  const readMore = async () => {
    const { value, done } = await output.read();
    text += value ?? "";
    return !done;
  };
  const finish = async () => {
    await input.close().catch(() => {});
    while (await readMore());
    await child.status;
    return text.split("\n").slice(0, -1);
  };
  return {
    pid: child.pid,
    tell: (line) => input.write(new TextEncoder().encode(`${line}\n`)),
    async hear() {
      while (!text.includes("\n")) if (!await readMore()) throw new Error("the actor ended early");
      const [line] = text.split("\n", 1);
      text = text.slice(line.length + 1);
      return line;
    },
    /** Ends its input, and gives the lines not yet heard. */
    finish,
    kill() {
      child.kill("SIGKILL");
      return finish();
    },
  };
}
