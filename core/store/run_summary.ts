import { cleanText } from "../sdk/text.ts";
import type { Seat } from "../sdk/values.ts";
import { type Mark, marksOf, type Recording, type Result, type RunHeader } from "../engine/run/log.ts";

const MOST_SEATS = 16;

/** What lists and leaderboards show of a run. */
export interface RunSummary
  extends Pick<RunHeader, "game" | "package" | "date" | "player" | "ranking" | "daily"> {
  id: string;
  /** Who sat where, in a game with seats. */
  seats?: Seat[];
  /** On a host's leaderboard: the seats of guests and of players who are gone, which get no line there. */
  unranked?: number[];
  marks: Mark[];
  /** The game time of its last entry. */
  time: number;
  moves: number;
  /** Set if the run now ends in a result. */
  result?: Result;
}

/** Format 1 has its seats only among its options, where no other value is a list of names. */
function seatsIn({ seats, options }: RunHeader): Seat[] | undefined {
  const isSeat = (seat?: Seat): boolean =>
    typeof seat?.name === "string" && ["string", "undefined"].includes(typeof seat.bot);
  const lists = Object.values(options).filter(Array.isArray) as unknown as Seat[][];
  return seats ?? lists.find((list) => list.length > 0 && list.length <= MOST_SEATS && list.every(isSeat))
    ?.map(({ name, bot }) => ({ name: cleanText(name), bot: bot && cleanText(bot) }));
}

export function summarize(id: string, recording: Recording): RunSummary {
  const { header: { game, date, player, ranking, daily }, entries } = recording;
  const { t: time = 0, result } = entries.at(-1) ?? {};
  const moves = entries.reduce((count, entry) => count + Number(entry.move !== undefined), 0);
  return {
    id,
    game,
    package: recording.header.package,
    date,
    player,
    ranking,
    marks: marksOf(recording),
    daily,
    seats: seatsIn(recording.header),
    time,
    moves,
    result,
  };
}

export function isByPerson({ marks }: RunSummary): boolean {
  return !marks.includes("bot") || marks.includes("takeover");
}
