// Writes a bot that already plays. Its types are worked out from positions of the game, so it needs no import.
import { UsageError } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import { wait, type Work } from "../base/work/work.ts";
import { canonicalJson } from "../engine/game/checksum.ts";
import { ask, type LoadedGame, newId } from "../engine/game/machine.ts";
import { resolveOptions, STANDARD_WINDOW } from "../engine/game/options.ts";
import { createHeader } from "../engine/run/header.ts";
import { Run } from "../engine/run/run.ts";
import { createRandom } from "../sdk/random.ts";
import type { Json } from "../sdk/values.ts";

const GAMES = 6;
const STEPS = 60;
/** An object with more keys than this is a table, and not a record with fields. */
const MAX_FIELDS = 60;
const MAX_LITERALS = 12;

const UNSEEN = `
/** Something that was always empty in the sample games. */
// deno-lint-ignore no-explicit-any
type Unseen = any;
`;

interface Samples {
  views: Json[];
  moves: Json[];
}

/** For a game that does not list its moves: those that its keys make, or else its own bot's. */
function* guessMoves({ game, machine, now }: Run, seat: number): Work<Json[]> {
  const viewer = newId();
  const moves: Json[] = [];
  yield* wait(machine.addViewer(viewer, seat));
  for (const action of Object.keys(game.manifest.actions)) {
    const answer = yield* wait(
      machine.input(viewer, { type: "action", action, held: [], skipped: false }, now),
    );
    if ("move" in answer && answer.move !== undefined) moves.push(answer.move);
  }
  machine.removeViewer(viewer);
  const [name] = game.features.bots;
  const move = moves.length === 0 && name ? yield* ask(machine, { kind: "bot", name, seat, now }) : undefined;
  return move === undefined ? moves : [move];
}

function* sample(game: LoadedGame): Work<Samples> {
  const samples: Samples = { views: [], moves: [] };
  const random = createRandom("samples");
  const options = resolveOptions(game.manifest, {}, { window: STANDARD_WINDOW, player: "Player" });
  for (let index = 0; index < GAMES; index++) {
    const run = yield* Run.start(
      game,
      createHeader(game, { options, seed: `${index}`, player: "Player", date: "" }),
    );
    for (let step = 0; step < STEPS && !run.over; step++) {
      const seat = random.pick(run.inTurn);
      const view = yield* ask(run.machine, { kind: "view", seat, moves: true });
      const moves = view.moves?.map(({ move }) => move) ?? (yield* guessMoves(run, seat));
      samples.views.push(view.state);
      samples.moves.push(...moves);
      if (moves.length > 0) yield* run.move(random.pick(moves), seat);
      if (run.due !== undefined) yield* run.advance(run.due);
    }
    run.machine.dispose();
  }
  return samples;
}

function objectType(objects: Record<string, Json>[], indent: string): string {
  const keys = [...new Set(objects.flatMap(Object.keys))];
  if (keys.length === 0 || keys.length > MAX_FIELDS || keys.every((key) => /^[\d,-]+$/.test(key))) {
    return `Record<string, ${typeOf(objects.flatMap(Object.values), indent)}>`;
  }
  const fields = keys.map((key) => {
    const values = objects.filter((object) => Object.hasOwn(object, key)).map((object) => object[key]);
    const name = /^[a-z_$][\w$]*$/i.test(key) ? key : literal(key);
    return `${name}${values.length < objects.length ? "?" : ""}: ${typeOf(values, `${indent}  `)}`;
  });
  const line = `{ ${fields.join("; ")} }`;
  return line.length <= 60
    ? line
    : `{\n${fields.map((field) => `${indent}  ${field};\n`).join("")}${indent}}`;
}

/** JSON in ASCII: what a plugin wrote must stay data in the file, and harmless in a terminal. */
function literal(value: Json): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A TypeScript type that all these values have. */
function typeOf(values: Json[], indent = ""): string {
  if (values.every((value) => value === null)) return "Unseen";
  const lists = values.filter((value) => Array.isArray(value));
  const objects = values.filter((value) => isObject(value)) as Record<string, Json>[];
  const item = lists.length > 0 && typeOf(lists.flat(), indent);
  return [
    ...["boolean", "number", "string"].filter((type) =>
      values.map((value) => typeof value as string).includes(type)
    ),
    ...item ? [/^(\w+|\{[^|]*\})(\[\])*$/.test(item) ? `${item}[]` : `Array<${item}>`] : [],
    ...objects.length > 0 ? [objectType(objects, indent)] : [],
    ...values.includes(null) ? ["null"] : [],
  ].join(" | ");
}

/** The source of a new bot. `command` is how to watch it play. */
export function* newBotSource(game: LoadedGame, command: string): Work<string> {
  const { views, moves } = yield* sample(game);
  const seen = [...new Map(moves.map((move) => [canonicalJson(move), move])).values()];
  if (seen.length === 0) {
    throw new UsageError(
      `${game.manifest.name} does not list its moves, and no key makes one, so no bot can be written for it.`,
    );
  }
  const [view, move] = [typeOf(views), typeOf(seen)];
  const listed = game.features.moves;
  const examples = seen.slice(0, MAX_LITERALS).map(literal);
  const body = listed
    ? "return moves.length > 0 ? random.pick(moves).move : undefined;"
    : `// The game does not list its legal moves. These are some that it makes.\n  return random.pick<Move>([${
      examples.join(", ")
    }]);`;
  return `// A bot for the game ${game.manifest.id}. To watch it play: ${command}
// It runs in a sandbox, and may import "ttycade/sdk" and the files in its folder.

/** What your seat may know. This type was worked out from sample games, so it may lack a rare field. */
export type View = ${view};
${/\bUnseen\b/.test(view + move) ? UNSEEN : ""}
/** Such as ${examples.slice(0, 4).join(", ").replaceAll("*/", "*\\/")}. */
export type Move = ${move};

export interface Call {
  state: View;${listed ? "\n  /** The legal moves. */\n  moves: { move: Move; name: string }[];" : ""}
  /** The index of your seat; 0 in a game without seats. */
  seat: number;
  /** Game time, in milliseconds. */
  now: number;
  /** Your own notes, empty at the start of each game. */
  memory: Record<string, unknown>;
  /** Use it in place of Math.random, so that a seed repeats a game. */
  random: {
    next(): number;
    int(bound: number): number;
    chance(probability: number): boolean;
    pick<Item>(items: readonly Item[]): Item;
    shuffle<Item>(items: Item[]): Item[];
  };
}

/** Returns a move, or undefined to pass. A real-time game asks once before each tick. */
export default function play({ ${listed ? "moves, " : ""}random }: Call): Move | undefined {
  ${body}
}
`;
}
