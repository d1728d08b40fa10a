// What an opponent says follows from the table alone: it takes nothing from the dice's chance, and is not stored.
import { FATAL_SHOTGUNS } from "../dice.ts";
import { isBust } from "../rules.ts";
import type { Table } from "../types.ts";
import { LINES, type Reaction } from "./lines.ts";
import { type Opponent, savedAfter } from "./opponent.ts";
import { resultsAgainst } from "./record.ts";

/** So many brains in one roll are worth a word. */
const FEAST = 2;

function greeting({ zombie, saved }: Opponent): string {
  const [wins, losses, streak] = resultsAgainst(saved, zombie);
  const { greetings } = LINES[zombie];
  if (wins + losses === 0) return greetings.stranger;
  if (Math.abs(streak) < 2) return streak > 0 ? greetings.lostLast : greetings.wonLast;
  return (streak > 0 ? greetings.losingStreak : greetings.winningStreak).replace(
    "#",
    String(Math.abs(streak)),
  );
}

function reactionTo({ turn, previous, winner }: Table, seat: number): Reaction | undefined {
  if (winner !== null) return winner === seat ? "myWin" : "yourWin";
  const shown = turn.rolls > 0 ? turn : previous!;
  const whose = shown.seat === seat ? "my" : "your";
  if (shown !== turn) return `${whose}${isBust(shown) ? "Bust" : "Bank"}`;
  const faces = turn.dice.map(({ face }) => face);
  if (faces.includes("shotgun") && turn.shotguns.length === FATAL_SHOTGUNS - 1) return `${whose}Fright`;
  return faces.filter((face) => face === "brain").length >= FEAST ? `${whose}Feast` : undefined;
}

/** What the opponent says of the last thing that happened, if that was worth a word. */
export function remark(table: Table): string | undefined {
  const { opponent, turn, previous, round } = table;
  if (!opponent) return undefined;
  if (turn.rolls === 0 && !previous) return greeting(opponent);
  const reaction = reactionTo(table, opponent.seat);
  if (!reaction) return undefined;
  const choices = LINES[opponent.zombie][reaction];
  return choices[(round + turn.rolls) % choices.length];
}

/**
 * How the player has fared against the opponent, with this game once it is over. Nothing is said of a first
 * game, which looks the same as one that is not remembered, such as a game with a chosen seed.
 */
export function recordText(table: Table): string | undefined {
  if (!table.opponent) return undefined;
  const { saved, zombie } = table.opponent;
  if (!resultsAgainst(saved, zombie).some(Boolean)) return undefined;
  const [wins, losses] = resultsAgainst(savedAfter(table) ?? saved, zombie);
  return `You have won ${wins} and lost ${losses}`;
}
