// What can be bid, and how likely a bid is.

/** The claim that at least `count` of all the dice show `face`. */
export interface Bid {
  count: number;
  face: number;
}

/** All that limits the next bid. */
export interface Bidding {
  wild: boolean;
  /** How many dice are in play. */
  total: number;
  standing?: Bid;
}

export function facesOf(wild: boolean): number[] {
  return wild ? [2, 3, 4, 5, 6] : [1, 2, 3, 4, 5, 6];
}

export function countsAs(die: number, face: number, wild: boolean): boolean {
  return die === face || (wild && die === 1);
}

export function countOf(dice: readonly number[], face: number, wild: boolean): number {
  return dice.reduce((count, die) => count + Number(countsAs(die, face, wild)), 0);
}

/** The lowest count at which a face beats the standing bid. */
export function leastCount(standing: Bid | undefined, face: number): number {
  return standing ? standing.count + Number(face <= standing.face) : 1;
}

/** The lowest legal bid on each face that still has one. */
export function leastRaises({ wild, total, standing }: Bidding): Bid[] {
  return facesOf(wild).map((face) => ({ count: leastCount(standing, face), face }))
    .filter(({ count }) => count <= total);
}

/** Every legal bid, the lowest first. */
export function raises(bidding: Bidding): Bid[] {
  return leastRaises(bidding)
    .flatMap(({ count, face }) =>
      Array.from({ length: bidding.total - count + 1 }, (_, more) => ({ count: count + more, face }))
    )
    .sort((a, b) => a.count - b.count || a.face - b.face);
}

/** The chance that at least `needed` of some unseen dice count as a given face. */
export function chanceOfAtLeast(needed: number, unseen: number, wild: boolean): number {
  if (needed <= 0) return 1;
  const hits = wild ? 2 : 1;
  let exactly = 1;
  for (let die = 0; die < unseen; die++) exactly *= (6 - hits) / 6;
  let sum = 0;
  for (let count = 1; count <= unseen; count++) {
    exactly *= (unseen - count + 1) / count * hits / (6 - hits);
    if (count >= needed) sum += exactly;
  }
  return sum;
}

/** The chance that a bid is true, for someone who knows only `hand`. */
export function chanceOf({ count, face }: Bid, hand: readonly number[], { wild, total }: Bidding): number {
  return chanceOfAtLeast(count - countOf(hand, face, wild), total - hand.length, wild);
}

/** The items that score highest. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const top = Math.max(...scores);
  return items.filter((_, at) => scores[at] >= top - 1e-12);
}
