import { finish } from "../../../core/base/work/work.ts";
import { FACES } from "../../../plugins/zombie-dice/dice.ts";
import { apply, start } from "../../../plugins/zombie-dice/rules.ts";
import { turnGraph } from "../../../plugins/zombie-dice/solver/turn_graph.ts";

function readJson(path) {
  return JSON.parse(Deno.readTextFileSync(new URL(path, import.meta.url)));
}

export const facts = readJson("../../fixtures/dice-facts.json");
export const decisions = readJson("../../fixtures/dice-decisions.json");
export const values = readJson("../../../plugins/zombie-dice/turn_values.json");
export const assets = { json: () => values };

/** A game among people with these scores. */
export function tableOf(scores, rules = "official") {
  const names = ["Ada", "Bob", "Cy", "Di"];
  const state = start({ options: { players: scores.map((_, seat) => ({ name: names[seat] })), rules } });
  scores.forEach((score, seat) => state.players[seat].score = score);
  return state;
}

/** Rolls chosen dice, written as colour and face with the runners first: "Gr Gb Ys". Returns the events. */
export function roll(state, written) {
  const dice = written.split(" ");
  const drawn = dice.slice(state.turn.runners.length);
  const random = {
    int: () => (state.rules === "column" ? "GGGGGGYYYYRRR" : state.turn.cup).indexOf(drawn.shift()[0]),
    pick(faces) {
      const [color, initial] = dice.shift();
      if (faces !== FACES[color]) throw new Error(`the die rolled is not ${color}`);
      return faces.find((face) => face[0] === initial);
    },
  };
  const events = [];
  apply({ state, move: "roll", random, emit: (event) => events.push(event) });
  return events;
}

export function stop(state) {
  const events = [];
  apply({ state, move: "stop", emit: (event) => events.push(event) });
  return events;
}

/** Plays a turn that banks from none to three brains. */
export function bank(state, brains) {
  roll(state, [0, 1, 2].map((die) => die < brains ? "Gb" : "Gr").join(" "));
  return stop(state);
}

/** Puts a tester in a position. */
export function restore(tester, state) {
  return tester.setState(state);
}

const pileOf = (counts) => "G".repeat(counts & 7) + "Y".repeat(counts >> 3 & 7) + "R".repeat(counts >> 6);
let pilesByNode;

/**
 * The exact chance of each number of brains that a turn banks under official rules, a bust counting as none.
 * It pushes chances forward through the turn, whereas the solver pulls values back.
 */
export function bankedBy(choose) {
  const { size, nodes, bust, repeat, edgeEnds, targets, chances } = finish(turnGraph("official"));
  pilesByNode ??= [...nodes.keys()].map((key) => [key >> 18, key >> 9 & 511, key & 511].map(pileOf));
  const opening = pilesByNode.findIndex(([, , cup]) => cup.length === 13);
  const banked = Array(35).fill(0);
  const arriving = new Float64Array(banked.length * size);
  arriving[opening] = 1;
  for (let brains = 0; brains < banked.length; brains++) {
    const drawn = new Float64Array(size);
    for (let node = size - 1; node >= 0; node--) {
      const choosing = arriving[brains * size + node];
      if (choosing + drawn[node] === 0) continue;
      const [shotguns, runners, cup] = pilesByNode[node];
      const rolls = node === opening ||
        (brains < 32 && choose({ brains, shotguns, runners, cup }) === "roll");
      const rolling = rolls ? (choosing + drawn[node]) / (1 - repeat[node]) : drawn[node];
      if (!rolls) banked[brains] += choosing + rolling * repeat[node];
      banked[0] += rolling * bust[node];
      for (let edge = edgeEnds[node - 1] ?? 0; rolling > 0 && edge < edgeEnds[node]; edge++) {
        if (targets[edge] < size) drawn[targets[edge]] += rolling * chances[edge];
        else arriving[(brains - 1) * size + targets[edge]] += rolling * chances[edge];
      }
    }
  }
  return banked;
}
