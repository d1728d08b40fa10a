// The names in a run are old ones, or any that were typed for its seats. A leaderboard shows the accounts'.
import { isByPerson, type RunSummary } from "../../run_summary.ts";

/** A run, and one account that played in it. Only at a table has it a seat. */
export interface PlayerRow {
  run: string;
  summary: string;
  name: string;
  seat: number | null;
  guest: number;
  banned: number;
}

const GONE = "(gone)";

/** Several people at one keyboard: the owner has one seat, and nobody can be named as another account. */
function nameKeyboard(run: RunSummary, owner: string): RunSummary {
  const people = run.seats?.filter(({ bot }) => !bot) ?? [];
  const own = people.find(({ name }) => name === owner) ?? people[0];
  const seats = run.seats?.map((seat) =>
    seat.bot ? seat : { name: seat === own ? owner : `${seat.name} (with ${owner})` }
  );
  return { ...run, player: owner, seats };
}

function nameTable(run: RunSummary, players: readonly PlayerRow[]): RunSummary {
  const unranked: number[] = [];
  const seats = run.seats?.map((seat, at) => {
    if (seat.bot) return seat;
    const player = players.find((each) => each.seat === at);
    if (!player || player.guest || player.banned) unranked.push(at);
    return { name: player && !player.banned ? player.name : GONE };
  });
  const player = seats?.filter(({ bot }) => !bot).map(({ name }) => name).join(" & ") ?? run.player;
  return { ...run, player, seats, unranked };
}

/** One summary for each run, in the order of the rows. */
export function namedRuns(rows: readonly PlayerRow[]): RunSummary[] {
  return [...Map.groupBy(rows, ({ run }) => run).values()].map((players) => {
    const run: RunSummary = JSON.parse(players[0].summary);
    if (players[0].seat !== null) return nameTable(run, players);
    return isByPerson(run) ? nameKeyboard(run, players[0].name) : run;
  });
}
