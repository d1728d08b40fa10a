// How a player stands against a challenge or a ghost.
import type { Ghost } from "../../arcade/sharing/ghost.ts";
import { compareTargets, targetOf } from "../../arcade/sharing/target.ts";
import type { ScoreSpec } from "../../engine/game/manifest.ts";
import { formatScore, hasScore, scoreSpecOf } from "../../engine/game/score.ts";
import type { Run } from "../../engine/run/run.ts";
import { formatTime } from "../../sdk/text.ts";
import type { Remark } from "../wording.ts";

function specOf({ game, header }: Run): ScoreSpec {
  return scoreSpecOf(game.manifest, header.options);
}

/** What a challenge asks for. */
export function goalText(run: Run): string {
  const target = run.header.rival?.target;
  const spec = specOf(run);
  if (!target) return "Challenge";
  if (!hasScore(spec, target)) return "To beat: any win";
  const win = target.outcome === "won" ? "a win, " : "";
  return `To beat: ${win}${spec.label} ${formatScore(spec, target.score)}`;
}

/** Rounded up, so that only no time at all reads as 0:00. */
function secondsUp(milliseconds: number): string {
  return formatTime(milliseconds + 999);
}

/** The lead over a ghost, or the lag behind it. */
export function gapRemark(run: Run, ghost: Ghost): Remark {
  const gap = ghost.gapOf(run);
  if (gap.by === "time left" && gap.left < 0) return { text: "Ghost did not finish", color: "good" };
  if (gap.by === "time left") return { text: `Ghost ends in ${secondsUp(gap.left)}`, color: "accent" };
  const ghostText = gap.by === "time"
    ? "Ghost done"
    : `Ghost ${gap.label ? `${gap.label} ` : ""}${amount(gap.theirs)}`;
  if (gap.lead === 0) return { text: `${ghostText} = even`, color: "accent" };
  const size = gap.by === "time" ? secondsUp(Math.abs(gap.lead)) : amount(Math.abs(gap.lead));
  return gap.lead > 0
    ? { text: `${ghostText} ▲ ${size} ahead`, color: "good" }
    : { text: `${ghostText} ▼ ${size} behind`, color: "bad" };
}

/** Subtracting fractions leaves noise in the last digits. */
function amount(value: number, spec: Pick<ScoreSpec, "unit"> = {}): string {
  return formatScore(spec, Number(value.toFixed(6)));
}

/** How a finished run did against a rival that finished too. */
export function verdictOf(run: Run, ghost?: Ghost): (Remark & { short: string }) | undefined {
  const { target, seat = 0 } = run.header.rival ?? {};
  // A file may name a seat that the game does not have.
  if (!target || !run.result || (run.hasSeats && seat >= run.seats.length)) return undefined;
  const spec = specOf(run);
  const own = targetOf(run.result, run.hasSeats ? run.seats : undefined, seat);
  const lead = compareTargets(spec, own, target);
  const whom = ghost ? "the ghost" : "the challenge";
  const byScore = (own.outcome === "won") === (target.outcome === "won") && hasScore(spec, own);
  const margin = byScore ? ` by ${amount(Math.abs(lead), spec)}` : "";
  if (lead > 0) return { text: `You beat ${whom}${margin}!`, short: "You beat it!", color: "good" };
  if (lead < 0) return { text: `You lost to ${whom}${margin}.`, short: "Not beaten", color: "bad" };
  return { text: byScore ? `You tied with ${whom}.` : "Neither of you won.", short: "A tie", color: "warn" };
}
