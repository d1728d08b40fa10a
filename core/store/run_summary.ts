import { cleanText } from "../sdk/text.ts";
import type { Seat } from "../sdk/values.ts";
import { type Mark, marksOf, type Recording, type Result, type RunHeader } from "../engine/run/log.ts";

const MOST_SEATS = 16;

/** What lists and leaderboards show of a run. A host's database stores it as JSON, so a new field must be optional. */
export interface RunSummary
  extends
    Pick<RunHeader, "game" | "revision" | "package" | "date" | "player" | "ranking" | "daily" | "level"> {
  id: string;
  /** Who sat where, in a game with seats. */
  seats?: Seat[];
  /** On a host's leaderboard: the seats of guests and of players who are gone, which get no line there. */
  unranked?: number[];
  marks: Mark[];
  /** That of the saved data that it began with. */
  generation?: number;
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
  const { header: { game, revision, date, player, ranking, daily, level, saved }, entries } = recording;
  const { t: time = 0, result } = entries.at(-1) ?? {};
  const moves = entries.reduce((count, entry) => count + Number(entry.move !== undefined), 0);
  return {
    id,
    game,
    revision,
    package: recording.header.package,
    date,
    player,
    ranking,
    marks: marksOf(recording),
    daily,
    level,
    generation: saved?.generation,
    seats: seatsIn(recording.header),
    time,
    moves,
    result,
  };
}

export function isByPerson({ marks }: RunSummary): boolean {
  return !marks.includes("bot") || marks.includes("takeover");
}

/** Whether a person played it from its start. Only such runs make bests, streaks and ticks. */
export function isPersonal({ marks }: Pick<RunSummary, "marks">): boolean {
  return !marks.includes("bot") && !marks.includes("takeover");
}

/** The generation of the saved data that a run leaves for the next, if it leaves any. */
export function generationLeft(run: RunSummary): number | undefined {
  const leaves = run.result?.saved !== undefined && isPersonal(run) && !run.marks.includes("seed");
  return leaves ? run.generation : undefined;
}
