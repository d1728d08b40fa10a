import {
  type Analysis,
  type AnalyzeCall,
  formatChance,
  formatCount,
  parseJson,
  Refusal,
  refuse,
} from "ttycade/sdk";
import {
  ALL_DICE,
  COLOR_NAMES,
  COLORS,
  countOf,
  FATAL_SHOTGUNS,
  GOAL,
  HAND_SIZE,
  type Position,
  SMALLEST_REFILL,
} from "./dice.ts";
import { bustChance } from "./solver/chances.ts";
import { weigh } from "./solver/solve.ts";
import { type Duel, duelStake, turnValues } from "./solver/stakes.ts";
import type { Types } from "./types.ts";

type Item = Duel & Position;

const MAX_ITEMS = 10_000;
const MAX_POINTS = 999;
const EXAMPLE =
  '{"seat":1,"score":4,"opponent":7,"brains":1,"shotguns":"R","runners":"G","cup":"GGGGYYYYRR"}';

function wrongField(name: string, value: unknown, wanted: string): Refusal {
  if (value === undefined) return refuse(`"${name}" is missing: give ${wanted}`);
  const shown = JSON.stringify(value);
  return refuse(
    `"${name}" cannot be ${shown.length > 30 ? `${shown.slice(0, 30)}...` : shown}: give ${wanted}`,
  );
}

function readFields(raw: unknown): Item | Refusal {
  if (typeof raw !== "object" || raw === null || Array.isArray(raw)) {
    return refuse(`it must be an object such as ${EXAMPLE}`);
  }
  const fields = raw as Record<string, unknown>;
  const item: Record<string, number | string> = {};
  for (const name of ["seat", "score", "opponent", "brains"]) {
    const value = fields[name];
    const number = typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value;
    const [least, most] = name === "seat" ? [1, 2] : [0, MAX_POINTS];
    if (typeof number !== "number" || !Number.isInteger(number) || number < least || number > most) {
      return wrongField(name, value, name === "seat" ? "1 or 2" : `a whole number from 0 to ${most}`);
    }
    item[name] = number;
  }
  for (const name of ["shotguns", "runners", "cup"]) {
    const value = fields[name];
    const listed = Array.isArray(value) && value.every((die) => typeof die === "string")
      ? value.join("")
      : value;
    if (typeof listed !== "string" || !/^[GYR\s,]*$/i.test(listed)) {
      return wrongField(name, value, 'a letter G, Y or R for each die, such as "GGR", or "" for none');
    }
    item[name] = listed.replace(/[\s,]/g, "").toUpperCase();
  }
  return item as unknown as Item;
}

/** Why no game can reach a position, if none can. */
function impossibility({ seat, score, opponent, brains, shotguns, runners, cup }: Item): string | undefined {
  if (shotguns.length >= FATAL_SHOTGUNS) return `${shotguns.length} shotguns end the turn: list at most 2`;
  if (runners.length > HAND_SIZE) return `one roll cannot leave ${runners.length} runners: list at most 3`;
  const listed = shotguns + runners + cup;
  for (const color of COLORS) {
    const [count, most] = [countOf(listed, color), countOf(ALL_DICE, color)];
    if (count > most) {
      return `shotguns, runners and cup hold ${count} ${COLOR_NAMES[color]} dice, but the game has ${most}`;
    }
  }
  const brainDice = ALL_DICE.length - listed.length;
  const drawn = ALL_DICE.length - cup.length;
  if (brains !== brainDice && (drawn === 0 || brains < brainDice + SMALLEST_REFILL)) {
    return `"brains" is ${brains}, but shotguns, runners and cup leave ${brainDice} of the 13 dice as brains`;
  }
  if (drawn > 0 && drawn < HAND_SIZE) return `the cup holds ${cup.length} dice, but a roll takes 3 of the 13`;
  const over = seat === 1
    ? Math.max(score, opponent) >= GOAL && score !== opponent
    : score >= GOAL && score > opponent;
  return over ? `the game is over before seat ${seat} can move with ${score} against ${opponent}` : undefined;
}

function readItems(text: string): Item[] | Refusal {
  if (text.trim() === "") return refuse(`The file is empty: give a JSON array such as [${EXAMPLE}].`);
  const parsed = parseJson(text);
  if (parsed instanceof Refusal) return parsed;
  const list: unknown[] = Array.isArray(parsed) ? parsed : [parsed];
  if (list.length > MAX_ITEMS) {
    return refuse(`The file has ${list.length} positions: split it into files of at most ${MAX_ITEMS}.`);
  }
  const items: Item[] = [];
  for (const raw of list) {
    const item = readFields(raw);
    const fault = item instanceof Refusal ? item.reason : impossibility(item);
    if (fault !== undefined) return refuse(`Item ${items.length + 1}: ${fault}.`);
    items.push(item as Item);
  }
  return items;
}

export function* analyze({ text, assets }: AnalyzeCall<Types>): Generator<void, Analysis[] | Refusal> {
  const items = readItems(text);
  if (items instanceof Refusal) return items;
  const analyses: Analysis[] = [];
  for (const item of items) {
    const { roll, stop, best } = yield* weigh(duelStake(turnValues(assets), "official", item), item);
    const held = `${formatCount(item.brains, "brain")}, ${formatCount(item.shotguns.length, "shotgun")}`;
    analyses.push({
      text: `Seat ${item.seat}, ${item.score} to ${item.opponent}, ${held}: ${best}. ` +
        `Win ${formatChance(roll, 2)} by rolling (bust ${formatChance(bustChance("official", item), 0)}), ` +
        `${formatChance(stop, 2)} by stopping.`,
      // Further digits would claim more than the stored values hold.
      data: { best, winIfRoll: Number(roll.toFixed(8)), winIfStop: Number(stop.toFixed(8)) },
    });
  }
  return analyses;
}
