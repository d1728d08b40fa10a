import { type Mark, marksOf, type Ranking, type Recording, type Result } from "../engine/run/log.ts";

export interface RunSummary {
  id: string;
  game: string;
  path: string;
  /** When it began, in ISO 8601. */
  date: string;
  player: string;
  ranking: Ranking;
  marks: Mark[];
  daily?: string;
  /** The game time of its last entry. */
  time: number;
  moves: number;
  /** Set if the run now ends in a result. */
  result?: Result;
}

export function summarize(id: string, path: string, recording: Recording): RunSummary {
  const { header: { game, date, player, ranking, daily }, entries } = recording;
  const last = entries.at(-1);
  const moves = entries.reduce((count, entry) => count + Number(entry.move !== undefined), 0);
  const marks = marksOf(recording);
  return {
    id,
    game,
    path,
    date,
    player,
    ranking,
    marks,
    daily,
    time: last?.t ?? 0,
    moves,
    result: last?.result,
  };
}
