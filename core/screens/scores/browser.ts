// Where a player is in the tree of scores.
import { leaderboardKey } from "../../arcade/leaderboards.ts";
import type { Player } from "../../arcade/player.ts";
import { loadSections, pathTo, type Section } from "./sections.ts";
import { lineCount, type Sheet } from "./sheets.ts";

/** Runs are loaded so many at a time. */
const PAGE_RUNS = 100;

export class ScoresBrowser {
  /** The sections that the list lies in, and last the one that is chosen. It is empty if there are no runs. */
  path: Section[] = [];
  sheet?: Sheet;
  /** The chosen line, while the keys are in the table. */
  line?: number;
  readonly #player: Player;
  #top: Section[] = [];
  #limit = PAGE_RUNS;

  private constructor(player: Player) {
    this.#player = player;
  }

  /** It opens on the leaderboard of the run that was finished last. */
  static async open(player: Player): Promise<ScoresBrowser> {
    const browser = new ScoresBrowser(player);
    const [top, [last]] = await Promise.all([
      loadSections(player),
      player.runs.list({ finished: true, limit: 1 }),
    ]);
    await browser.#find(top, (last && pathTo(top, leaderboardKey(last))) ?? []);
    return browser;
  }

  get chosen(): Section | undefined {
    return this.path.at(-1);
  }

  /** The section at a depth of the path, among its siblings. */
  listAt(depth: number): Section[] {
    return this.path[depth - 1]?.children ?? this.#top;
  }

  /** Loads all again, and stays as near as it can to where it was. */
  async reload(): Promise<void> {
    await this.#find(await loadSections(this.#player), this.path.map(({ key }) => key));
  }

  choose(depth: number, index: number): Promise<void> {
    return this.#show([...this.path.slice(0, depth), this.listAt(depth)[index]]);
  }

  /** Goes into the chosen section: to its first part, or to its table. */
  async enter(): Promise<void> {
    if (this.chosen?.children) await this.#show([...this.path, this.chosen.children[0]]);
    else if (this.sheet && lineCount(this.sheet) > 0) this.line = 0;
  }

  get canLeave(): boolean {
    return this.line !== undefined || this.path.length > 1;
  }

  async leave(): Promise<void> {
    if (this.line !== undefined) this.line = undefined;
    else if (this.canLeave) await this.#show(this.path.slice(0, -1));
  }

  async chooseLine(line: number): Promise<void> {
    this.line = line;
    if (line < this.#limit - 1 || (this.chosen!.count ?? 0) <= this.#limit) return;
    this.sheet = await this.chosen!.load(this.#limit += PAGE_RUNS);
  }

  async #find(top: Section[], keys: string[]): Promise<void> {
    const path: Section[] = [];
    for (let depth = 0, list = top; list.length > 0 && depth < Math.max(1, keys.length); depth++) {
      const found = list.find(({ key }) => key === keys[depth]);
      path.push(found ?? list[0]);
      list = found?.children ?? [];
    }
    const line = path.at(-1)?.key === this.chosen?.key ? this.line : undefined;
    await this.#show(path, line === undefined ? PAGE_RUNS : this.#limit);
    this.#top = top;
    this.line = line === undefined ? undefined : Math.min(line, lineCount(this.sheet!) - 1);
  }

  async #show(path: Section[], limit = PAGE_RUNS): Promise<void> {
    const sheet = await path.at(-1)?.load(limit);
    [this.path, this.sheet, this.line, this.#limit] = [path, sheet, undefined, limit];
  }
}
