// Keys and the mouse put a bid together, and then make it.
import { clamp, type InputCall, type Refusal, refuse } from "ttycade/sdk";
import { best, type Bid, countOf, leastCount, leastRaises } from "./bids.ts";
import { showsShowdown } from "./effects.ts";
import { biddingOf } from "./rules.ts";
import type { Move, Types, Ui, View } from "./types.ts";

/** The bid that is being put together: at first the lowest on the player's best face. None can top the highest. */
export function draftOf(view: View, ui: Ui): Bid | undefined {
  const margin = ({ count, face }: Bid): number => countOf(view.hand, face, view.wild) - count;
  return ui.draft ?? best(leastRaises(biddingOf(view)), margin)[0];
}

export function input({ state: view, ui, input }: InputCall<Types, View>): Move | Refusal | undefined {
  const clicked = input.type === "pointer" && input.phase === "down" && input.button === "left";
  const choice = input.type === "action" ? input.action : clicked ? input.target ?? "" : undefined;
  if (choice === undefined || (input.type === "action" && input.skipped)) return;
  // Nobody should bid on dice that they have yet to see.
  if (showsShowdown(view, ui)) {
    ui.dismissed = true;
    return;
  }
  if (choice === "call") return "call";
  const draft = draftOf(view, ui);
  if (!draft) return refuse("No bid is higher: you can only call.");
  if (choice === "bid") return { ...draft };
  const bidding = biddingOf(view);
  const faces = leastRaises(bidding).map(({ face }) => face);
  const sideways = Number(choice === "right") - Number(choice === "left");
  const face = faces.includes(choice as number)
    ? choice as number
    : faces.at((faces.indexOf(draft.face) + sideways) % faces.length)!;
  const least = leastCount(bidding.standing, face);
  // A count that was never raised stays the lowest, whatever the face.
  const count = draft.count === leastCount(bidding.standing, draft.face) ? least : draft.count;
  ui.draft = {
    count: clamp(count + Number(choice === "up") - Number(choice === "down"), least, bidding.total),
    face,
  };
}
