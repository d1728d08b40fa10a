import { Failure } from "../../base/errors.ts";
import { commandFlags, type Route } from "../route.ts";

/** The route without the flags that its game has no use for, for help and completion. This loads the game. */
export async function withOfferedFlags(route: Route): Promise<Route> {
  const { game, command } = route;
  if (!game || !Object.values(commandFlags(route)).some(({ needs }) => needs)) return route;
  const loaded = await game.load().catch((error) => {
    // It says what is wrong when it is played.
    if (!(error instanceof Failure)) throw error;
  });
  if (!loaded) return route;
  loaded.unload();
  const { ticks, moves, describe } = loaded.features;
  const has = { levels: game.manifest.levels !== undefined, ticks, lineMode: moves && describe };
  const flags = Object.entries(command.flags!).filter(([, { needs }]) => !needs || has[needs]);
  return { ...route, features: loaded.features, command: { ...command, flags: Object.fromEntries(flags) } };
}
