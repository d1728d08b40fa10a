// Works out which of a drawing's symbols are pegs, which are empty holes, and which only fill the corners.
import { Refusal, refuse } from "ttycade/sdk";
import { BLANK, type Mark, type Row } from "./sketch.ts";

/** The symbols of each kind. */
export interface Legend {
  peg: string[];
  empty: string[];
  outside: string[];
}

/** From hollow to solid. Of two symbols, the more solid one is the peg. */
const SOLIDITY = [`.·∙⋅_-+◇eh${BLANK}`, "0○◯◦°□⚪⬜⭕", "ox×", "12*@#pi!●•◉⬤◆■⚫🔴🔵🟠🟡🟢🟣🟤"];
const PEG_LIKE = 2;
const WALLS = "#2~█▓▒░⬛";
/** On a board with at least this many holes, a symbol that stands only once is the empty hole of a start. */
const START_HOLES = 10;

function solidity(symbol: string): number {
  return SOLIDITY.findIndex((symbols) => symbols.includes(symbol.toLowerCase()));
}

/** Reads `--marks`: "xo#" gives one symbol of each kind, and "x*,o,#" several. */
export function parseLegend(typed: string): Legend | Refusal {
  const text = typed.replaceAll("-1", "-").replace(/\s|\ufe0f/g, "");
  const kinds = (text.includes(",") ? text.split(",") : [...text]).map((symbols) => [...symbols]);
  const [peg = [], empty = [], outside = []] = kinds;
  if (peg.length > 0 && kinds.length >= 2 && kinds.length <= 3) {
    if (!peg.some((symbol) => [...empty, ...outside].includes(symbol))) return { peg, empty, outside };
  }
  return refuse(
    `--marks cannot be "${typed}": give the peg, the empty hole and any filler, such as xo or 1,0,2.`,
  );
}

/** Whether only its like lies between a mark and the drawing's edge, both sideways and up or down. */
function isInCorner(rows: readonly Row[], row: number, { x, symbol }: Mark): boolean {
  const same = (marks: Mark[]): boolean => marks.every((mark) => mark.symbol === symbol);
  const column = (part: Row[]): Mark[] => part.flatMap(({ marks }) => marks.filter((mark) => mark.x === x));
  const { marks } = rows[row];
  return (same(marks.filter((mark) => mark.x < x)) || same(marks.filter((mark) => mark.x > x))) &&
    (same(column(rows.slice(0, row))) || same(column(rows.slice(row))));
}

/** The symbol that pads the board out to a rectangle, or blocks holes within it. */
function findFiller(rows: readonly Row[], counts: Map<string, number>): string | undefined {
  const walls = [...counts.keys()].filter((symbol) => WALLS.includes(symbol));
  if (counts.size < 3 && walls.length === 0) return undefined;
  const xs = rows.flatMap(({ marks }) => marks.map(({ x }) => x));
  const edges = [Math.min(...xs), Math.max(...xs)];
  const corners = [...rows[0].marks, ...rows.at(-1)!.marks].filter(({ x }) => edges.includes(x));
  const padding = [...new Set(corners.map(({ symbol }) => symbol))].filter((symbol) =>
    counts.get(symbol)! >= 4 && xs.length - counts.get(symbol)! >= START_HOLES &&
    rows.every(({ marks }, row) =>
      marks.every((mark) => mark.symbol !== symbol || isInCorner(rows, row, mark))
    )
  );
  const wall = walls.find((symbol) => padding.includes(symbol));
  if (counts.size < 3) {
    return counts.size === 2 && [...counts.keys()].some(isPegLike(wall)) ? wall : undefined;
  }
  return wall ?? (padding.length === 1 ? padding[0] : walls[0]);
}

function isPegLike(except?: string): (symbol: string) => boolean {
  return (symbol) => symbol !== except && solidity(symbol) >= PEG_LIKE;
}

/** Names the first symbol that `isKnown` rejects. */
export function strangeSymbol(
  rows: readonly Row[],
  isKnown: (symbol: string) => boolean,
): string | undefined {
  for (const { name, marks } of rows) {
    const symbol = marks.find((mark) => !isKnown(mark.symbol))?.symbol;
    if (symbol === undefined) continue;
    if (/[\p{L}\p{N}\p{P}\p{S}]/u.test(symbol)) return `${name} has "${symbol}"`;
    return `${name} has the character U+${
      symbol.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")
    }`;
  }
}

/** The peg that a caption names, as in "X = peg". */
function captionedPeg(captions: string, symbols: string[]): string | undefined {
  const named = /(?:^|[\s("'])(\S)["']?(?: *[=:] *| is | are | for )(?:an? )?(?:peg|marble)/iu.exec(captions);
  return symbols.find((symbol) => symbol === named?.[1]);
}

/** `literal` is for sources in which a lone o among full stops is a finished game, and not a start. */
export function guessLegend(
  rows: readonly Row[],
  { owner, captions = "", literal }: { owner: string; captions?: string; literal: boolean },
): Legend | Refusal {
  const counts = new Map<string, number>();
  for (const { symbol } of rows.flatMap(({ marks }) => marks)) {
    counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  }
  const filler = findFiller(rows, counts);
  const symbols = [...counts.keys()].filter((symbol) => symbol !== filler);
  const withPegs = (peg: string[]): Legend => ({
    peg,
    empty: symbols.filter((symbol) => !peg.includes(symbol)),
    outside: filler ? [filler] : [],
  });
  const captioned = symbols.length === 2 && !literal && captionedPeg(captions, symbols);
  if (captioned) return withPegs([captioned]);

  const strange = strangeSymbol(rows, (symbol) => symbol === filler || solidity(symbol) >= 0);
  if (strange) {
    return refuse(
      `${strange}: draw a peg as o and an empty hole as a full stop, or name yours with --marks.`,
    );
  }
  const [most, fewest] = symbols.sort((one, other) => counts.get(other)! - counts.get(one)!);
  const isStart = symbols.length === 2 && counts.get(fewest) === 1 && counts.get(most)! + 1 >= START_HOLES;
  if (isStart && !(literal && most === ".")) return withPegs([most]);

  const top = Math.max(PEG_LIKE, ...symbols.map(solidity));
  const solid = symbols.filter((symbol) => solidity(symbol) === top);
  const isClear = new Set(solid.map((symbol) => symbol.toLowerCase())).size <= 1 &&
    (symbols.length === 2 ? solid.length === 1 : symbols.filter(isPegLike()).length === solid.length) &&
    // Some sources draw pegs as middle dots and holes as o, and others the other way round.
    !(most === "·" && fewest === "o");
  if (isClear || symbols.length < 2) return withPegs(solid);
  const flag = (...kinds: string[]): string => `--marks '${[...kinds, ...filler ?? []].join(",")}'`;
  const fix = symbols.length === 2
    ? `add ${flag(most, fewest)} if ${most} is, or ${flag(fewest, most)} if ${fewest} is`
    : "list the pegs, the empty holes and any filler, as in --marks 'x*,o,#'";
  return refuse(`${owner} has ${symbols.join(" and ")}, and which is a peg is unclear: ${fix}.`);
}
