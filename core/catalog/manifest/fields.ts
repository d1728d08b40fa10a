// The fields of plugin.json, one by one. Editors show each description, through the JSON Schema.
import * as v from "valibot";
import { isBindable, NAMED_KEYS, RESERVED_KEYS } from "../../base/keys.ts";
import { API_VERSION } from "../../engine/game/manifest.ts";
import { advise, listOf, nearest } from "../../base/suggest.ts";
import {
  about,
  braced,
  fields,
  type Issue,
  list,
  mustBe,
  named,
  object,
  optional,
  pair,
  text,
  whole,
  word,
} from "./shapes.ts";
import { isModule } from "../../sandbox/protocol.ts";
import { isPlainPath, KEBAB_CASE, MAX_PATH_LENGTH } from "../plugin_names.ts";
import { quote } from "../wording.ts";

const MAX_NUMBER = 1_000_000_000;
const MAX_BOARD_SIDE = 1000;
const MAX_SEATS = 16;

function keyAdvice({ input }: Issue): string {
  const key = String(input);
  const spelt = key === " " ? "space" : key.toLowerCase().replace(/^(ctrl|shift)-/, "$1+");
  if (RESERVED_KEYS.includes(spelt) || spelt === "esc") {
    return `is ${quote(key)}, which is reserved: use another key.`;
  }
  const match = isBindable(spelt) ? spelt : nearest(spelt, NAMED_KEYS);
  return `is ${quote(key)}, which is no key that a game can get: ` +
    (match ? `did you mean "${match}"?` : 'use a character, a name such as "space", or "ctrl+a".');
}

const FLAG = v.boolean(mustBe("true or false"));
const NOT_NUMBER = mustBe(`a number from -${MAX_NUMBER} to ${MAX_NUMBER}`);
const NUMBER = v.pipe(
  v.number(NOT_NUMBER),
  v.minValue(-MAX_NUMBER, NOT_NUMBER),
  v.maxValue(MAX_NUMBER, NOT_NUMBER),
);
const KEY = v.pipe(v.string(mustBe("a key's name in double quotes")), v.check(isBindable, keyAdvice));
const KEBAB_NAME = word(
  /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/,
  'lowercase letters, digits and single hyphens, starting with a letter, such as "top-speed"',
);
const PATH = v.pipe(
  text(MAX_PATH_LENGTH),
  v.check(
    isPlainPath,
    mustBe('a path inside the folder, such as "data/words.txt", with no part that starts with a dot'),
  ),
);

const CONDITION = named(
  KEBAB_NAME,
  v.union([v.string(), v.number(), v.boolean()], mustBe("text, a number, true or false")),
  8,
);
const OPTION_TEXTS = named(KEBAB_NAME, text(200, 0), 32);

const SCORE = {
  label: about('The score\'s name, such as "Score".', text(24)),
  better: about('"higher" or "lower".', v.picklist(["higher", "lower"], mustBe('"higher" or "lower"'))),
  winsOnly: optional("Whether only a win is given a rank, as with the time for a puzzle.", FLAG),
  unit: optional('"time" for a score in milliseconds. API 2.', v.literal("time", mustBe('"time"'))),
};

const LEVEL = object({
  id: about(
    'The name that its runs are kept under, such as "first-steps".',
    word(KEBAB_CASE, 'lowercase letters, digits and single hyphens, such as "first-steps"'),
  ),
  name: about("The title in the grid of levels.", text(40)),
  description: optional("A line about it.", text(200)),
  options: about("Options, written as they are typed. The others have their defaults.", OPTION_TEXTS),
  par: optional("A score to aim for.", NUMBER),
  locked: optional("Whether it opens only once the level before it is won.", FLAG),
});

const ACTION = object({
  label: about("A few words for the help. Actions with the same label share a line.", text(40)),
  keys: optional(
    'The default keys: a lowercase character, a name such as "space" or "enter", or "ctrl+a". The actions up, down, left and right need none.',
    list(KEY, 8),
  ),
  held: optional("Whether the game gets a release when the key is let go, and no repeats.", FLAG),
  repeat: optional(
    "How the action repeats while its key is down. API 2.",
    object({
      delay: about("The milliseconds before the first repeat.", whole(0, 1000)),
      interval: about("The milliseconds between repeats.", whole(0, 1000)),
    }),
  ),
});

const ANY_OPTION = {
  description: about("One line for --help and the options form.", text(200)),
  positional: optional("Whether its value may follow the game's name without the flag.", FLAG),
  separatesScores: optional("Whether runs that differ in it are ranked apart. Default: true.", FLAG),
  when: optional("The values that earlier options must have for this one to apply.", CONDITION),
  implies: optional('Whether typing it also chooses the values that "when" asks for. API 2.', FLAG),
  excludes: optional(
    "The options that may not be typed together with this one. API 2.",
    list(KEBAB_NAME, 32),
  ),
};

const OPTION_TYPES = [
  fields({
    type: v.literal("flag"),
    ...ANY_OPTION,
    default: optional("Whether it starts on. Default: false.", FLAG),
  }),
  fields({
    type: v.literal("choice"),
    ...ANY_OPTION,
    choices: about("The list of values to choose from.", list(text(40), 100, 1)),
    aliases: optional("Other lowercase spellings, each with its choice.", named(text(40), text(40), 100)),
    default: optional("One of the choices. Default: the first.", text(40)),
    pictures: optional("Whether it is chosen from a grid of starting positions. API 2.", FLAG),
  }),
  fields({
    type: v.literal("number"),
    ...ANY_OPTION,
    min: about("The least value.", NUMBER),
    max: about("The greatest value.", NUMBER),
    default: about("The value when none is given.", NUMBER),
    decimal: optional("Whether fractions are allowed.", FLAG),
  }),
  fields({
    type: v.literal("text"),
    ...ANY_OPTION,
    default: optional("The text when none is given.", text(200, 0)),
  }),
  fields({
    type: v.literal("size"),
    ...ANY_OPTION,
    standard: about("The default [width, height]. It shrinks to fit the window.", pair(1, MAX_BOARD_SIDE)),
    min: about("The smallest [width, height].", pair(1, MAX_BOARD_SIDE)),
    max: about("The largest [width, height].", pair(1, MAX_BOARD_SIDE)),
    cell: optional("The columns and rows that one cell takes. Default: [1, 1].", pair(1, 20)),
    margin: optional("The columns and rows needed around the board. Default: [0, 0].", pair(0, 100)),
  }),
  fields({ type: v.literal("file"), ...ANY_OPTION }),
  fields({
    type: v.literal("seats"),
    ...ANY_OPTION,
    min: about("The fewest seats.", whole(1, MAX_SEATS)),
    max: about("The most seats.", whole(1, MAX_SEATS)),
    default: about(
      'The list of names and bots that play. "you" is the player.',
      list(text(20), MAX_SEATS),
    ),
  }),
] as const;

const OPTION = braced(
  v.variant("type", OPTION_TYPES, ({ input }: Issue) => {
    const types = OPTION_TYPES.map((option) => option.entries.type.literal);
    if (input === undefined) return `is missing: add one of ${listOf(types)}.`;
    return `cannot be ${quote(input)}: ${advise(String(input), types)}`;
  }),
);

export const MANIFEST_FIELDS = object({
  $schema: optional("Where an editor finds this schema.", text(500)),
  id: about(
    'The name that players type, such as "my-game". Runs and scores are kept under it.',
    word(KEBAB_CASE, 'lowercase letters, digits and single hyphens, such as "my-game"'),
  ),
  name: about("The title that the launcher shows.", text(40)),
  description: about("A sentence or two for the launcher.", text(300)),
  version: about(
    'The version of this release, such as "1.0.0".',
    word(/^\d+\.\d+\.\d+([-+][0-9A-Za-z.+-]+)?$/, 'three numbers with dots between, such as "1.0.0"'),
  ),
  author: optional("Who made it. API 2.", text(100)),
  homepage: optional(
    "Its page on the web. API 2.",
    v.pipe(
      text(200),
      v.regex(/^https?:\/\/\S+$/, mustBe('an address that starts with "https://" or "http://"')),
    ),
  ),
  license: optional('Its licence, such as "MIT". API 2.', text(60)),
  api: about(`The version of the plugin contract, from 1 to ${API_VERSION}.`, whole(1, API_VERSION)),
  revision: about(
    "The revision of the rules, 1 at first. Raise it when the same moves give another result.",
    whole(1, 1_000_000),
  ),
  entry: about(
    'The module that exports the game, such as "mod.ts".',
    v.pipe(PATH, v.check(isModule, mustBe("a file that ends in .ts or .js"))),
  ),
  assets: optional("The data files that the game reads. One ending in .gz is decompressed.", list(PATH, 200)),
  minSize: about(
    "The smallest canvas as [width, height], such as [39, 11]. The window needs one more row.",
    pair(1, 250, 100),
  ),
  score: about(
    'The score\'s label and direction, such as {"label": "Score", "better": "higher"}.',
    object({
      ...SCORE,
      modes: optional(
        "Other scores. The first whose options are chosen counts instead. API 2.",
        list(object({ when: about("The values that options must have.", CONDITION), ...SCORE }), 32),
      ),
    }),
  ),
  undo: optional("Whether the player may undo and redo moves.", FLAG),
  hint: optional("Whether the game has the function hint.", FLAG),
  help: optional("Paragraphs on how to play.", list(text(1000), 30)),
  actions: about(
    'What keys do, by name, such as {"jump": {"label": "Jump", "keys": ["space"]}}.',
    named(
      word(/^[a-zA-Z][\w-]*$/, "letters, digits, hyphens and underscores, starting with a letter"),
      ACTION,
      64,
    ),
  ),
  options: optional(
    "What a player may set before a game, by the flag's name.",
    named(KEBAB_NAME, OPTION, 32),
  ),
  bots: optional("A description of each of the game's bots, by name.", named(KEBAB_NAME, text(200), 32)),
  demo: optional(
    "What the launcher's preview plays.",
    object({
      bot: about("The name of the bot that plays.", KEBAB_NAME),
      options: optional("Options, written as they are typed.", OPTION_TEXTS),
    }),
  ),
  daily: optional(
    "The daily game, if it has other options than the defaults. API 2.",
    object({ options: about("Options, written as they are typed.", OPTION_TEXTS) }),
  ),
  levels: optional("Sets of options to win one by one. API 2.", list(LEVEL, 500, 1)),
  savedData: optional("Whether a finished game may leave status.saved for the next. API 2.", FLAG),
  analyze: optional(
    "Present if the game answers `ttycade analyze`.",
    object({
      description: about("A description of what the file holds.", text(500)),
      options: optional("The names of the options that it takes.", list(KEBAB_NAME, 32)),
      megabytes: optional(
        "The size of the largest file that it takes, in MiB. Default: 1. API 2.",
        whole(1, 16),
      ),
    }),
  ),
});
