// How runs, results and ranks are put in words, on screens and in the shell alike.
import type { Standing } from "../arcade/standings.ts";
import { listOf } from "../base/suggest.ts";
import { missSentences } from "../engine/bots/misses.ts";
import { formatScore } from "../engine/game/score.ts";
import type { Match } from "../engine/match/match.ts";
import { type Mark, outcomeFor, type Ranking } from "../engine/run/log.ts";
import type { Run } from "../engine/run/run.ts";
import type { Color } from "../sdk/color.ts";
import { formatNumber, formatTime } from "../sdk/text.ts";
import type { Status } from "../sdk/values.ts";
import { placesOf, placeText, recordText, seatTitle } from "./seat_wording.ts";

/** A few words for a footer, and their colour. */
export interface Remark {
  text: string;
  color: Color;
}

const HEADLINES = { won: "You win", lost: "Game over", draw: "A draw" };
const MARK_WORDS: Record<Mark, string> = {
  undo: "undo",
  hint: "hints",
  takeover: "a take-over",
  seed: "a chosen seed",
  bot: "a bot",
  practice: "practice",
};

/** The title of the results. Where there are opponents it names the winners, so it is true for whoever looks. */
export function headlineOf({ status, seats, result, game }: Run): string {
  const { headline, outcome = "lost", winners = [] } = status;
  if (headline) return headline;
  if (outcome === "draw" || (result && outcomeFor(result, winners[0]) === "draw")) return HEADLINES.draw;
  const names = seats.length > 1 ? winners.map((seat) => seatTitle(game.manifest, seats[seat])) : [];
  return names.length > 0
    ? `${listOf(names, "and")} ${names.length > 1 ? "win" : "wins"}`
    : HEADLINES[outcome];
}

export function figure(value: number | string): string {
  return typeof value === "number" ? formatNumber(value) : value;
}

/** A race that was not won has no time to its name but how long it was played, which may be past its last move. */
export function scoreText(
  ranking: Ranking,
  { outcome, score }: Pick<Status, "outcome" | "score">,
  played: number,
): string {
  const isRace = ranking.unit === "time" && ranking.better === "lower";
  return formatScore(ranking, isRace && outcome !== "won" ? played : score);
}

function ownScore({ status, people }: Run): number {
  return status.seats?.[people[0]]?.score ?? status.score;
}

/**
 * The score, the game's own stats and the time, as labels and figures. Where several people have a score
 * each, nothing says whose the others are, so only the time is left.
 */
export function figuresOf(run: Run): [string, string][] {
  const { status, now, people, header: { ranking } } = run;
  const own: Record<string, number | string> = status.seats && people.length > 1
    ? {}
    : { [ranking.label]: scoreText(ranking, { ...status, score: ownScore(run) }, now), ...status.stats };
  const all = { ...own, Time: own.Time ?? status.stats?.Time ?? formatTime(now) };
  return Object.entries(all).map(([label, value]) => [label, figure(value)]);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function marksText(marks: readonly Mark[]): string {
  return listOf(marks.map((mark) => MARK_WORDS[mark]), "and");
}

/** An ISO date as "2030-01-31 18:05", in local time. */
export function dateText(iso: string): string {
  const date = new Date(iso);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

export function resultSentence(run: Run): string {
  const [{ name }, { ranking }] = [run.game.manifest, run.header];
  const places = run.status.seats && run.people.length > 1 ? placesOf(run) : [];
  return [
    `${name}: ${headlineOf(run).replace(/[.!]$/, "")}.`,
    ...places.map((seat) =>
      `${placeText(seat)} ${seat.name}, ${ranking.label} ${formatScore(ranking, seat.score!)}.`
    ),
    `${figuresOf(run).map((pair) => pair.join(" ")).join(", ")}.`,
  ].join(" ");
}

export function stuckText(run: Run): string {
  return `The bot ${run.botOf(run.botsInTurn[0])} has no move.`;
}

/** What a game leaves in the shell. */
export function summaryOf(match: Match): string[] {
  return progressOf(match).toSpliced(1, 0, ...missSentences(match.run.machine.detached?.misses));
}

function progressOf({ run, log }: Match): string[] {
  const savedId = log?.savedId;
  const [{ name }, { ranking }] = [run.game.manifest, run.header];
  if (run.over && !savedId && log?.retrying) return [resultSentence(run), "It is not saved yet."];
  if (run.over) return [resultSentence(run), ...savedId ? [`Watch it again: ttycade replay ${savedId}`] : []];
  if (run.moves === 0) return [];
  // A score that is a time is nothing until the game is won.
  const score = ranking.unit ? "" : `${ranking.label} ${formatNumber(ownScore(run))}, `;
  const summary = `${name}: unfinished. ${score}Time ${formatTime(run.now)}.`;
  if (log?.unsaved) return [summary];
  if (!savedId) return [summary, "It could not be saved."];
  // Without an id, resume passes over runs that only bots play.
  const id = run.people.length === 0 ? ` ${savedId}` : "";
  return [summary, `Saved. To go on: ttycade resume${id}${run.game.outsideBots ? " --bot FILE|URL" : ""}`];
}

/** What a game leaves in line mode: its summary, with each person's rank and record. */
export function summaryWith(match: Match, standings: readonly Standing[]): string[] {
  const [summary, ...rest] = summaryOf(match);
  if (summary === undefined) return [];
  const texts = standings.map(({ rank, record, newBest }) => {
    const records = record.map((tally) => recordText(match.run.game.manifest, tally));
    return [newBest && "New best!", rank && `${rankText(rank)}.`, ...records].filter(Boolean).join(" ");
  });
  if (standings.length < 2) return [[summary, ...texts].join(" ").trim(), ...rest];
  return [summary, ...texts.flatMap((text, at) => text ? [`${standings[at].name}: ${text}`] : []), ...rest];
}

export function rankText({ rank, of, beyond }: NonNullable<Standing["rank"]>): string {
  return `${beyond ? "Not in the top" : "Rank"} ${formatNumber(rank)} of ${formatNumber(of)}`;
}
