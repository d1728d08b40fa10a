// How runs, results and ranks are put in words, on screens and in the shell alike.
import { missSentences } from "../engine/bots/misses.ts";
import type { Mark } from "../engine/run/log.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import type { Run } from "../engine/run/run.ts";
import { listOf } from "../base/suggest.ts";
import { formatNumber, formatTime } from "../sdk/text.ts";
import type { Status } from "../sdk/values.ts";
import type { Leaderboard, RunRank } from "../arcade/leaderboards.ts";
import type { Match } from "../engine/match/match.ts";

const HEADLINES = { won: "You win", lost: "Game over", draw: "A draw" };
const MARK_WORDS: Record<Mark, string> = {
  undo: "undo",
  hint: "hints",
  takeover: "a take-over",
  seed: "a chosen seed",
  bot: "a bot",
};

export function headlineOf({ status: { headline, outcome, winners = [] }, seats }: Run): string {
  if (headline) return headline;
  const names = seats.length > 1 && outcome !== "draw" ? winners.map((seat) => seats[seat].name) : [];
  return names.length > 0
    ? `${listOf(names, "and")} ${names.length > 1 ? "win" : "wins"}`
    : HEADLINES[outcome ?? "lost"];
}

export function figure(value: number | string): string {
  return typeof value === "number" ? formatNumber(value) : value;
}

/** The score, the game's own stats and the time, as labels and figures. */
export function figuresOf(manifest: Manifest, status: Status, time: number): [string, string][] {
  const all = {
    [manifest.score.label]: status.score,
    ...status.stats,
    Time: status.stats?.Time ?? formatTime(time),
  };
  return Object.entries(all).map(([label, value]) => [label, figure(value)]);
}

export function marksText(marks: readonly Mark[]): string {
  return listOf(marks.map((mark) => MARK_WORDS[mark]), "and");
}

/** An ISO date as "2030-01-31 18:05", in local time. */
export function dateText(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace(
    "T",
    " ",
  );
}

export function resultSentence(run: Run): string {
  const figures = figuresOf(run.game.manifest, run.status, run.now).map((pair) => pair.join(" "));
  return `${run.game.manifest.name}: ${headlineOf(run).replace(/[.!]$/, "")}. ${figures.join(", ")}.`;
}

export function stuckText(run: Run): string {
  return `The bot ${run.botOf(run.botsInTurn[0])} has no move.`;
}

/** What a game leaves in the shell. */
export function summaryOf(match: Match): string[] {
  return standingOf(match).toSpliced(1, 0, ...missSentences(match.run.machine.detached?.misses));
}

function standingOf({ run, log }: Match): string[] {
  const savedId = log?.savedId;
  const { name, score } = run.game.manifest;
  if (run.over) return [resultSentence(run), ...savedId ? [`Watch it again: ttycade replay ${savedId}`] : []];
  if (run.moves === 0) return [];
  const summary = `${name}: unfinished. ${score.label} ${formatNumber(run.status.score)}, Time ${
    formatTime(run.now)
  }.`;
  if (log?.unsaved) return [summary];
  return [
    summary,
    savedId
      ? `Saved. To go on: ttycade resume${run.game.outsideBots ? " --bot FILE|URL" : ""}`
      : "It could not be saved.",
  ];
}

/** What the runs of a leaderboard have in common. */
export function tableTitle({ table, daily, assisted }: Leaderboard): string {
  return [daily ? `daily ${daily}` : table || "standard", ...assisted ? ["marked runs"] : []].join("; ");
}

/** The game's own stats that a leaderboard has columns for. */
export function statNames({ runs, label }: Leaderboard): string[] {
  return Object.keys(runs[0].result!.stats ?? {}).filter((stat) => stat !== label && stat !== "Time");
}

export function rankText({ rank, of }: RunRank): string {
  return `${rank === 1 ? "New best! " : ""}Rank ${rank} of ${of}`;
}

export function statText({ stats = {} }: Status, name: string): string {
  return Object.hasOwn(stats, name) ? figure(stats[name]) : "";
}
