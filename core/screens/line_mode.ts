// Plays a game as prompts and lines of text, with no cursor movement: for screen readers and scripts.
import { botMoment, botTurn } from "../engine/bots/autoplay.ts";
import { UsageError } from "../base/errors.ts";
import { finish } from "../base/work.ts";
import { ask, type LoadedGame } from "../engine/game/machine.ts";
import { findRewind, rewindNotice } from "../engine/run/rewind.ts";
import type { Run } from "../engine/run/run.ts";
import { MAX_IDLE } from "../engine/match/match.ts";
import { listOf } from "../base/suggest.ts";
import type { NamedMove } from "../sdk/values.ts";
import type { Sitting } from "../arcade/matches.ts";
import type { Lines } from "../terminal/lines.ts";

const COMMAND_WORDS = {
  hint: ["i"],
  undo: ["u"],
  redo: [],
  rewind: [],
  help: ["?", "moves"],
  quit: ["q", "exit"],
} satisfies Record<string, string[]>;

type Command = keyof typeof COMMAND_WORDS;

const MOST_MOVES_LISTED = 40;

export function requireLineMode({ manifest, features }: LoadedGame): void {
  if (features.moves && features.describe) return;
  throw new UsageError(`${manifest.name} has no line mode: play it in a terminal, without --plain.`);
}

function squeeze(text: string): string {
  return text.toLowerCase().replace(/\s+/g, "");
}

function commandsFor({ game: { manifest } }: Run): Command[] {
  const undo: Command[] = manifest.undo ? ["undo", "redo", ...manifest.hint ? ["rewind" as const] : []] : [];
  return [...manifest.hint ? ["hint" as const] : [], ...undo, "help", "quit"];
}

function choicesText(run: Run, moves: NamedMove[]): string {
  const names = moves.slice(0, MOST_MOVES_LISTED).map((move) => move.name);
  if (moves.length > names.length) names.push(`${moves.length - names.length} more`);
  const commands = listOf(commandsFor(run));
  return names.length > 0 ? `Choose ${listOf(names)}. You can also type ${commands}.` : `Type ${commands}.`;
}

/** Carries out a command other than `quit`. Returns whether the position changed. */
function obey(run: Run, command: Command, moves: NamedMove[], { say }: Lines): boolean {
  if (command === "undo" || command === "redo") {
    if (run[command]()) return true;
    say(`Nothing to ${command}.`);
  } else if (command === "rewind") {
    const rewind = finish(findRewind(run));
    for (let count = 0; count < (rewind?.undos ?? 0); count++) run.undo();
    if (!run.over) run.noteHint();
    say(rewindNotice(rewind));
    return rewind !== undefined;
  } else if (command === "hint" && !run.over) {
    const hint = finish(ask(run.machine, "hint", null));
    run.noteHint();
    const advised = moves.find(({ move }) => JSON.stringify(move) === JSON.stringify(hint.move))?.name;
    const offer = hint.verdict === "lost" && run.canUndo ? " Type rewind to go back to a winnable one." : "";
    say(
      `${hint.text}${advised && !hint.text.split(/[ .,:]+/).includes(advised) ? ` Type ${advised}.` : offer}`,
    );
  } else say(choicesText(run, moves));
  return false;
}

/** Asks until the position changes. Returns false if the person leaves instead. */
async function personTurn(run: Run, prompt: string, lines: Lines): Promise<boolean> {
  const moves = run.over ? [] : run.machine.moves();
  const automatic = moves.find((move) => move.automatic);
  if (automatic && run.move(automatic.move) === undefined) return true;
  for (;;) {
    const askedAt = lines.now();
    const answer = await lines.ask(prompt);
    if (answer === undefined) return false;
    if (run.due === undefined && run.moves > 0) {
      run.advance(run.now + Math.min(MAX_IDLE, Math.round(lines.now() - askedAt)));
    }
    const word = squeeze(answer);
    const named = moves.find(({ name, aliases = [] }) =>
      [name, ...aliases].some((text) => squeeze(text) === word)
    );
    const command = commandsFor(run).find((name) => [name, ...COMMAND_WORDS[name]].includes(word));
    if (named) {
      const refusal = run.move(named.move);
      if (refusal === undefined) return true;
      lines.say(refusal || "That move is not possible.");
    } else if (command === "quit" || (run.over && word === "")) return false;
    else if (!command) {
      lines.say(`${word === "" ? "" : `"${answer.trim()}" is not a choice. `}${choicesText(run, moves)}`);
    } else if (obey(run, command, moves, lines)) return true;
  }
}

/** Plays until the game is over or the person leaves. */
export async function playLines(sitting: Sitting, lines: Lines): Promise<void> {
  const { run } = sitting;
  run.machine.watch();
  for (;;) {
    const problem = sitting.takeSaveProblem();
    if (problem) lines.say(problem);
    const { text, prompt = "Your move:" } = run.machine.describe();
    if (text) await lines.say(text);

    if (run.over) {
      if (!run.canUndo || run.status.outcome === "won") break;
      if (!await personTurn(run, "Type undo to go on, or press Enter to finish:", lines)) break;
      continue;
    }
    if (run.bot) {
      run.advance(botMoment(run));
      if (run.bot && finish(botTurn(run))) continue;
      if (run.due === undefined && run.bot && !run.personInTurn) {
        return lines.say(`The bot ${run.bot} has no move.`);
      }
    }
    if (run.personInTurn && !await personTurn(run, prompt, lines)) return;
    // Nobody can race a clock one line at a time, so each move is followed by one tick.
    if (run.due !== undefined) run.advance(run.due);
  }
  if (run.game.features.review && !run.unattended) {
    lines.say(finish(ask(run.machine, "review", null)).join("\n"));
  }
}
