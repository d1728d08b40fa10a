// What one roll can bring: first the dice that are drawn, then the faces that they show.
import {
  ALL_DICE,
  COLORS,
  FACES,
  FATAL_SHOTGUNS,
  HAND_SIZE,
  type Pile,
  type Position,
  type Rules,
} from "../dice.ts";

/** A pile as three octal digits, one for each colour, so that piles add and subtract as numbers. */
export type Counts = number;

interface Draw {
  hand: Counts;
  cup: Counts;
  chance: number;
}

interface Throw {
  brains: number;
  shotguns: Counts;
  runners: Counts;
  chance: number;
}

const ONE: Record<string, Counts> = { G: 0o1, Y: 0o10, R: 0o100 };
export const ALL_COUNTS: Counts = countsOf(ALL_DICE);

export function countsOf(pile: Pile): Counts {
  let counts = 0;
  for (let at = 0; at < pile.length; at++) counts += ONE[pile[at]];
  return counts;
}

export function sizeOf(counts: Counts): number {
  return (counts & 7) + (counts >> 3 & 7) + (counts >> 6);
}

/** Every pile that can be taken from one, itself and the empty pile included. */
export function partsOf(counts: Counts): Counts[] {
  const parts: Counts[] = [];
  for (let red = 0; red <= counts >> 6; red++) {
    for (let yellow = 0; yellow <= (counts >> 3 & 7); yellow++) {
      for (let green = 0; green <= (counts & 7); green++) parts.push(red << 6 | yellow << 3 | green);
    }
  }
  return parts;
}

/** Adds up the chances of the ways that lead to the same result. */
function merged<Way extends { chance: number }>(ways: Way[], result: (way: Way) => number): Way[] {
  const distinct = new Map<number, Way>();
  for (const way of ways) {
    const key = result(way);
    distinct.set(key, { ...way, chance: way.chance + (distinct.get(key)?.chance ?? 0) });
  }
  return [...distinct.values()];
}

const knownDraws = new Map<number, Draw[]>();

/** The ways to draw some dice. An empty cup stands for the column's endless supply. */
function drawsFrom(cup: Counts, count: number): Draw[] {
  if (count === 0) return [{ hand: 0, cup, chance: 1 }];
  let draws = knownDraws.get(cup << 2 | count);
  if (draws) return draws;
  const supply = cup || ALL_COUNTS;
  const ways = Object.values(ONE).flatMap((die) => {
    const share = (supply / die & 7) / sizeOf(supply);
    return share === 0 ? [] : drawsFrom(cup && cup - die, count - 1)
      .map((rest) => ({ hand: rest.hand + die, cup: rest.cup, chance: rest.chance * share }));
  });
  knownDraws.set(cup << 2 | count, draws = merged(ways, (draw) => draw.hand));
  return draws;
}

/** The dice that may join the runners for the next roll, with the cup that each draw leaves. */
export function drawsAt(rules: Rules, shotguns: Counts, runners: Counts, cup: Counts): readonly Draw[] {
  const wanted = HAND_SIZE - sizeOf(runners);
  const short = rules === "official" && sizeOf(cup) < wanted;
  return drawsFrom(short ? ALL_COUNTS - shotguns - runners : cup, wanted);
}

const knownThrows = new Map<Counts, Throw[]>();

export function throwsOf(hand: Counts): readonly Throw[] {
  const color = COLORS.find((color) => hand / ONE[color] & 7);
  if (!color) return [{ brains: 0, shotguns: 0, runners: 0, chance: 1 }];
  let throws = knownThrows.get(hand);
  if (throws) return throws;
  const die = ONE[color];
  const ways = throwsOf(hand - die).flatMap((rest) =>
    FACES[color].map((face) => ({
      brains: rest.brains + (face === "brain" ? 1 : 0),
      shotguns: rest.shotguns + (face === "shotgun" ? die : 0),
      runners: rest.runners + (face === "runner" ? die : 0),
      chance: rest.chance / FACES[color].length,
    }))
  );
  knownThrows.set(hand, throws = merged(ways, (way) => way.shotguns << 9 | way.runners));
  return throws;
}

/** The chance that the next roll brings the third shotgun. */
export function bustChance(rules: Rules, position: Position): number {
  const runners = countsOf(position.runners);
  const fatal = FATAL_SHOTGUNS - position.shotguns.length;
  let chance = 0;
  for (const draw of drawsAt(rules, countsOf(position.shotguns), runners, countsOf(position.cup))) {
    for (const result of throwsOf(runners + draw.hand)) {
      if (sizeOf(result.shotguns) >= fatal) chance += draw.chance * result.chance;
    }
  }
  return chance;
}
