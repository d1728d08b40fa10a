// Reads the moves that a line of text names.
import type { NamedMove } from "../../sdk/values.ts";

const ARROW = /\s*(?:-+>|[-–—>→])\s*/g;
/** What stands around the moves of a printed solution: "1.", "2)" and brackets. */
const NUMBERING = /(?<=^|[\s,;])\d+[.):](?=\s*\p{L})|[()[\]]/gu;

function squeeze(text: string): string {
  return text.toLowerCase().replace(/\s+/g, "");
}

export function findMove(moves: readonly NamedMove[], typed: string): NamedMove | undefined {
  const find = (word: string): NamedMove | undefined =>
    moves.find(({ name, aliases = [] }) => [name, ...aliases].some((text) => squeeze(text) === word));
  return find(squeeze(typed)) ?? find(squeeze(typed.replace(ARROW, "-")));
}

/** The path a-b-c as its steps, a-b and b-c. */
function stepsOf(places: string[]): string[] {
  return places.length < 3
    ? [places.join("-")]
    : places.slice(1).map((place, at) => `${places[at]}-${place}`);
}

/**
 * The moves of a line that names several, as published solutions do: a list, in which a path such as
 * "g3-g5-e5" stands for its steps. It counts as that only if its first move is legal.
 */
export function splitMoves(moves: readonly NamedMove[], typed: string): string[] | undefined {
  const line = typed.replace(ARROW, "-").replace(NUMBERING, " ").trim().replace(/[.,;]$/, "");
  const readings = [
    line.split(/\s*[,;]\s*/).flatMap((item) => stepsOf(item.split("-"))),
    stepsOf(line.split(/\s+/)),
    line.split(/[\s,;]+/).flatMap((item) => stepsOf(item.split("-"))),
  ];
  return readings.find((steps) => findMove(moves, steps[0]));
}
