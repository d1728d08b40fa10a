import { type Mark, marksOf, type Recording, type Result, type RunHeader } from "../engine/run/log.ts";

/** What lists and leaderboards show of a run. */
export interface RunSummary
  extends Pick<RunHeader, "game" | "package" | "date" | "player" | "ranking" | "daily" | "seats"> {
  id: string;
  marks: Mark[];
  /** The game time of its last entry. */
  time: number;
  moves: number;
  /** Set if the run now ends in a result. */
  result?: Result;
}

export function summarize(id: string, recording: Recording): RunSummary {
  const { header: { game, date, player, ranking, daily, seats }, entries } = recording;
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
    seats,
    time,
    moves,
    result,
  };
}

export function isByPerson({ marks }: RunSummary): boolean {
  return !marks.includes("bot") || marks.includes("takeover");
}
