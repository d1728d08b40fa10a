import type { Listing } from "../../catalog/listing.ts";
import type { Session } from "../session.ts";
import { PlayScreen } from "./play.ts";
import { type Order, resumeSitting, startSitting } from "../../arcade/matches.ts";

export async function startGame(session: Session, listing: Listing, order: Order): Promise<PlayScreen> {
  return new PlayScreen(session, await startSitting(session.player, listing, order, session.size));
}

export async function resumeGame(session: Session, id: string): Promise<PlayScreen> {
  return new PlayScreen(session, await resumeSitting(session.player, id), { paused: true });
}
