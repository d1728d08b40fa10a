// What the fields of a manifest must be to each other, once each has the right shape.
import { UsageError } from "../../base/errors.ts";
import {
  type ChoiceOption,
  COMMANDS,
  type Condition,
  type Manifest,
  type NumberOption,
  type OptionSpec,
  RANDOM_BOT,
  RUNTIME_FLAGS,
  type SeatsOption,
  type SizeOption,
} from "../../engine/game/manifest.ts";
import { fixedOptions } from "../../engine/game/levels.ts";
import { acceptedText, type TypedOptions } from "../../engine/game/options.ts";
import { isPossible } from "../../engine/game/stored_options.ts";
import { advise } from "../../base/suggest.ts";
import { isDirection } from "../../sdk/grid.ts";
import { quote } from "../wording.ts";

/** A field's path, and the rest of a sentence about it. */
export type Complaint = [field: string, problem: string];
type Complaints = Generator<Complaint, void>;

/** `ttycade resume` takes a game's id or "last". */
export const RESERVED_IDS: readonly string[] = [...COMMANDS, "last"];

function repeated(items: readonly string[]): string | undefined {
  return items.find((item, index) => items.indexOf(item) < index);
}

function noneOf(value: string, what: string, candidates: readonly string[]): string {
  const advice = candidates.length > 0 ? advise(value, candidates) : "there are none, so remove it.";
  return `names ${quote(value)}, which is not ${what}: ${advice}`;
}

function* actionComplaints({ actions }: Manifest): Complaints {
  const owners = new Map<string, string>();
  for (const [name, { keys = [], held, repeat }] of Object.entries(actions)) {
    if (held && repeat) {
      yield [`actions.${name}.repeat`, 'is set beside "held", which has no repeats: keep one.'];
    }
    const field = `actions.${name}.keys`;
    if (keys.length === 0 && !isDirection(name)) yield [field, 'has no key: add one, such as ["space"].'];
    for (const key of keys) {
      const owner = owners.get(key);
      if (owner) yield [field, `has ${quote(key)}, which "${owner}" has already: give each key one action.`];
      owners.set(key, name);
    }
  }
}

function* choiceComplaints({ choices, aliases = {}, default: chosen }: ChoiceOption): Complaints {
  const typed = choices.map((choice) => choice.toLowerCase());
  const twice = repeated(typed);
  if (twice) yield ["choices", `has ${quote(twice)} twice, letter case aside: remove one.`];
  const padded = choices.find((choice) => choice !== choice.trim());
  if (padded) yield ["choices", `has spaces around ${quote(padded)}: remove them.`];
  if (chosen !== undefined && !choices.includes(chosen)) {
    yield ["default", noneOf(chosen, "a choice", choices)];
  }
  for (const [alias, choice] of Object.entries(aliases)) {
    const field = `aliases.${alias}`;
    if (alias !== alias.trim().toLowerCase()) yield [field, "can never be typed: write it in lowercase."];
    if (typed.includes(alias)) yield [field, "is a choice already: remove the alias."];
    if (!choices.includes(choice)) yield [field, noneOf(choice, "a choice", choices)];
  }
}

function* numberComplaints(spec: NumberOption): Complaints {
  for (const field of ["min", "max", "default"] as const) {
    if (!spec.decimal && !Number.isInteger(spec[field])) {
      yield [field, 'is a fraction: use a whole number, or add "decimal": true.'];
    }
    // Defaults pass through the same reader as typed values, which knows no exponents.
    if (String(spec[field]).includes("e")) yield [field, "is too near zero: use 0, or at least 0.000001."];
  }
  if (spec.min > spec.max) yield ["min", `is above "max": use at most ${spec.max}.`];
  if (!isPossible(spec, spec.default)) yield ["default", `is out of range: use ${acceptedText(spec)}.`];
}

function* sizeComplaints({ min, max, standard }: SizeOption): Complaints {
  for (const axis of [0, 1]) {
    if (min[axis] > max[axis]) yield ["min", `is above "max": use at most [${max.join(", ")}].`];
    if (standard[axis] < min[axis] || standard[axis] > max[axis]) {
      yield ["standard", `is out of range: use from [${min.join(", ")}] to [${max.join(", ")}].`];
    }
  }
}

function* seatsComplaints({ min, max, default: seats }: SeatsOption): Complaints {
  if (min > max) yield ["min", `is above "max": use at most ${max}.`];
  if (seats.length < min || seats.length > max) {
    yield ["default", `has the wrong number of seats: list from ${min} to ${max}.`];
  }
  if (seats.some((seat) => seat.includes(","))) {
    yield ["default", "has a comma in a name: list each on its own."];
  }
}

function valueComplaints(spec: OptionSpec): Iterable<Complaint> {
  switch (spec.type) {
    case "flag":
      return spec.positional ? [["positional", "is set on a flag, which takes no value: remove it."]] : [];
    case "choice":
      return choiceComplaints(spec);
    case "number":
      return numberComplaints(spec);
    case "size":
      return sizeComplaints(spec);
    case "seats":
      return seatsComplaints(spec);
    default:
      return [];
  }
}

function* whenComplaints(
  { when = {} }: { when?: Condition },
  earlier: Map<string, OptionSpec>,
  what = "an option listed before this one",
): Complaints {
  for (const [name, value] of Object.entries(when)) {
    const other = earlier.get(name);
    if (!other) yield ["when", noneOf(name, what, [...earlier.keys()])];
    else if (["size", "file", "seats"].includes(other.type)) {
      yield ["when", `names the ${other.type} option "${name}": use a flag, choice, number or text option.`];
    } else if (!isPossible(other.type === "number" ? { ...other, decimal: true } : other, value)) {
      // The first release let a whole number be compared with a fraction, so that stays allowed.
      const values = other.type === "flag" ? "true or false" : acceptedText(other);
      yield [`when.${name}`, `can never be ${quote(value)}: use ${values}.`];
    }
  }
}

function* optionComplaints({ options = {} }: Manifest): Complaints {
  const earlier = new Map<string, OptionSpec>();
  for (const [name, spec] of Object.entries(options)) {
    const field = `options.${name}`;
    if (RUNTIME_FLAGS.includes(name)) yield [field, `clashes with ttycade's own --${name}: rename it.`];
    if (name.startsWith("no-") && options[name.slice(3)]?.type === "flag") {
      yield [field, `is how the flag "${name.slice(3)}" is turned off: rename it.`];
    }
    for (const [other, { positional, type }] of earlier) {
      if (spec.positional && positional) yield [field, `is positional, like "${other}": keep only one so.`];
      if (spec.type === "seats" && type === "seats") {
        yield [field, `has seats, like "${other}": keep only one.`];
      }
    }
    for (const [part, problem] of [...valueComplaints(spec), ...whenComplaints(spec, earlier)]) {
      yield [`${field}.${part}`, problem];
    }
    const others = Object.keys(options).filter((other) => other !== name);
    for (const other of spec.excludes?.filter((other) => !others.includes(other)) ?? []) {
      yield [`${field}.excludes`, noneOf(other, "another option", others)];
    }
    earlier.set(name, spec);
  }
}

function* textsComplaints(manifest: Manifest, field: string, texts?: TypedOptions): Complaints {
  const file = Object.keys(texts ?? {}).find((name) => manifest.options?.[name]?.type === "file");
  // The first release let a demo name a file.
  if (file && field !== "demo.options") yield [field, `names the file option "${file}": use an asset.`];
  try {
    fixedOptions(manifest, texts);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    yield [field, `would be refused, as ${error.message}`];
  }
}

function* demoComplaints(manifest: Manifest): Complaints {
  if (!manifest.demo) return;
  const { bot, options } = manifest.demo;
  const bots = [...new Set([...Object.keys(manifest.bots ?? {}), RANDOM_BOT])];
  if (!bots.includes(bot)) yield ["demo.bot", noneOf(bot, "a bot", bots)];
  yield* textsComplaints(manifest, "demo.options", options);
}

function* levelComplaints(manifest: Manifest): Complaints {
  const { levels = [] } = manifest;
  const twice = repeated(levels.map(({ id }) => id));
  if (twice) yield ["levels", `has the id ${quote(twice)} twice: give each level its own.`];
  if (levels[0]?.locked) {
    yield ["levels[0].locked", "is set on the first level, which nothing opens: remove it."];
  }
  for (const [at, { options }] of levels.entries()) {
    yield* textsComplaints(manifest, `levels[${at}].options`, options);
  }
}

function* modeComplaints({ score, options = {} }: Manifest): Complaints {
  for (const [at, mode] of (score.modes ?? []).entries()) {
    for (const [part, problem] of whenComplaints(mode, new Map(Object.entries(options)), "an option")) {
      yield [`score.modes[${at}].${part}`, problem];
    }
  }
}

/** The fields that API 1 does not have, by where they are. */
function* apiComplaints(manifest: Manifest): Complaints {
  const places: [prefix: string, holder: object, fields: string[]][] = [
    ["", manifest, ["author", "homepage", "license", "daily", "levels", "savedData"]],
    ["score.", manifest.score, ["modes", "unit"]],
    ["analyze.", manifest.analyze ?? {}, ["megabytes"]],
  ];
  for (const [name, spec] of Object.entries(manifest.actions)) {
    places.push([`actions.${name}.`, spec, ["repeat"]]);
  }
  for (const [name, spec] of Object.entries(manifest.options ?? {})) {
    places.push([`options.${name}.`, spec, ["excludes", "implies", "pictures"]]);
  }
  for (const [prefix, holder, fields] of manifest.api < 2 ? places : []) {
    const field = fields.find((field) => Object.hasOwn(holder, field));
    if (field) yield [prefix + field, 'is new in API 2: set "api" to 2.'];
  }
}

/** Later complaints take it that there were no earlier ones, so only the first is to be asked for. */
export function* complaintsAbout(manifest: Manifest): Complaints {
  const { id, assets = [], bots = {}, options = {}, analyze } = manifest;
  if (RESERVED_IDS.includes(id)) yield ["id", `is "${id}", a word of ttycade's commands: choose another.`];
  const twice = repeated(assets);
  if (twice) yield ["assets", `has ${quote(twice)} twice: remove one.`];
  if (Object.hasOwn(bots, "you")) yield ["bots.you", "is the word for the player's seat: rename the bot."];
  yield* apiComplaints(manifest);
  yield* actionComplaints(manifest);
  yield* optionComplaints(manifest);
  yield* modeComplaints(manifest);
  yield* demoComplaints(manifest);
  if (manifest.daily) yield* textsComplaints(manifest, "daily.options", manifest.daily.options);
  yield* levelComplaints(manifest);
  for (const name of analyze?.options ?? []) {
    if (!Object.hasOwn(options, name)) {
      yield ["analyze.options", noneOf(name, "an option", Object.keys(options))];
    }
  }
}
