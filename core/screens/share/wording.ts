// How a result is told to others.
import type { Player } from "../../arcade/player.ts";
import type { Share } from "../../arcade/sharing/share.ts";
import { levelById } from "../../engine/game/levels.ts";
import type { Options } from "../../engine/game/machine.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import { defaultText } from "../../engine/game/options.ts";
import { formatScore, hasScore, scoreSpecOf } from "../../engine/game/score.ts";
import { cleanText, formatTime } from "../../sdk/text.ts";
import { levelNumberText } from "../levels/wording.ts";
import { streakText } from "../today/wording.ts";
import { capitalized, marksText } from "../wording.ts";

// A longer code is not worth having twice in a message.
const LONGEST_LINKED = 100;

/** Such as "mode sprint". Only choices are told: an option's text could be the answer. */
function unusualChoices({ options: specs = {} }: Manifest, options: Options): string {
  return Object.entries(specs)
    .filter(([name, spec]) =>
      spec.type === "choice" && name in options && options[name] !== defaultText(spec)
    )
    .map(([name]) => `${name} ${options[name]}`).join(", ");
}

function titleLine({ account }: Player, { game: { manifest }, run, terms }: Share): string {
  const level = levelById(manifest, terms.level);
  const which = run.daily
    ? `${account ? `the daily of ${account.hostName}` : "the daily"} for ${run.daily}`
    : level
    ? `${levelNumberText(manifest, level.id)}: ${level.name}`
    : unusualChoices(manifest, terms.options);
  return [manifest.name, which].filter(Boolean).join(", ");
}

/** A game's headline and stats could give its answer away, so they are left out. */
function resultLine({ game: { manifest }, terms, run, target, streak }: Share): string {
  if (!target) return "Not finished yet.";
  const spec = scoreSpecOf(manifest, terms.options);
  const par = levelById(manifest, terms.level)?.par;
  const hasOpponents = (run.seats?.length ?? 1) > 1;
  const outcome = { won: "Won!", draw: "A draw.", lost: hasOpponents || spec.winsOnly ? "Lost." : "" };
  const figures = [
    hasScore(spec, target) && `${spec.label} ${formatScore(spec, target.score)}`,
    par !== undefined && `par ${formatScore(spec, par)}`,
    spec.unit !== "time" && `played for ${formatTime(run.time)}`,
  ].filter(Boolean).join(", ");
  const help = run.marks.filter((mark) => mark !== "seed" && mark !== "practice");
  return [
    outcome[target.outcome],
    figures && `${capitalized(figures)}${help.length > 0 ? `, with ${marksText(help)}` : ""}.`,
    run.marks.includes("practice") ? "Practice." : streak && `${streakText(streak)}.`,
  ].filter(Boolean).join(" ");
}

/** The command that plays the same game, and on a host a link for friends who have only a browser. */
function waysToPlay({ lobby }: Player, { code, seed }: Share): string[] {
  const { ssh, link } = lobby?.invitation("challenge", code) ?? {};
  const command = `ttycade challenge ${code}`;
  // Only this host can play a daily game whose seed is secret.
  const ways = typeof seed === "string" ? [code.length <= LONGEST_LINKED && link, command] : [link, ssh];
  return ways.some(Boolean) ? ways.filter((way) => typeof way === "string") : [command];
}

/** How many of the `shareLines` come before the ways to play. */
export const PROSE_LINES = 3;

/** The lines to paste into a chat: a title, the result, a dare, and then the ways to play. */
export function shareLines(player: Player, share: Share): string[] {
  return [
    titleLine(player, share),
    resultLine(share),
    share.target ? "Can you beat it?" : "Play the same game:",
    ...waysToPlay(player, share),
  ].map(cleanText);
}
