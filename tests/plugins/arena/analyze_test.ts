import assert from "node:assert/strict";
import { analyzed, cells } from "./support.ts";

const me = { id: "me", health: 50, body: cells("0,0 1,0 2,0") };
const board = { width: 7, height: 7, food: [], hazards: [], snakes: [me] };
const step = { rules: "standard", board, moves: { me: "up" } };

Deno.test("a /move request gets hunter's move, with y growing upward", () => {
  assert.deepEqual(analyzed({ game: { ruleset: { name: "solo" } }, board, you: me }), [{ move: "up" }]);
});

Deno.test("a request's rules and hazard damage count", () => {
  const ask = (name, hazardDamagePerTurn) =>
    analyzed({
      game: { ruleset: { name, settings: { hazardDamagePerTurn } } },
      board: { ...board, hazards: cells("0,1 0,6"), food: cells("0,2"), snakes: [{ ...me, health: 4 }] },
      you: me,
    })[0].move;
  assert.equal(ask("wrapped", 0), "up");
  assert.equal(ask("wrapped", 14), "left");
});

Deno.test("case and spaces do not matter in rules and moves", () => {
  assert.deepEqual(analyzed({ ...step, rules: "Standard ", moves: { me: " UP" } }), analyzed([step]));
});

Deno.test("an id may be any text", () => {
  const snakes = [{ ...me, id: "__proto__" }];
  const [{ eliminated }] = analyzed([{
    ...step,
    board: { ...board, snakes },
    moves: { ["__proto__"]: "left" },
  }]);
  assert.equal(JSON.stringify(eliminated), '{"__proto__":"wall-collision"}');
});

Deno.test("a bad file is refused with the item, the field and what it should hold", () => {
  const withSnakes = (...snakes) => [{ ...step, board: { ...board, snakes } }];
  const cases = [
    [" \n", /^The file is empty/],
    ['[\n{"rules": "standard",}\n]', /^Line 2 is not valid JSON: remove the comma/],
    ["7", /^A position cannot be 7: give a Battlesnake \/move request/],
    [{ board }, /^"you" or "moves" is missing/],
    [[step, { ...step, rules: "squad" }], /^Item 2: rules cannot be "squad": give one of standard, wrapped/],
    [[{ ...step, board: { ...board, width: 1e9 } }], /board\.width cannot be 1000000000: .* 1 to 100\./],
    [[{ ...step, board: { ...board, food: cells("7,0") } }], /board\.food\[0\] cannot be {"x":7,"y":0}/],
    [[{ ...step, moves: {} }], /moves\["me"\] is missing: give up, down, left or right/],
    [[{ ...step, moves: { me: "up", you: "up" } }], /A key of moves cannot be "you"/],
    [withSnakes(me, me), /snakes\[1\]\.id cannot be "me"/],
    [withSnakes({ ...me, body: [] }), /snakes\[0\]\.body cannot be \[\]/],
    [withSnakes({ ...me, health: 101 }), /snakes\[0\]\.health cannot be 101/],
    [{ board, you: { id: "ghost" } }, /^you\.id cannot be "ghost"/],
  ];
  for (const [file, reason] of cases) assert.match(analyzed(file), reason);
});
