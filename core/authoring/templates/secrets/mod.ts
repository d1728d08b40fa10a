// Two seats and a secret. Play it with `ttycade plugin dev .`, change something, and save: it reloads.
// It works against a bot, at one keyboard (`--players Ada,Bob`) and at a host's table, with no code for that.
import { defineGame, drawCard, drawDigits, moveCursor, refuse, truncate } from "ttycade/sdk";
import type { Point, Seat } from "ttycade/sdk";

const TITLE = "My Game";
const CARDS = [1, 2, 3, 4, 5, 6, 7];
const COLORS = ["cyan", "pink"] as const;
const REVEAL = 1400; // Milliseconds.

interface Player {
  name: string;
  isBot: boolean;
  points: number;
  /** A bid stays in here until it is turned over, or the gap would give it away. */
  hand: number[];
  /** The card that lies face down. Others see it as 0. */
  bid?: number;
}

/** All that the rules know. It must be plain JSON: no classes, Maps or shared objects. */
interface State {
  players: Player[];
  prize: number;
  /** The prizes to come, which nobody may see. */
  deck: number[];
}

/** What the rules tell the picture when both cards are turned over. */
interface Event {
  bids: number[];
  prize: number;
  news: string;
}

interface Types {
  state: State;
  /** The card to bid. */
  move: number;
  options: { players: Seat[] };
  event: Event;
  ui: { cursor: Point; last?: Event & { until: number } };
  target: Point;
}

function turnOf({ players }: State): number {
  return players.findIndex(({ bid }) => bid === undefined);
}

function mostPoints(players: Player[]): number {
  return Math.max(...players.map(({ points }) => points));
}

function settle(state: State): Event {
  const { players, prize } = state;
  const bids = players.map(({ bid }) => bid!);
  const winner = players.find((_, seat) => bids[seat] > bids[1 - seat]);
  if (winner) winner.points += prize;
  for (const player of players) {
    player.hand = player.hand.filter((card) => card !== player.bid);
    delete player.bid;
  }
  state.prize = (state.deck.pop() ?? 0) + (winner ? 0 : prize);
  return {
    bids,
    prize,
    news: `${bids.join(" against ")}: ${winner ? `${winner.name} takes ${prize}` : "a tie"}`,
  };
}

export default defineGame<Types>({
  // The rules. They alone get the whole state.

  start({ options, random }) {
    const [prize, ...deck] = random.shuffle([...CARDS]);
    return {
      players: options.players.map(({ name, bot }) => ({ name, isBot: !!bot, points: 0, hand: [...CARDS] })),
      prize,
      deck,
    };
  },

  // `seat` says who moved. It comes from ttycade, so nobody can move for another.
  apply({ state, move, seat, emit }) {
    if (!state.players[seat].hand.includes(move)) return refuse("You do not hold that card.");
    state.players[seat].bid = move;
    if (turnOf(state) < 0) emit(settle(state));
  },

  // With a score and a place for each seat, each person gets a result of their own.
  status({ state }) {
    const { players } = state;
    const top = mostPoints(players);
    const seats = players.map(({ points }) => ({ score: points, place: points === top ? 1 : 2 }));
    // The run's own score and outcome are those of its best person: a bot's win is not theirs.
    const people = players.filter(({ isBot }) => !isBot);
    const score = people.length > 0 ? mostPoints(people) : top;
    if (players[0].hand.length > 0) return { score, seats, turn: turnOf(state) };
    const isDraw = seats.every(({ place }) => place === 1);
    return { score, seats, outcome: isDraw ? "draw" : score === top ? "won" : "lost" };
  },

  // The secrets. All below get this as their `state`, bots too. A spectator has no `seat`.
  view: ({ state, seat }) => ({
    ...state,
    deck: [],
    players: state.players.map((player, at) => at === seat || !player.bid ? player : { ...player, bid: 0 }),
  }),

  // The presentation. Each seat has a `ui` of its own.

  createUi: () => ({ cursor: { x: 3, y: 0 } }),

  input({ state, ui, seat, input }) {
    const { hand } = state.players[seat];
    ui.cursor = moveCursor({ width: hand.length, height: 1 }, ui.cursor, input);
    const clicked = input.type === "pointer" && input.phase === "down" && input.target;
    if (clicked || (input.type === "action" && input.action === "bid")) return hand[ui.cursor.x];
  },

  // Bots and the results wait for as long as this returns.
  react({ state, ui, events, time }) {
    ui.last = { ...events.at(-1)!, until: time + REVEAL };
    ui.cursor = { x: state.players[0].hand.length >> 1, y: 0 };
    return REVEAL;
  },

  // Here `seat` says who looks.
  draw({ state, ui, seat, canvas, look, time, spectating }) {
    const [width, height] = canvas.width >= 70 && canvas.height >= 19 ? [10, 7] : [5, 3];
    const table = canvas.viewport({ width: Math.max(39, 7 * width), height: 2 * height + 5 });
    const middle = table.width >> 1;
    const slot = (x: number, y: number) => ({
      x: Math.round(middle - (width >> 1) + x * width),
      y,
      width,
      height,
    });
    const center = { align: "center" } as const;
    const shown = ui.last && time < ui.last.until ? ui.last : undefined;

    const prize = drawCard(table, look, slot(0, 2), { color: "yellow", border: "double" });
    drawDigits(prize, look, prize.bounds, `${shown?.prize ?? state.prize}`, { ...center, color: "yellow" });
    table.text(middle, 0, TITLE, { ...center, fg: "muted" });
    table.text(middle, 1, "Prize", { ...center, fg: "yellow" });
    table.text(middle, height + 3, ui.last?.news ?? "The higher card takes the prize", {
      ...center,
      bold: !!shown,
    });

    state.players.forEach(({ name, points, hand, bid }, at) => {
      const [area, color] = [slot(at === 0 ? -2.4 : 2.4, 2), COLORS[at]];
      const x = area.x + (width >> 1);
      table.text(x, 1, `${truncate(name, 9)}: ${points}`, { ...center, fg: color, bold: true });
      if (at !== seat) table.text(x, height + 2, hand.join(" "), { ...center, fg: "muted" });
      const value = shown?.bids[at] ?? bid;
      const card = drawCard(table, look, area, { color: value === undefined ? "faint" : color });
      if (value === 0) card.fill(card.bounds, "░", { fg: color });
      else if (value) drawDigits(card, look, card.bounds, `${value}`, { ...center, color });
    });

    if (seat === undefined) return;
    const { hand, bid } = state.players[seat];
    hand.forEach((value, x) => {
      if (value === bid) return;
      const chosen = !spectating && seat === turnOf(state) && x === ui.cursor.x;
      const color = chosen ? "text" : COLORS[seat];
      const options = { color, border: chosen ? "heavy" : "round", target: { x, y: 0 } } as const;
      const card = drawCard(table, look, slot(x - (hand.length - 1) / 2, height + (chosen ? 4 : 5)), options);
      drawDigits(card, look, card.bounds, `${value}`, { ...center, color });
    });
  },

  bots: {
    bidder({ state, seat, random }) {
      const aim = state.prize + random.int(3);
      const { hand } = state.players[seat];
      return hand.find((card) => card >= aim) ?? random.pick([hand[0], hand.at(-1)]);
    },
  },
});
