import { Background } from "../../core/base/work/background.ts";
import { ManualClock } from "../../core/base/time/manual_clock.ts";
import { Controls } from "../../core/engine/match/controls.ts";
import { Match } from "../../core/engine/match/match.ts";
import { Party } from "../../core/engine/match/party.ts";
import { startRun } from "./toy.ts";

/** A match under way, with its people at one keyboard, on a clock that the test drives. */
export function liveMatch(game, typed = {}, plan = {}, { clock = new ManualClock(), ...options } = {}) {
  const { run, entries } = startRun(game, typed, plan);
  const match = new Match(run, { background: new Background(clock), ...options });
  const party = new Party(match, run.people);
  const commands = [];
  const controls = new Controls(party, {}, (command) => commands.push(command));
  const press = (key, more = {}) => controls.stroke({ key, phase: "press", ...more }, clock.time);
  match.setPaused(false);
  return { run, entries, clock, match, party, controls, commands, press };
}
