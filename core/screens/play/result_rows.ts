// What the results say.
import type { Standing } from "../../arcade/standings.ts";
import { costOf, formatScore } from "../../engine/game/score.ts";
import type { Mark } from "../../engine/run/log.ts";
import type { Run } from "../../engine/run/run.ts";
import type { Color } from "../../sdk/color.ts";
import { BLANK, type Row } from "../../ui/widgets/dialog.ts";
import { opponentTitle, placesOf, placeText, tallyText } from "../seat_wording.ts";
import { verdictOf } from "../share/rival_wording.ts";
import { isPractice, streakText } from "../today/wording.ts";
import { figuresOf, marksText, rankText } from "../wording.ts";
import { kindText } from "./caption.ts";
import type { PlayContext } from "./context.ts";

/** What the store knows of a game that has ended. */
export interface ResultFacts {
  /** Those of the people at this terminal. */
  seats: readonly number[];
  standings: Standing[];
  marks: Mark[];
  /** After a daily game that counts. */
  streak?: number;
}

function news(text: string, fg: Color, short?: string): Row {
  return { text, short, center: true, style: { fg, bold: true } };
}

/** Which daily game or level it was. */
function kindRows(run: Run, { streak }: ResultFacts): Row[] {
  const kind = kindText(run);
  if (isPractice(run.header)) return [news("Practice: does not count", "warn", kind)];
  const detail = run.level?.name ?? (streak && streakText(streak));
  return kind
    ? [news(detail ? `${kind}: ${detail}` : kind, "accent", run.level ? kind : detail || kind)]
    : [];
}

function parRows({ level, result, header: { ranking } }: Run): Row[] {
  if (level?.par === undefined) return [];
  const over = costOf(ranking, result!.score) - costOf(ranking, level.par);
  const made = result!.outcome === "won" && over <= 0;
  const par = formatScore(ranking, level.par);
  const value = made ? `${par}, ${over < 0 ? "beaten" : "made"}!` : par;
  return [{ text: "Par", value, style: made ? { fg: "good" } : {} }];
}

function placeRows(run: Run, seats: readonly number[]): Row[] {
  const { ranking } = run.header;
  const scored = run.status.seats !== undefined;
  // With neither scores nor several people, the title has said it all.
  return (scored || run.people.length > 1 ? placesOf(run) : []).map((place) => {
    const style = {
      bold: seats.includes(place.seat),
      fg: place.outcome === "won" ? "good" : "text",
    } as const;
    const text = `${placeText(place).padEnd(4)} ${place.name}`;
    const value = scored ? `${ranking.label} ${formatScore(ranking, place.score!)}` : "";
    const inline = `${placeText(place)} ${place.name}${value && ` (${value})`}`;
    return { text, value, inline, style, labelStyle: style };
  });
}

function standingRows({ game, seats }: Run, { name, rank, record }: Standing, alone: boolean): Row[] {
  const ranked = rank ? rankText(rank) : "";
  const against = record.map((tally) => `${tallyText(tally)} against ${opponentTitle(game.manifest, tally)}`)
    .join(", ");
  // Beside the places of a match, a bare rank would read as one of them.
  const where = rank && seats.length > 1 ? " in Scores" : "";
  const rows: Row[] = alone
    ? [{ text: ranked + where, center: true }, { text: against, center: true }]
    : [{ text: name, value: ranked, labelStyle: { bold: true } }, {
      text: against,
      style: { fg: "muted" },
    }];
  return rows.filter(({ text }) => text !== "");
}

/** The news comes first, since a small window may have room for little else. */
export function resultRows({ session, match: { run }, ghost }: PlayContext, facts: ResultFacts): Row[] {
  const { seats, standings, marks } = facts;
  const verdict = verdictOf(run, ghost);
  const top = [
    ...verdict ? [news(verdict.text, verdict.color, verdict.short)] : [],
    ...standings.some(({ newBest }) => newBest) ? [news("New best!", "yellow")] : [],
    ...kindRows(run, facts),
  ];
  const places = placeRows(run, seats);
  const figures = figuresOf(run).map(([text, value], index): Row => (
    { text, value, style: { bold: index === 0 && places.length === 0 } }
  )).toSpliced(1, 0, ...parRows(run));
  const ranks = standings.flatMap((standing) => standingRows(run, standing, standings.length === 1));
  // Practice has been named above.
  if (marks.some((mark) => mark !== "practice") && standings.some(({ rank }) => rank)) {
    ranks.push({ text: `Ranked apart: ${marksText(marks)}`, center: true, style: { fg: "muted" } });
  }
  // The table of places has the score already.
  const rest = figures.filter(({ text }) => !places[0]?.value || text !== run.header.ranking.label);
  const gap = session.size.height >= 20 ? [BLANK] : [];
  return [top, places, rest, ranks].filter((rows) => rows.length > 0).flatMap((rows, at) =>
    at > 0 ? [...gap, ...rows] : rows
  );
}
