// Keys and the mouse put a bid together, and then make it.
import { clamp, type Input, type Refusal, refuse } from "ttycade/sdk";
import { type Bid, countOf, leastCount, leastRaises } from "./bids.ts";
import { best } from "./bots.ts";
import { biddingOf, type Move, type View } from "./rules.ts";
import { showsShowdown, type Ui } from "./view/scene.ts";

/** An action's name, or a face to bid on. */
export type Target = string | number;

/** The bid that is being put together: at first the lowest on the player's best face. None can top the highest. */
export function draftOf(view: View, ui: Ui): Bid | undefined {
  const margin = ({ count, face }: Bid): number => countOf(view.hand, face, view.wild) - count;
  return ui.draft ?? best(leastRaises(biddingOf(view)), margin)[0];
}

export function input(view: View, ui: Ui, event: Input<Target>): Move | Refusal | undefined {
  const clicked = event.type === "pointer" && event.phase === "down" && event.button === "left";
  const wish = event.type === "action" ? event.action : clicked ? event.target ?? "" : undefined;
  if (wish === undefined || (event.type === "action" && event.skipped)) return;
  // Nobody should bid on dice that they have yet to see.
  if (showsShowdown(view, ui)) {
    ui.dismissed = true;
    return;
  }
  if (wish === "call") return "call";
  const draft = draftOf(view, ui);
  if (!draft) return refuse("No bid is higher: you can only call.");
  if (wish === "bid") return { ...draft };
  const bidding = biddingOf(view);
  const faces = leastRaises(bidding).map(({ face }) => face);
  const sideways = Number(wish === "right") - Number(wish === "left");
  const face = faces.includes(wish as number)
    ? wish as number
    : faces.at((faces.indexOf(draft.face) + sideways) % faces.length)!;
  const least = leastCount(bidding.standing, face);
  // A count that was never raised stays the lowest, whatever the face.
  const count = draft.count === leastCount(bidding.standing, draft.face) ? least : draft.count;
  ui.draft = {
    count: clamp(count + Number(wish === "up") - Number(wish === "down"), least, bidding.total),
    face,
  };
}
