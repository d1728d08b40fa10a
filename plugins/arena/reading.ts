// Reads positions in Battlesnake's JSON, where `y` grows upward.
import { contains, type Direction, isDirection, isPoint, type Point, type Size } from "ttycade/sdk";
import { FULL_HEALTH, HAZARD_DAMAGE } from "./step.ts";
import { type Board, RULE_SETS, type RuleSet, type Snake } from "./types.ts";

const MAX_SIDE = 100;
const MAX_SNAKES = 32;
const MAX_CELLS = MAX_SIDE * MAX_SIDE;

export class BadField extends Error {
  constructor(path: string, value: unknown, wanted: string) {
    const shown = JSON.stringify(value)?.replace(/^(.{30}).+/su, "$1...");
    super(`${path} ${value === undefined ? "is missing" : `cannot be ${shown}`}: give ${wanted}.`);
  }
}

export type NamedBoard = Board<Snake & { id: string }>;

/** A step to take, or a snake to choose a move for. */
export type Item = { board: NamedBoard; moves: Direction[] } | { board: NamedBoard; you: number };

/** Turns cells from Battlesnake's coordinates to the screen's, or back. */
export function flipped({ height }: Size, cells: Point[]): { x: number; y: number }[] {
  return cells.map(({ x, y }) => ({ x, y: height - 1 - y }));
}

function readObject(path: string, value: unknown, wanted = "an object"): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new BadField(path, value, wanted);
  }
  return value as Record<string, unknown>;
}

function readNumber(path: string, value: unknown, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  throw new BadField(path, value, `a whole number from ${least} to ${most}`);
}

function readList(path: string, value: unknown, least: number, most: number, things: string): unknown[] {
  if (Array.isArray(value) && value.length >= least && value.length <= most) return value;
  throw new BadField(path, value, `a list of ${least} to ${most} ${things}`);
}

function readCells(path: string, value: unknown, size: Size, least = 0): Point[] {
  const cells = readList(path, value, least, MAX_CELLS, "cells").map((cell, index) => {
    if (isPoint(cell) && contains(size, cell)) return cell;
    const wanted = `a cell from {"x":0,"y":0} to {"x":${size.width - 1},"y":${size.height - 1}}`;
    throw new BadField(`${path}[${index}]`, cell, wanted);
  });
  return flipped(size, cells);
}

function normalized(value: unknown): unknown {
  return typeof value === "string" ? value.trim().toLowerCase() : value;
}

function readRules(path: string, value: unknown): RuleSet {
  const name = normalized(value);
  const rules = name === "solo" ? "standard" : RULE_SETS.find((rules) => rules === name);
  if (!rules) throw new BadField(path, value, `one of ${RULE_SETS.join(", ")}`);
  return rules;
}

function readBoard(value: unknown, rules: RuleSet, hazardDamage: number): NamedBoard {
  const fields = readObject("board", value, "an object with width, height, food, hazards and snakes");
  const size = {
    width: readNumber("board.width", fields.width, 1, MAX_SIDE),
    height: readNumber("board.height", fields.height, 1, MAX_SIDE),
  };
  const ids = new Set<string>();
  const snakes = readList("board.snakes", fields.snakes, 0, MAX_SNAKES, "snakes").map((snake, index) => {
    const path = `board.snakes[${index}]`;
    const { id, health, body } = readObject(path, snake, "an object with id, health and body");
    if (typeof id !== "string" || ids.has(id)) {
      throw new BadField(`${path}.id`, id, "text that no other snake has");
    }
    ids.add(id);
    return {
      id,
      health: readNumber(`${path}.health`, health, 0, FULL_HEALTH),
      body: readCells(`${path}.body`, body, size, 1),
      death: null,
    };
  });
  const food = readCells("board.food", fields.food ?? [], size);
  const hazards = readCells("board.hazards", fields.hazards ?? [], size);
  return { ...size, rules, hazardDamage, step: 0, food, hazards, snakes };
}

function readStep(fields: Record<string, unknown>): Item {
  const board = readBoard(fields.board, readRules("rules", fields.rules), HAZARD_DAMAGE);
  const given = new Map(Object.entries(readObject("moves", fields.moves, "a direction for each snake's id")));
  const moves = board.snakes.map(({ id }) => {
    const move = normalized(given.get(id));
    if (!isDirection(move)) {
      throw new BadField(`moves[${JSON.stringify(id)}]`, move, "up, down, left or right");
    }
    given.delete(id);
    return move;
  });
  for (const id of given.keys()) throw new BadField("A key of moves", id, "the id of a snake on the board");
  return { board, moves };
}

function readRequest(fields: Record<string, unknown>): Item {
  const { name, settings } = readObject("game.ruleset", readObject("game", fields.game ?? {}).ruleset ?? {});
  const damage = readObject("game.ruleset.settings", settings ?? {}).hazardDamagePerTurn ?? HAZARD_DAMAGE;
  const board = readBoard(
    fields.board,
    readRules("game.ruleset.name", name ?? "standard"),
    readNumber("game.ruleset.settings.hazardDamagePerTurn", damage, -1000, 1000),
  );
  const { id } = readObject("you", fields.you, "the snake to move");
  const you = board.snakes.findIndex((snake) => snake.id === id);
  if (you < 0) throw new BadField("you.id", id, "the id of a snake on the board");
  return { board, you };
}

export const EXPECTED = "a Battlesnake /move request, or an array of steps with rules, board and moves";

/** Throws `BadField`. */
export function readItem(value: unknown): Item {
  const fields = readObject("A position", value, EXPECTED);
  if ("moves" in fields || "rules" in fields) return readStep(fields);
  if ("you" in fields || "game" in fields) return readRequest(fields);
  throw new BadField('"you" or "moves"', undefined, EXPECTED);
}
