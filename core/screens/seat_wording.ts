// How seats, their places and their records are put in words.
import type { Tally } from "../arcade/standings.ts";
import { listOf } from "../base/suggest.ts";
import { levelById } from "../engine/game/levels.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import type { Run } from "../engine/run/run.ts";
import { type SeatOutcome, seatOutcomes } from "../engine/run/seat_results.ts";
import type { Seat } from "../sdk/values.ts";

/** A bot that has a level's id, as an opponent on a ladder does, goes by that level's name. */
function botTitle(manifest: Manifest | undefined, bot: string): string {
  return (manifest && levelById(manifest, bot)?.name) ?? bot;
}

/** The name to show for a seat. A number that tells namesakes apart stays. */
export function seatTitle(manifest: Manifest, { name, bot }: Seat): string {
  return bot && name.startsWith(bot) ? botTitle(manifest, bot) + name.slice(bot.length) : name;
}

export function opponentTitle(manifest: Manifest | undefined, { opponent, bot }: Tally): string {
  return bot ? botTitle(manifest, opponent) : opponent;
}

/** The seats of a finished game with opponents, the winner first. */
export function placesOf({ seats, result, status, game }: Run): SeatOutcome[] {
  if (!result || seats.length < 2) return [];
  // A run of format 1 does not record the places that its game may know by now.
  return seatOutcomes(seats, { ...result, seats: status.seats })
    .map((seat) => ({ ...seat, name: seatTitle(game.manifest, seat) }))
    .sort((a, b) => (a.place ?? seats.length) - (b.place ?? seats.length));
}

/** "1st", or where the game gives no place, how it went. */
export function placeText({ place, outcome }: SeatOutcome): string {
  return place === undefined ? outcome : `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
}

/** Wins and losses, and draws if there were any: "3-1". */
export function tallyText({ won, lost, draw }: Tally): string {
  return [won, lost, ...draw > 0 ? [draw] : []].join("-");
}

export function recordText(manifest: Manifest, tally: Tally): string {
  const { won, lost, draw } = tally;
  const opponent = opponentTitle(manifest, tally);
  return `Against ${opponent}: won ${won}, lost ${lost}${draw > 0 ? `, drawn ${draw}` : ""}.`;
}

/** From who sat where, each a bot's name or "person". */
function lineUpText(manifest: Manifest | undefined, kinds: string[]): string {
  const bots = kinds.filter((kind) => kind !== "person").map((bot) => botTitle(manifest, bot));
  const seats = kinds.flatMap((kind, seat) => kind === "person" ? [String(seat + 1)] : []);
  if (kinds.length === 1) return [...bots, "alone"].join(" ");
  if (seats.length === 0) return `${bots[0]} against ${listOf(bots.slice(1), "and")}`;
  const several = seats.length > 1;
  return [
    several && `${seats.length} people`,
    bots.length > 0 && `against ${listOf(bots, "and")}`,
    // The order of play separates scores, so two headings must not read alike.
    seats.at(-1) !== String(seats.length) && `from seat${several ? "s" : ""} ${listOf(seats, "and")}`,
  ].filter(Boolean).join(" ");
}

/** A run's `ranking.table`, with "players person,steady" as "against steady". */
export function tableText(
  manifest: Manifest | undefined,
  table: string,
  seats: readonly Seat[] = [],
): string {
  const parts = table.split(", ");
  const values = parts.map((part) => part.slice(part.indexOf(" ") + 1).split(","));
  // After a take-over the table still names the bot, so only the length of the list can be relied on.
  const at = values.findIndex((kinds) =>
    kinds.length === seats.length && (seats.length > 1 || kinds[0] === (seats[0].bot ?? "person"))
  );
  return at < 0 ? table : parts.with(at, lineUpText(manifest, values[at])).join(", ");
}
