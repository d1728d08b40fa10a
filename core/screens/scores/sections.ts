// The scores as a tree: games, their modes, and at the ends tables of runs.
import { type Leaderboard, manifestOf } from "../../arcade/leaderboards.ts";
import type { Player } from "../../arcade/player.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Listing } from "../../catalog/listing.ts";
import { storedGameOf } from "../../engine/game/game_id.ts";
import { capitalized } from "../wording.ts";
import { boardSheet, leadersSheet, listSheet, recordSheet, type Sheet } from "./sheets.ts";
import { isOfEarlierRules, modeText } from "./titles.ts";

export interface Section {
  /** Finds it again among its siblings, once the tree has been loaded anew. */
  key: string;
  label: string;
  /** How many runs it has. */
  count?: number;
  children?: Section[];
  /** For the section of a whole game, unless that has been removed. */
  game?: Listing;
  /** Its table, with at most so many runs. */
  load(limit: number): Promise<Sheet>;
}

export const DELETED = "deleted";

function boardSection({ runs, arcade: { catalog } }: Player, board: Leaderboard): Section {
  const revision = isOfEarlierRules(catalog, board) ? `, revision ${board.revision}` : "";
  return {
    key: board.id,
    label: capitalized(modeText(catalog, board.runs[0])) + revision + (board.assisted ? "*" : ""),
    count: board.count,
    load: async (limit) =>
      boardSheet(catalog, (await runs.leaderboards({ id: board.id, limit }))[0] ?? board),
  };
}

function group(catalog: Catalog, label: string, boards: Leaderboard[], children: Section[]): Section {
  const count = boards.reduce((sum, board) => sum + board.count, 0);
  return { key: label, label, count, children, load: () => Promise.resolve(leadersSheet(catalog, boards)) };
}

/** Days, levels and old rules would bury a game's modes, so each of them is a group. */
function groupOf(catalog: Catalog, board: Leaderboard): string {
  if (isOfEarlierRules(catalog, board)) return "Other revisions";
  return board.daily ? "Daily" : board.level ? "Levels" : "";
}

function gameSection(player: Player, boards: Leaderboard[]): Section {
  const { runs, arcade: { catalog } } = player;
  const [run] = boards[0].runs;
  const levelIds = manifestOf(catalog, run)?.levels?.map(({ id }) => id) ?? [];
  const groups = Map.groupBy(boards, (board) => groupOf(catalog, board));
  const modes =
    groups.get("")?.sort((a, b) => Number(a.assisted) - Number(b.assisted) || b.count - a.count) ?? [];
  groups.get("Levels")?.sort((a, b) => levelIds.indexOf(a.level!) - levelIds.indexOf(b.level!));
  const sectionsOf = (boards: Leaderboard[]): Section[] => boards.map((board) => boardSection(player, board));
  const children = [
    ...sectionsOf(modes),
    ...["Daily", "Levels", "Other revisions"].filter((label) => groups.has(label))
      .map((label) => group(catalog, label, groups.get(label)!, sectionsOf(groups.get(label)!))),
  ];
  if (boards.some(({ runs: [{ seats = [] }] }) => seats.length > 1 && seats.some(({ bot }) => !bot))) {
    const load = async (): Promise<Sheet> =>
      recordSheet(
        (await runs.leaderboards({ game: storedGameOf(run) })).flatMap((board) => board.runs),
        manifestOf(catalog, run),
      );
    children.push({ key: "records", label: "Head to head", load });
  }
  const leaders = [...modes, ...groups.get("Daily")?.slice(0, 1) ?? [], ...groups.get("Levels") ?? []];
  return {
    ...group(catalog, catalog.nameOf(run), boards, children),
    key: storedGameOf(run),
    game: catalog.get(storedGameOf(run)),
    load: () => Promise.resolve(leadersSheet(catalog, leaders.length > 0 ? leaders : boards)),
  };
}

export async function loadSections(player: Player): Promise<Section[]> {
  const { runs, arcade: { catalog } } = player;
  const lists = [
    { key: "unfinished", title: "runs to go on with", filter: { finished: false } },
    { key: DELETED, title: "runs that can be restored", filter: { deleted: true } },
  ];
  const [boards, ...counts] = await Promise.all([
    runs.leaderboards({ limit: 1 }),
    ...lists.map(({ filter }) => runs.count(filter)),
  ]);
  const games = [...Map.groupBy(boards, ({ runs: [run] }) => storedGameOf(run)).values()];
  // A game that has been removed comes last.
  const place = ([{ runs: [run] }]: Leaderboard[]): number =>
    (catalog.games.findIndex(({ manifest }) => manifest === manifestOf(catalog, run)) + 1) ||
    Number.MAX_SAFE_INTEGER;
  return [
    ...games.sort((a, b) => place(a) - place(b)).map((boards) => gameSection(player, boards)),
    ...lists.map(({ key, title, filter }, at) => ({
      key,
      label: capitalized(key),
      count: counts[at],
      load: async (limit: number) => listSheet(catalog, title, await runs.list({ ...filter, limit })),
    })).filter(({ count }) => count > 0),
  ];
}

/** The keys that lead to a section, from the top. */
export function pathTo(sections: readonly Section[], key: string): string[] | undefined {
  for (const section of sections) {
    const rest = section.key === key ? [] : pathTo(section.children ?? [], key);
    if (rest) return [section.key, ...rest];
  }
  return undefined;
}
