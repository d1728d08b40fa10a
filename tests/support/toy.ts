import { refuse } from "ttycade/sdk";
import { finish } from "../../core/base/work/work.ts";
import { createHeader } from "../../core/engine/run/header.ts";
import { localGame } from "../../core/engine/game/local_game.ts";
import { resolveOptions, STANDARD_WINDOW } from "../../core/engine/game/options.ts";
import { Run } from "../../core/engine/run/run.ts";

const MANIFEST = {
  id: "toy",
  name: "Toy",
  description: "Adds up dice.",
  version: "1.0.0",
  api: 1,
  revision: 1,
  entry: "mod.ts",
  minSize: [20, 5],
  score: { label: "Total", better: "higher" },
  undo: true,
  actions: { roll: { label: "Roll", keys: ["space"] }, end: { label: "End", keys: ["e"] } },
  options: { period: { type: "number", description: "Milliseconds a tick", min: 0, max: 10000, default: 0 } },
  bots: { roller: "Rolls three times" },
};

// Its state is a diary of what the rules were asked to do, and when.
const RULES = {
  start: ({ options: { period } }) => ({ period, next: period, total: 0, diary: [], over: false }),
  apply({ state, move, random, now, emit }) {
    const die = 1 + random.int(6);
    if (move === "end") state.over = true;
    else if (move === "roll") state.total += die;
    else return refuse("No such move.");
    state.diary.push(`${move}@${now}`);
    emit(move);
  },
  status: ({ state }) => ({ score: state.total, outcome: state.over ? "won" : undefined }),
  due: ({ state }) => state.period > 0 ? state.next : undefined,
  tick({ state, now }) {
    state.diary.push(`tick@${now}`);
    state.next = now + state.period;
  },
  input: ({ input }) => input.type === "action" ? input.action : undefined,
  draw: ({ state, canvas }) => canvas.text(0, 0, `Total ${state.total}`),
  moves: () => [{ move: "roll", name: "roll" }, { move: "end", name: "end" }],
  bots: {
    roller: ({ state }) => state.diary.filter((line) => line.startsWith("roll")).length < 3 ? "roll" : "end",
  },
};

/** A tiny game, with any callbacks and manifest fields replaced. */
export function toyGame(callbacks = {}, manifest = {}) {
  return localGame({ ...MANIFEST, hint: "hint" in callbacks, ...manifest }, { ...RULES, ...callbacks }, {
    bytes: () => new Uint8Array(),
    text: () => "",
  });
}

export function startRun(game, typed = {}, plan = {}) {
  const options = resolveOptions(game.manifest, typed, { window: STANDARD_WINDOW, player: "Ada" });
  const run = finish(Run.start(
    game,
    createHeader(game, { options, seed: "s", player: "Ada", date: "2030-01-01T00:00:00.000Z", ...plan }),
  ));
  const entries = [];
  run.log = (entry) => entries.push(entry);
  return { run, entries, recording: { header: run.header, entries } };
}

export function stateOf(run) {
  return JSON.parse(run.machine.snapshot())[0];
}

export function toyListing(game) {
  return { manifest: game.manifest, builtin: true, load: () => Promise.resolve(game) };
}
