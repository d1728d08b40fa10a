export type DieColor = "G" | "Y" | "R";
export type Face = "brain" | "shotgun" | "runner";
export type Rules = "official" | "column";

export interface Die {
  color: DieColor;
  face: Face;
}

/** Some dice by the letters of their colours, such as "GGR". */
export type Pile = string;

/** All that matters, within a turn, to the choice between rolling and stopping. */
export interface Position {
  /** This turn's points. There are fewer brain dice than points once they have gone back in the cup. */
  brains: number;
  shotguns: Pile;
  runners: Pile;
  /** Empty under the column's rules. */
  cup: Pile;
}

export const COLORS: readonly DieColor[] = ["G", "Y", "R"];
export const COLOR_NAMES: Record<DieColor, string> = { G: "green", Y: "yellow", R: "red" };
export const ALL_DICE: Pile = "GGGGGGYYYYRRR";
export const HAND_SIZE = 3;
export const FATAL_SHOTGUNS = 3;
export const GOAL = 13;
/** The fewest brain dice that can be on the table when the cup runs short. */
export const SMALLEST_REFILL = ALL_DICE.length - (FATAL_SHOTGUNS - 1) - (HAND_SIZE - 1);

export const FACES: Record<DieColor, readonly Face[]> = {
  G: ["brain", "brain", "brain", "shotgun", "runner", "runner"],
  Y: ["brain", "brain", "shotgun", "shotgun", "runner", "runner"],
  R: ["brain", "shotgun", "shotgun", "shotgun", "runner", "runner"],
};

export function colorsOf(pile: Pile): DieColor[] {
  return pile.split("") as DieColor[];
}

export function countOf(pile: Pile, color: DieColor): number {
  return pile.split(color).length - 1;
}

export function openingPosition(rules: Rules): Position {
  return { brains: 0, shotguns: "", runners: "", cup: rules === "official" ? ALL_DICE : "" };
}
