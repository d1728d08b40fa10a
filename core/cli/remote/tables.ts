// The commands of a host's tables.
import type { Place, TableSummary } from "../../arcade/lobby.ts";
import { type Player, preferencesFor } from "../../arcade/player.ts";
import { UsageError } from "../../base/errors.ts";
import type { LoadedGame } from "../../engine/game/machine.ts";
import { requireLineMode } from "../../screens/line_mode/commands.ts";
import { attend } from "../../screens/lobby/attend.ts";
import { attendInLines } from "../../screens/line_mode/table_game.ts";
import { stateText } from "../../screens/lobby/wording.ts";
import type { Call } from "../command.ts";
import { findUnfinished, resumeRun } from "../commands/play/resume.ts";
import { fullScreen } from "../full_screen.ts";
import { table } from "../output.ts";
import { textFlag } from "../parse.ts";

function requireDisplay({ io, flags }: Call<Player>, game: LoadedGame): void {
  if (flags.plain) requireLineMode(game);
  else io.screen();
}

async function showTable(call: Call<Player>, place: Place): Promise<number | void> {
  const { player, io, flags } = call;
  try {
    requireDisplay(call, place.table.game);
  } catch (error) {
    place.leave(true);
    throw error;
  }
  if (!flags.plain) return fullScreen(call, (session) => attend(session, place));
  io.print(...await attendInLines(player.lobby!, place, await io.lines()));
}

export async function open(call: Call<Player>): Promise<number | void> {
  const { player, flags, typed } = call;
  const refused = ["seed", "daily"].find((flag) => flags[flag]);
  if (refused) throw new UsageError(`A table's seed is secret until its game ends: leave out --${refused}.`);
  const people = textFlag(call, "people");
  if (people !== undefined && !/^\d{1,6}$/.test(people)) {
    throw new UsageError(`--people cannot be "${people}": use a whole number.`);
  }
  const place = await player.lobby!.followTable() ?? await player.lobby!.open(call.game!, {
    people: people === undefined ? undefined : Number(people),
    private: flags.private === true,
    typed,
    preferred: preferencesFor(player, call.game!.manifest),
    check: (game) => requireDisplay(call, game),
  });
  return showTable(call, place);
}

export async function join(call: Call<Player>): Promise<number | void> {
  // Joining may start the table, which is not for someone who could not see it.
  if (!call.flags.plain) call.io.screen();
  const lobby = call.player.lobby!;
  return showTable(call, await lobby.followTable() ?? await lobby.join(call.args[0]!));
}

/** To go on with a table's run is to join the table. */
export async function resume(call: Call<Player>): Promise<number | void> {
  const place = await call.player.lobby!.followTable();
  if (place) return showTable(call, place);
  const id = await findUnfinished(call);
  const code = await call.player.lobby!.tableOf(id);
  return code === undefined ? resumeRun(call, id) : join({ ...call, args: [code] });
}

export async function watch(call: Call<Player>): Promise<number | void> {
  const lobby = call.player.lobby!;
  return showTable(call, await lobby.followTable() ?? await lobby.watch(call.args[0]!));
}

/** These fields are a public interface. */
function tableJson(table: TableSummary): Omit<TableSummary, "gameName" | "empty"> {
  const { code, game, people, free, started, solo, watchable, spectators } = table;
  return { code, game, people, free, started, private: table.private, solo, watchable, spectators };
}

export async function tables({ player: { lobby }, io, flags }: Call<Player>): Promise<void> {
  await lobby!.refresh();
  const all = [
    ...new Map([...lobby!.overview.tables, ...lobby!.ownTables].map((each) => [each.code, each])).values(),
  ];
  if (flags.json) return io.printJson(all.map(tableJson));
  if (all.length === 0) return io.print('No tables: open one with "ttycade open GAME".');
  const rows = all.map((each) => [each.code, each.game, stateText(each), each.people.join(", ")]);
  io.print(...table([["Code", "Game", "State", "People"], ...rows]));
}

export async function ratings({ player: { lobby, arcade }, io, flags, args }: Call<Player>): Promise<void> {
  const game = arcade.catalog.find(args[0]!);
  const best = await lobby!.ratings(game);
  if (flags.json) return io.printJson(best);
  if (best.length === 0) return io.print(`Nobody has a rating in ${game.manifest.name} yet.`);
  const rows = best.map(({ name, rating, games }, index) => [index + 1, name, rating, games].map(String));
  io.print(...table([["#", "Player", "Rating", "Games"], ...rows], [0, 2, 3]));
}
