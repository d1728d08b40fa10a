// Rounds played straight on the rules, and opponents of the kind that people write first for Battlesnake.
import { contains, createRandom, DIRECTIONS, samePoint } from "ttycade/sdk";
import { finish } from "../../../core/base/work/work.ts";
import { apply, start, tick, view } from "../../../plugins/arena/rules.ts";
import { ahead, living } from "../../../plugins/arena/step.ts";

/** The cells that can be reached from one, with the steps to each. */
function flood(board, from, blocked) {
  const key = ({ x, y }) => y * board.width + x;
  const steps = new Map([[key(from), 0]]);
  for (const [at, count] of steps) {
    for (const direction of DIRECTIONS) {
      const cell = ahead(board, { x: at % board.width, y: Math.floor(at / board.width) }, direction);
      if (contains(board, cell) && !blocked.has(key(cell)) && !steps.has(key(cell))) {
        steps.set(key(cell), count + 1);
      }
    }
  }
  return steps;
}

/** A bot that takes the safe move that `rate` likes best. */
function rating(rate) {
  return ({ state, seat, random }) => {
    const key = ({ x, y }) => y * state.width + x;
    const me = state.snakes[seat];
    const others = living(state).filter((snake) => snake !== me);
    const blocked = new Set(living(state).flatMap(({ body }) => body.slice(0, -1).map(key)));
    const rated = random.shuffle([...DIRECTIONS]).flatMap((go) => {
      const cell = ahead(state, me.body[0], go);
      if (!contains(state, cell) || blocked.has(key(cell))) return [];
      const steps = flood(state, cell, blocked);
      const met = others.filter(({ body }) =>
        DIRECTIONS.some((way) => samePoint(ahead(state, body[0], way), cell))
      );
      const worth = rate({
        room: steps.size,
        territory: () => {
          const theirs = others.map(({ body }) => flood(state, body[0], blocked));
          return [...steps].filter(([at, count]) => theirs.every((far) => !(far.get(at) <= count + 1)))
            .length;
        },
        length: me.body.length,
        hungry: me.health < 40 || others.some(({ body }) => body.length + 1 >= me.body.length),
        walk: Math.min(50, ...state.food.map((food) => steps.get(key(food)) ?? 50)),
        risk: Number(met.some(({ body }) => body.length >= me.body.length)),
        prey: Number(met.length > 0),
      });
      return [{ go, worth }];
    });
    return rated.length > 0 ? { go: rated.sort((a, b) => b.worth - a.worth)[0].go } : undefined;
  };
}

/** Each keeps room, avoids longer heads and seeks food, with its own priorities. */
export const OPPONENTS = {
  eager: rating(({ room, length, walk, risk }) => 1000 * Math.min(room / length, 1) - 300 * risk - walk),
  roomy: rating(({ room, length, hungry, walk, risk, prey }) =>
    (room < length ? -2000 : 0) + 3 * room - 1000 * risk + 5 * prey - (hungry ? 2 : 0.2) * walk
  ),
  wary: rating(({ room, territory, length, hungry, walk, risk }) =>
    (room < length ? -2000 : 0) + territory() - 1000 * risk - (hungry ? 4 : 0.5) * walk
  ),
};

/** Plays one round, with a bot in each seat, and gives the table at its end. */
export function playRound(bots, seed, { side = 11, rules = "standard", onStep = (_state) => {} } = {}) {
  const [random, whim] = [createRandom(seed), createRandom(`bots ${seed}`)];
  const players = bots.map((_, seat) => ({ name: `Bot ${seat}`, bot: "any" }));
  const options = { players, size: { width: side, height: side }, rounds: 1, pace: "fast", rules };
  const state = start({ options, random });
  while (state.table.phase === "playing") {
    bots.forEach((bot, seat) => {
      if (state.table.snakes[seat].death) return;
      const thinking = bot({ state: view({ state, seat }), seat, random: whim, memory: {} });
      const move = thinking?.next ? finish(thinking) : thinking;
      if (move) apply({ state, move, seat });
    });
    tick({ state, random, now: state.table.due, emit() {} });
    onStep(state);
  }
  return state.table;
}

/** The share of single rounds on 11×11 that a bot wins. A draw is not a win. */
export function winRate(bot, opponent, games) {
  let wins = 0;
  for (let game = 0; game < games; game++) {
    wins += Number(playRound([bot, opponent], `duel ${game}`).winner === 0);
  }
  return wins / games;
}
