import assert from "node:assert/strict";
import * as fc from "fast-check";
import { drawingLines } from "../../../plugins/peg-solitaire/narration.ts";
import { layoutBoard } from "../../../plugins/peg-solitaire/puzzles/layouts.ts";
import { isPositionList } from "../../../plugins/peg-solitaire/reading/position_list.ts";
import { analyze, LAYOUTS, play, read } from "./support.ts";

const [english, french, triangle, cross] = ["english", "french", "triangle", "cross"].map(layoutBoard);

/** A board with other symbols for its pegs, empty holes and corners. */
function cells({ rows }, [peg, empty, filler = " "] = "o.") {
  return rows.map((row) => [...row].map((cell) => ({ o: peg, ".": empty, " ": filler })[cell]));
}
const drawn = (board, symbols, gap = "") => cells(board, symbols).map((row) => row.join(gap));
const numbered = (lines, label = (at) => `${at + 1} `) => lines.map((line, at) => label(at) + line);
const sample = (name) =>
  Deno.readTextFileSync(new URL(`../../fixtures/peg-boards/${name}.txt`, import.meta.url));

const spaced = drawn(english, "o.", " ");
const RULE = "+---".repeat(7) + "+";
const ENGLISH = {
  "with capital labels": sample("english-capital-labels"),
  "as digits": sample("english-digits"),
  "with x and o": sample("english-x-and-o"),
  ...Object.fromEntries(
    [
      ..."O. x. X. *. ox XO Oo ●○ ○● ●· •◦ ·o .o 10 01 @_ o- #. o.# xo# ox# xo. XO- 102 120 210 10. 10x PEX ●○· o.. 100 ⚫⚪⬛"
        .split(" "),
      "o #",
      "o ",
      "●○\u3000",
      ["🔴", "⚪\ufe0f", "  "],
      ["1", "0", "-1"],
    ].flatMap((symbols) => [
      [`in ${symbols}`, drawn(english, symbols)],
      [`in ${symbols}, spaced`, drawn(english, symbols, symbols.includes("\u3000") ? "\u3000" : " ")],
    ]),
  ),
  "with CRLF and blank lines around": `\r\n${english.rows.join("\r\n")}\r\n\r\n`,
  "indented": numbered(english.rows, () => "\t   "),
  "spaced out both ways": drawn(english, "o.", "  ").join("\n\n"),
  "with no-break spaces": drawn(english, "o.", "\u00a0"),
  "with labels below": [...numbered(spaced), "  a b c d e f g"],
  "with labels all round": [
    "  A B C D E F G",
    ...numbered(spaced).map((line, at) => `${line} ${at + 1}`),
    "  A B C D E F G",
  ],
  "numbered from 0": ["  0 1 2 3 4 5 6", ...numbered(spaced, (at) => `${at} `)],
  "numbered like a chessboard": [
    ...numbered(spaced, (at) => `${7 - at} | `),
    "  +--------------",
    "    a b c d e f g",
  ],
  "with lettered rows": ["   1234567", ...numbered(english.rows, (at) => `${"ABCDEFG"[at]}: `)],
  "with row numbers alone": numbered(spaced, (at) => `${at + 1}. `),
  "with column letters alone": ["a b c d e f g", "", ...spaced],
  "as a labelled matrix": ["  0 1 2 3 4 5 6", ...numbered(drawn(english, "102", " "), (at) => `${at} `)],
  "with a title and a note": ["# English board", "", "```", ...spaced, "```", "Start: 32 pegs, as usual"],
  "under its size": ["7 7", ...drawn(english, "102", " ")],
  "under a short title": ["Hi-Q", ...english.rows],
  "with remarks beside it": spaced.map((row, at) =>
    row + (["  # top row", " <- upper arm", "   (the widest)"][at] ?? "")
  ),
  "as decimals": drawn(english, ["1.", "0.", "2."], " "),
  "in boxes with a blank one": drawn(english, ["| o ", "|   ", "    "]).map((row) => `${row.trimEnd()} |`),
  "in a frame": ["┌───────┐", ...english.rows.map((row) => `│${row}│`), "└───────┘"],
  "in an ASCII frame": ["+-------+", ...english.rows.map((row) => `|${row}|`), "+-------+"],
  "in a wall": ["#########", ...drawn(english, "o.#").map((row) => `#${row}#`), "#########"],
  "in a table": [RULE, ...drawn(english, "o.", " | ").flatMap((row) => [`| ${row} |`, RULE])],
  "in a table with a blank hole": [
    RULE,
    ...drawn(english, "x #", " | ").flatMap((row) => [`| ${row} |`, RULE]),
  ],
  "in brackets": drawn(english, ["[o]", "[ ]", "   "]),
  "with links": spaced.map((row) => row.replace(/(?<=\S) (?=\S)/g, "-")).join("\n    | | |\n"),
  "as tab-separated values": drawn(english, ["o", ".", ""], "\t"),
  "as CSV": drawn(english, ["1", "0", ""], ","),
  "as labelled CSV": [
    ";A;B;C;D;E;F;G",
    ...numbered(drawn(english, ["x", "o", ""], ";"), (at) => `${at + 1};`),
  ],
  "as a JSON matrix": JSON.stringify(cells(english, [1, 0, -1])),
  "as a C array": ["int board[7][7] = {", ...drawn(english, "102", ", ").map((row) => `  {${row}},`), "};"],
  "as JSON with null": JSON.stringify(cells(english, [1, 0, null])),
  "as Python with None": cells(english, ["True", "False", "None"]).map((row) => `[${row.join(", ")}],`),
  "as Python with None and digits": cells(english, [1, 0, "None"]).map((row) => `[${row.join(", ")}],`),
  "as NumPy prints it": `[[${drawn(english, [" 1", " 0", "-1"], " ").join("]\n [")}]]`,
  "as a list of strings": JSON.stringify(english.rows),
  "as a list of strings on lines": JSON.stringify(english.rows, null, 2),
  "as a list of characters": JSON.stringify(cells(english)),
};

Deno.test("the English board reads the same however it is drawn", () => {
  const misread = Object.entries(ENGLISH).flatMap(([how, lines]) => {
    const text = [lines].flat().join("\n");
    const { board, refused } = read(text);
    if (isPositionList(text)) return [`${how}: taken for a list of positions`];
    return JSON.stringify(board) === JSON.stringify({ rows: english.rows, lattice: "square", target: [3, 3] })
      ? []
      : [`${how}: ${refused ?? JSON.stringify(board)}`];
  });
  assert.deepEqual(misread, []);
});

Deno.test("rows with a word for some cells are refused, and not passed over as captions", () => {
  const text = cells(english, [1, 0, "Wall"]).map((row) => `[${row.join(", ")}],`).join("\n");
  assert.match(read(text).refused, /^Line 1 has "Wall" for a cell/);
});

Deno.test("middle dots around one o are pegs", () => {
  const { board, facts } = read(sample("french-dots-for-pegs"));
  assert.deepEqual(board.rows, french.rows.with(2, "ooooooo").with(3, "ooo.ooo"));
  assert.deepEqual(facts, ["square grid", "· = peg", "o = empty"]);
});

Deno.test("a triangle is triangular, centred or upright", () => {
  assert.deepEqual(read(sample("triangle-as-printed")).board, triangle);
  for (
    const text of [
      "    .\n   o o\n  o o o\n o o o o\no o o o o",
      "1     O\n2    X X\n3   X X X\n4  X X X X\n5 X X X X X",
      "    .\n   / \\\n   o-o\n  / \\ \\\n  o-o-o\n /\n o-o-o-o\n/\no-o-o-o-o",
      "####0####\n###1#1###\n##1#1#1##\n#1#1#1#1#\n1#1#1#1#1",
      ".\noo\nooo\noooo\nooooo",
      "    .\n   oo\n  ooo\n oooo\nooooo",
      "0 2 2 2 2\n1 1 2 2 2\n1 1 1 2 2\n1 1 1 1 2\n1 1 1 1 1",
      "[[0], [1, 1], [1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1, 1]]",
    ]
  ) assert.deepEqual(read(text, { target: "a1" }).board, triangle, text);
});

Deno.test("--lattice settles the grid", () => {
  assert.equal(read(sample("triangle-as-printed"), { lattice: "Square" }).board.lattice, "square");
  assert.equal(read("oo\no.o\n oo", { lattice: "triangular" }).board.lattice, "triangular");
  assert.match(read(" .\no o", { lattice: "square" }).refused, /half a hole apart/);
  assert.match(read("oo.", { lattice: "hex" }).refused, /^--lattice cannot be "hex"/);
});

Deno.test("unclear symbols are refused with the flags that settle them", () => {
  for (const symbols of ["xo", "ox#", "o·", "12"]) {
    const text = drawn(cross, symbols).join("\n");
    const offered = [...read(text).refused.matchAll(/--marks '(.*?)' if (.) is/g)];
    assert.equal(offered.length, 2);
    const [, marks] = offered.find(([, , peg]) => peg === symbols[0]);
    assert.deepEqual(read(text, { marks }).board, cross);
  }
  assert.match(read("xo.\n.ox\no.x").refused, /which is a peg is unclear/);
  assert.deepEqual(read("xo.", { marks: "xo,." }).board.rows, ["oo."]);
  assert.deepEqual(read(drawn(cross, "o..").join("\n"), { marks: "o.." }).board, cross);
  assert.equal(read(drawn(english, "o..").join("\n"), { marks: "o." }).board.rows[0], "..ooo..");
  const played = drawn(english, "100").with(2, "1110111").join("\n");
  assert.match(read(played).refused, /corners .* --marks '1,0' if they are, or --marks '1,0,0' if not/);
  assert.equal(read(played, { marks: "1,0,0" }).board.rows[0], "  ooo  ");
  assert.match(read("xo?", { marks: "xo" }).refused, /^Line 1 has "\?", which --marks does not name/);
  for (const marks of ["x", "xx", "abcd"]) assert.match(read("xo", { marks }).refused, /^--marks cannot be/);
});

Deno.test("a puzzle needs no flag where its symbols or a caption are clear", () => {
  for (const symbols of ["o.", "●○", "102", "x.#", "*o", ["1", "0", "-1"]]) {
    assert.deepEqual(read(drawn(cross, symbols, " ").join("\n")).board, cross, String(symbols));
  }
  assert.deepEqual(read(["X = peg, O = empty", ...drawn(cross, "XO")].join("\n")).board, cross);
});

Deno.test("the target is the flag's, a caption's, or the centre", () => {
  const text = french.rows.join("\n");
  const targets = [undefined, "4,3", " (4, 3) ", "D5"].map((target) => read(text, { target }).board.target);
  assert.deepEqual(targets, [[3, 3], [4, 3], [4, 3], [4, 3]]);
  assert.deepEqual(read(`${text}\nTarget: d5`).board.target, [4, 3]);
  assert.deepEqual(read(`${text}\nTarget: d5`, { target: "d1" }).board.target, [0, 3]);
});

Deno.test("each layout reads back from line mode and from the screen, at the start and later", () => {
  for (const layout of LAYOUTS) {
    assert.deepEqual(read(drawingLines(layoutBoard(layout)).join("\n")).board, layoutBoard(layout));
  }
  const slanted = ["skull", "honeycomb", "snowflake"].map((puzzle) => ({ layout: "campaign", puzzle }));
  for (const options of [...LAYOUTS.map((layout) => ({ layout })), ...slanted]) {
    for (const ascii of [false, true]) {
      const tester = play({
        options,
        size: { width: 39, height: 11 },
        look: { ascii, colors: 0 },
      });
      for (let jumps = 0; jumps < 3 && !tester.status.outcome; jumps++) {
        const { rows, target, lattice } = tester.state;
        const lines = tester.screen();
        const panel = lines.find((line) => line.includes("Target")).indexOf("Target");
        const copied = lines.map((line) => line.slice(0, panel)).join("\n");
        assert.deepEqual(read(copied).board, { rows, target, lattice }, copied);
        assert.deepEqual(read(tester.describe().text).board, { rows, target, lattice });
        tester.move(tester.moves()[0].move);
      }
    }
  }
});

Deno.test("any board that analyze prints reads back", () => {
  const row = (width) => fc.string({ unit: fc.constantFrom(..."o.. "), minLength: width, maxLength: width });
  const rows = fc.oneof(
    fc.integer({ min: 1, max: 5 }).chain((width) => fc.array(row(width), { minLength: 1, maxLength: 5 })),
    fc.constantFrom(triangle.rows, triangle.rows.toReversed(), ["o....", ".....", "....."]),
  );
  fc.assert(
    fc.property(rows, fc.constantFrom("square", "triangular"), (rows, lattice) => {
      const top = rows.findIndex((cells) => cells.includes("o"));
      const [listed] = [analyze(JSON.stringify({ rows, lattice, target: [top, rows[top]?.indexOf("o")] }))]
        .flat();
      fc.pre(!listed.refused);
      const [again] = analyze(listed.text);
      const picture = (text) => text.split("\n").filter((line) => !line.startsWith("Read as")).join("\n");
      assert.equal(picture(again.text), listed.text.replace("Item 1", "Verdict"));
    }),
    { seed: 5, numRuns: 300 },
  );
});

Deno.test("play, line mode and analyze say how a board was read", () => {
  const board = sample("english-digits");
  const sentence = "Read as: square grid, 1 = peg, 0 = empty, 2 = no hole.";
  const [{ text, data }] = analyze(board);
  assert.ok(text.includes(sentence));
  assert.equal(data.reading, sentence);
  for (const size of [{ width: 39, height: 11 }, { width: 80, height: 23 }]) {
    const tester = play({ options: { board }, size });
    assert.match(tester.screen().join("\n"), /Read as.*square grid.*1 = peg.*0 = empty.*2 = no hole/s);
    assert.ok(tester.describe().text.includes(sentence));
  }
  assert.ok(read(ENGLISH["numbered from 0"].join("\n")).facts.includes("a1 at top left"));
});
