import { refuse } from "ttycade/sdk";
import { toyGame } from "./toy.ts";

/**
 * A game of api 2 in which each seat has a secret number, and notes who moved. `--flow` is "turns", "together"
 * (each moves once, in any order) or "live" (real time). The seat that plays "end" wins.
 */
export function duelGame(callbacks = {}, { live, ...manifest } = {}) {
  return toyGame({
    start: ({ options: { players, flow } }) => ({
      flow,
      secrets: players.map((_, seat) => 700 + seat),
      diary: [],
      moved: [],
      turn: 0,
      next: 100,
    }),
    apply({ state, move, seat, now, emit }) {
      if (state.flow === "together" && state.moved.includes(seat)) return refuse("Wait.");
      state.diary.push(`${seat}:${move}@${now}`);
      state.moved = state.moved.length + 1 === state.secrets.length ? [] : [...state.moved, seat];
      state.turn = (seat + 1) % state.secrets.length;
      if (move === "end") state.winner = seat;
      emit(`public ${seat}`);
      emit(`private ${state.secrets[seat]}`, [seat]);
    },
    status: ({ state: { flow, turn, winner, secrets } }) => ({
      score: 0,
      turn: flow === "turns" ? turn : undefined,
      outcome: winner === undefined ? undefined : "won",
      seats: secrets.map((_, seat) => ({ score: 10 * seat, place: seat === winner ? 1 : 2 })),
    }),
    due: live ? ({ state }) => state.next : undefined,
    tick({ state, now }) {
      state.diary.push(`tick@${now}`);
      state.next += 100;
    },
    view: ({ state: { secrets, ...rest }, seat }) => ({ ...rest, mine: secrets[seat] ?? null }),
    createUi: () => ({ heard: [] }),
    react: ({ ui, events }) => void ui.heard.push(...events),
    draw({ state, ui, seat, canvas }) {
      canvas.text(0, 0, `Seat ${seat} holds ${state.mine}${state.secrets ?? ""} on ${canvas.width}`);
      canvas.text(0, 1, ui.heard.join(", "));
    },
    describe: ({ state, events }) => ({
      text: [...events, `You hold ${state.mine}${state.secrets ?? ""}.`].join("\n"),
    }),
    moves: ({ state, seat }) =>
      state.flow === "together" && state.moved.includes(seat)
        ? []
        : ["roll", "end"].map((move) => ({ move, name: move })),
    bots: {
      roller: ({ state, seat }) =>
        state.moved.includes(seat) ? undefined : `saw ${state.mine}${state.secrets ?? ""}`,
    },
    ...callbacks,
  }, {
    api: 2,
    undo: false,
    options: {
      players: { type: "seats", min: 2, max: 6, default: ["you", "roller"] },
      flow: { type: "choice", choices: live ? ["live"] : ["turns", "together"] },
    },
    ...manifest,
  });
}
