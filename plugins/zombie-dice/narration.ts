// The game in words, for line mode.
import {
  type DescribeCall,
  type Description,
  formatCount,
  type NamedMove,
  type StateCall,
} from "ttycade/sdk";
import { COLOR_NAMES, COLORS, countOf, GOAL, type Pile } from "./dice.ts";
import { recordText, remark } from "./ladder/talk.ts";
import { topScore } from "./rules.ts";
import type { Event, Move, Table, Types } from "./types.ts";

export function moves({ state }: StateCall<Types>): NamedMove<Move>[] {
  if (state.turn.rolls === 0) return [{ move: "roll", name: "roll", automatic: true }];
  return [
    { move: "stop", name: "y", aliases: ["yes", "stop", "bank"] },
    { move: "roll", name: "n", aliases: ["no", "roll"] },
  ];
}

function pileText(pile: Pile): string {
  const present = COLORS.filter((color) => pile.includes(color));
  return present.map((color) => `${countOf(pile, color)} ${COLOR_NAMES[color]}`).join(", ") || "none";
}

function tally(brains: number, shotguns: number): string {
  return `This turn: ${formatCount(brains, "brain")}, ${formatCount(shotguns, "shotgun")}.`;
}

function eventLines({ players }: Table, event: Event): string[] {
  const { name } = players[event.seat];
  switch (event.type) {
    case "roll":
      return [
        ...event.refilled ? ["The cup is short, so the brain dice go back in. Their points stay."] : [],
        `${name} rolls:`,
        ...event.dice.map(({ color, face }) => `  ${COLOR_NAMES[color]} die: ${face}`),
        tally(event.brains, event.shotguns),
      ];
    case "bust": {
      const lost = formatCount(event.brains, "brain");
      return [`Bust! ${name} made ${formatCount(event.rolls, "roll")} and lost ${lost}.`];
    }
    case "bank":
      return [`${name} banks ${formatCount(event.brains, "brain")} and has ${event.score}.`];
  }
}

function standings({ players }: Table): string {
  return `Scores: ${players.map(({ name, score }) => `${name} ${score}`).join(", ")}.`;
}

function turnOpening(table: Table): string[] {
  const { round, tiedAt, players, turn } = table;
  const top = topScore(table);
  const warning = top < GOAL
    ? []
    : [`${tiedAt > 0 ? "Tiebreak" : "Last round"}! The score to beat is ${top}.`];
  return [`Round ${round}: ${players[turn.seat].name}'s turn. ${standings(table)}`, ...warning];
}

/** What the opponent says, and at the start and the end how the player has fared against it. */
function talk(table: Table): string[] {
  const { opponent, players, previous, turn, winner } = table;
  if (!opponent) return [];
  const { name } = players[opponent.seat];
  const words = remark(table);
  const record = winner !== null || (!previous && turn.rolls === 0) ? recordText(table) : undefined;
  return [...words ? [`${name} says: "${words}"`] : [], ...record ? [`${record} against ${name}.`] : []];
}

export function describe({ state: table, events, seat }: DescribeCall<Types>): Description {
  const { turn, rules } = table;
  const lines = events.flatMap((event) => eventLines(table, event));
  if (events.length > 0 || !table.previous && turn.rolls === 0) lines.push(...talk(table));
  if (table.winner !== null) return { text: [...lines, standings(table)].join("\n") };
  if (turn.rolls === 0) {
    return { text: [...lines, ...lines.length > 0 ? [""] : [], ...turnOpening(table)].join("\n") };
  }
  // With nothing to report, the game has just been resumed.
  if (lines.length === 0) lines.push(...turnOpening(table), tally(turn.brains, turn.shotguns.length));
  const cup = rules === "official" ? ` In the cup: ${pileText(turn.cup)}.` : "";
  if (seat === turn.seat) lines.push(`Runners: ${pileText(turn.runners)}.${cup}`);
  return { text: lines.join("\n"), prompt: "Stop here? (y/n)" };
}
