// What makes one game the same as another, and how to start it again for someone else.
import { UsageError } from "../../base/errors.ts";
import { dayOf } from "../../base/time/days.ts";
import { canonicalJson } from "../../engine/game/checksum.ts";
import { fixedOptions, levelById } from "../../engine/game/levels.ts";
import type { Options } from "../../engine/game/machine.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import { ANYWHERE, applies, defaultText, parseOption } from "../../engine/game/options.ts";
import { numberNamesakes, seatsOf, withSeats } from "../../engine/game/seats.ts";
import { isPossible } from "../../engine/game/stored_options.ts";
import { isSeed } from "../../engine/run/header.ts";
import type { RunHeader } from "../../engine/run/log.ts";
import type { Json, Seat } from "../../sdk/values.ts";
import type { Player } from "../player.ts";
import { type GameRequest, seedsOf } from "../requests.ts";

/** All but the seed. Seats have no one's name: the one to play from is `YOU`. */
export interface Terms {
  options: Options;
  revision: number;
  level?: string;
  saved?: Json;
}

// No bot can have these names.
export const YOU = "(you)";
export const PERSON = "(person)";

/** Seats from a bot's name, `YOU` or `PERSON` for each. */
export function anonymousSeats(kinds: readonly string[]): Seat[] {
  return numberNamesakes(
    kinds.map((kind, seat) =>
      kind === YOU
        ? { name: YOU }
        : kind === PERSON
        ? { name: `Player ${seat + 1}` }
        : { name: kind, bot: kind }
    ),
  );
}

/** The seat whose result is the one to beat: the named person's, or any person's, or that of the run's bot. */
export function ownSeat(seats: readonly Seat[] = [], name?: string, bot?: string): number {
  const choices = [
    seats.findIndex((seat) => !seat.bot && seat.name === name),
    seats.findIndex((seat) => !seat.bot),
    seats.findIndex((seat) => seat.bot === bot),
  ];
  return choices.find((seat) => seat >= 0) ?? 0;
}

function withoutNames(manifest: Manifest, options: Options, seats: Seat[] | undefined, own: number): Options {
  if (!seats) return options;
  return withSeats(
    manifest,
    options,
    anonymousSeats(seats.map(({ bot }, at) => at === own ? YOU : bot ?? PERSON)),
  );
}

/** The options of a level, or without one those of the daily game. */
export function standardOptions(manifest: Manifest, level?: string): Options {
  const options = fixedOptions(manifest, (levelById(manifest, level) ?? manifest.daily)?.options);
  const seats = seatsOf(manifest, options);
  return withoutNames(manifest, options, seats, ownSeat(seats, "you"));
}

export function isStandard(manifest: Manifest, { options, level }: Terms): boolean {
  return canonicalJson(options) === canonicalJson(standardOptions(manifest, level));
}

/** The terms of a run, and the seat that the player of this name would take in it. */
export function termsOf(manifest: Manifest, header: RunHeader, name: string): { terms: Terms; seat: number } {
  const options = checkedOptions(manifest, header.options, false);
  const seats = header.seats ?? seatsOf(manifest, options);
  const seat = ownSeat(seats, name, header.bot);
  const terms = {
    options: withoutNames(manifest, options, seats, seat),
    revision: header.revision,
    level: levelById(manifest, header.level)?.id,
    saved: header.saved?.data,
  };
  return { terms, seat };
}

/** The options that apply, if typing could have given them. With `complete`, a missing one gets its default. */
function checkedOptions(manifest: Manifest, given: Options, complete: boolean): Options {
  const options: Options = {};
  for (const [name, spec] of Object.entries(manifest.options ?? {})) {
    if (!applies(spec, options)) continue;
    const value = Object.hasOwn(given, name)
      ? given[name]
      : complete
      ? parseOption(manifest, name, defaultText(spec), { ...ANYWHERE, player: YOU })
      : undefined;
    if (value === undefined) continue;
    const isSound = isPossible(spec, value) &&
      (spec.type !== "text" || parseOption(manifest, name, value as string, ANYWHERE) === value) &&
      (spec.type !== "file" || !/[^\P{Cc}\t\n]/u.test(value as string));
    if (!isSound) throw new UsageError(`${manifest.name} does not allow that game's value of --${name}.`);
    options[name] = value;
  }
  return options;
}

/** What starts a game on these terms, which may come from anyone. Today's daily game is played as that. */
export function requestFor(player: Player, manifest: Manifest, terms: Terms, seed: string): GameRequest {
  const { revision, saved } = terms;
  if (!isSeed(seed)) throw new UsageError("That game's seed is not one that can be played.");
  if (saved !== undefined && !manifest.savedData) {
    throw new UsageError(`${manifest.name} cannot take that game's saved data.`);
  }
  const isCurrent = revision === manifest.revision;
  // An earlier revision knows what to do without the options that came after it.
  let options = checkedOptions(manifest, terms.options, isCurrent);
  const standard = isCurrent && isStandard(manifest, { ...terms, options });
  if (standard && !terms.level && seed === seedsOf(player).daily(dayOf(Date.now()))) return { daily: true };
  const seats = seatsOf(manifest, options)?.map((seat) =>
    seat.name === YOU ? { name: player.settings.name } : seat
  );
  if (seats) options = withSeats(manifest, options, seats);
  return { seed, level: standard ? terms.level : undefined, exact: { options, saved, revision } };
}
