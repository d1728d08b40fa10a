// Launch to first frame.
import { execute, medians, ROOT, SCRATCH } from "./measure.ts";
import { emptyStartUp, forms, freshHome, SOURCE, timeToText } from "./product.ts";
import { type Row, within } from "./rows.ts";

const ROUNDS = 61;
const PLUGINS = 50;

export async function* launch(): AsyncGenerator<Row> {
  const home = freshHome();
  for await (const [form, arcade] of forms()) {
    const limit = form === "source" ? 4 : 3;
    const [empty, launcher, snake] = await medians(ROUNDS, [
      emptyStartUp,
      () => timeToText(arcade, home),
      () => timeToText([...arcade, "snake"], home),
    ]);
    yield within(`Launch to the launcher's first frame, from ${form}`, limit, "an empty script", [
      launcher,
      empty,
    ]);
    yield within(`Launch to Snake's first frame, from ${form}`, limit, "an empty script", [snake, empty]);
  }
}

export async function* plugins(): AsyncGenerator<Row> {
  const [full, bare] = [freshHome(), freshHome()];
  const model = `${ROOT}examples/2048`;
  const manifest = JSON.parse(Deno.readTextFileSync(`${model}/plugin.json`));
  for (let number = 1; number <= PLUGINS; number++) {
    const folder = Deno.makeTempDirSync({ dir: SCRATCH });
    Deno.copyFileSync(`${model}/mod.ts`, `${folder}/mod.ts`);
    Deno.writeTextFileSync(`${folder}/plugin.json`, JSON.stringify({ ...manifest, id: `game-${number}` }));
    execute([...SOURCE, "plugin", "add", folder], full);
  }
  const times = await medians(ROUNDS, [() => timeToText(SOURCE, full), () => timeToText(SOURCE, bare)]);
  yield within(`Launcher start with ${PLUGINS} installed plugins`, 1.2, "with none", times);
}
