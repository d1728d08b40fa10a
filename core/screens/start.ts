import type { Listing } from "../catalog/listing.ts";
import type { App } from "./app.ts";
import { PlayScreen } from "./play.ts";
import { type Order, resumeSitting, startSitting } from "./sitting.ts";

export async function startGame(app: App, listing: Listing, order: Order): Promise<PlayScreen> {
  return new PlayScreen(app, await startSitting(app.arcade, listing, order, app.size));
}

export async function resumeGame(app: App, id: string): Promise<PlayScreen> {
  return new PlayScreen(app, await resumeSitting(app.arcade, id), { paused: true });
}
