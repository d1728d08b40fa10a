// What the picture remembers of events.
import type { CreateUiCall, ReactCall } from "ttycade/sdk";
import type { Table, Types, Ui } from "./types.ts";

const TUMBLE_TIME = 600;
const FLOURISH_TIMES = { bank: 500, bust: 900, win: 1800 };

function copyOf({ rules, players, round, tiedAt, turn, previous, winner, opponent }: Table): Table {
  return JSON.parse(JSON.stringify({ rules, players, round, tiedAt, turn, previous, winner, opponent }));
}

export function createUi({ state: table }: CreateUiCall<Types>): Ui {
  return { current: copyOf(table) };
}

export function react({ state: table, ui, events, time }: ReactCall<Types>): number {
  const last = events[events.length - 1].type;
  // A fast replay may report several moves at once, and then there is no one roll to show.
  const rolls = events.filter((event) => event.type === "roll").length;
  const tumble = rolls === 1 && events[0].type === "roll" ? TUMBLE_TIME : 0;
  const length = tumble + (last === "roll" ? 0 : FLOURISH_TIMES[table.winner === null ? last : "win"]);
  ui.motion = { before: ui.current, startsAt: time, landsAt: time + tumble, endsAt: time + length };
  ui.current = copyOf(table);
  return length;
}
