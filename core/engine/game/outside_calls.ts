// Calls a game's outside protocol.
import type { GameTypes, OutsideCall, OutsideProtocol, ViewerCall } from "../../sdk/contract.ts";
import { Refusal } from "../../sdk/refusal.ts";
import type { Json } from "../../sdk/values.ts";
import type { Conversation, Requests } from "./machine.ts";

type Protocol = OutsideProtocol<unknown, unknown>;

function callIn({ state, assets }: ViewerCall<GameTypes>, talk: Conversation): OutsideCall<unknown> {
  return { state, assets, seat: talk.seat, id: `${talk.id}-${talk.round}`, exchanges: talk.exchanges };
}

export function requestsFor(
  protocol: Protocol,
  view: ViewerCall<GameTypes>,
  talk: Conversation & { over: boolean },
): Requests {
  const round = talk.over
    ? undefined
    : protocol.round
    ? protocol.round({ state: view.state, seat: talk.seat })
    : 1;
  const changed = round !== talk.round;
  const call = callIn(view, { ...talk, round });
  return {
    round,
    hello: protocol.hello,
    end: changed && talk.round !== undefined ? protocol.end?.(callIn(view, talk)) : undefined,
    start: changed && round !== undefined ? protocol.start?.(call) : undefined,
    ask: round === undefined ? undefined : protocol.ask(call),
  };
}

/** The move for a reply, or for the lack of one. */
export function moveFrom(
  protocol: Protocol,
  view: ViewerCall<GameTypes>,
  { reply, ...talk }: Conversation & { reply?: Json },
): { move?: unknown } | Refusal {
  const call = callIn(view, talk);
  const move = reply === undefined ? protocol.miss?.(call) : protocol.move({ ...call, reply });
  return move instanceof Refusal ? move : { move: move ?? undefined };
}
