// What can be typed in line mode besides a move, and the answers to it.
import { UsageError } from "../../base/errors.ts";
import { listOf } from "../../base/suggest.ts";
import { levelById } from "../../engine/game/levels.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import type { Match } from "../../engine/match/match.ts";
import type { Viewer } from "../../engine/match/viewer.ts";
import { rulesOf } from "../help.ts";
import { levelDescription, levelTitle } from "../levels/wording.ts";
import { isPractice } from "../today/wording.ts";

const COMMAND_WORDS = {
  hint: ["i"],
  undo: ["u"],
  redo: [],
  rewind: [],
  moves: [],
  help: ["?", "rules"],
  quit: ["q", "exit"],
} satisfies Record<string, string[]>;

export type Command = keyof typeof COMMAND_WORDS;

const MOST_MOVES_LISTED = 40;

/** The one of `offered` that a line names. */
export function commandFor(answer: string, offered: readonly Command[]): Command | undefined {
  const word = answer.trim().toLowerCase();
  return offered.find((name) => [name, ...COMMAND_WORDS[name]].includes(word));
}

export function requireLineMode({ manifest, features }: LoadedGame): void {
  if (features.moves && features.describe) return;
  throw new UsageError(`${manifest.name} has no line mode: play it in a terminal, without --plain.`);
}

export function choicesText({ moves = [] }: Viewer, offered: readonly Command[]): string {
  const names = moves.slice(0, MOST_MOVES_LISTED).map((move) => move.name);
  if (moves.length > names.length) names.push(`${moves.length - names.length} more`);
  const commands = listOf(offered);
  return names.length > 0 ? `Choose ${listOf(names)}. You can also type ${commands}.` : `Type ${commands}.`;
}

/** The rules, what is being played, and then what can be typed. */
export function helpText(viewer: Viewer, offered: readonly Command[]): string {
  const { run } = viewer.match;
  return [...rulesOf(run.game.manifest), ...termsOf(viewer.match), choicesText(viewer, offered)].join("\n");
}

/** A sentence for each thing that sets a match apart: its level, its par, and whether it counts as the daily. */
export function termsOf({ run: { game: { manifest }, header }, best }: Match): string[] {
  const level = levelById(manifest, header.level);
  const daily = isPractice(header)
    ? `This is practice: your first attempt at the daily game of ${header.daily} is the one that counts.`
    : `This is the daily game of ${header.daily}.`;
  return [
    ...level ? [`${levelTitle(manifest, level)}. ${levelDescription(manifest, level, best)}`.trim()] : [],
    ...header.daily ? [daily] : [],
  ];
}

export function hintText(viewer: Viewer): string {
  const { text = "", move } = viewer.hint ?? {};
  const advised = viewer.moves!.find((named) => JSON.stringify(named.move) === JSON.stringify(move))?.name;
  const offer = viewer.canRewind ? " Type rewind to go back to a winnable one." : "";
  return text + (advised && !text.split(/[ .,:]+/).includes(advised) ? ` Type ${advised}.` : offer);
}
