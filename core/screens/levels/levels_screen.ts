import { type LevelProgress, levelProgress } from "../../arcade/progress/levels.ts";
import { Failure } from "../../base/errors.ts";
import type { Listing } from "../../catalog/listing.ts";
import { formatScore } from "../../engine/game/score.ts";
import { startGame } from "../play/start.ts";
import type { Session } from "../session.ts";
import { type GridItem, GridScreen, type GridSpec } from "./grid_screen.ts";
import { levelDescription, parText } from "./wording.ts";

function itemOf(game: Listing, progress: LevelProgress[], index: number): GridItem {
  const { manifest } = game;
  const { level, best, atPar, open } = progress[index];
  const score = best && best.result!.score;
  const figures = [best && formatScore(best.ranking, score!), parText(manifest, level)].filter(Boolean);
  const about = open ? levelDescription(manifest, level, score) : `Win level ${index} to open it.`;
  return {
    title: `${index + 1} ${level.name}`,
    note: open ? figures.join(" · ") : "locked",
    shortNote: best && formatScore(best.ranking, score!),
    ...best && { mark: atPar ? "★" : "✓", color: atPar ? "yellow" : "good" },
    locked: !open,
    description: `${level.name}. ${about}`.trim(),
    subject: { game, options: level.options, faded: !open },
  };
}

function firstNotWon(progress: LevelProgress[]): number {
  const first = progress.findIndex(({ best }) => !best);
  return Math.max(
    0,
    first < 0 ? progress.findIndex(({ level, atPar }) => level.par !== undefined && !atPar) : first,
  );
}

function specOf(session: Session, game: Listing, progress: LevelProgress[]): GridSpec {
  const won = progress.filter(({ best }) => best).length;
  const stars = progress.filter(({ atPar }) => atPar).length;
  return {
    title: `${game.manifest.name}: levels`,
    summary: `${won} of ${progress.length} won${stars > 0 ? `, ${stars} ★` : ""}`,
    items: progress.map((_, index) => itemOf(game, progress, index)),
    action: "Play",
    pick: (index) => session.show(startGame(session, game, { level: progress[index].level.id })),
  };
}

/** A game's levels. After a game that won one, the selection moves on to the first that is not won yet. */
class LevelsScreen extends GridScreen {
  readonly #game: Listing;
  #progress: LevelProgress[];
  #stale = false;

  constructor(session: Session, game: Listing, progress: LevelProgress[]) {
    super(session, specOf(session, game, progress), firstNotWon(progress));
    this.#game = game;
    this.#progress = progress;
  }

  activate(): void {
    if (!this.#stale) return;
    const { session } = this;
    session.await(session.reread(() => levelProgress(session.player, this.#game)), (progress) => {
      if (progress instanceof Failure) return;
      const advanced = progress.some(({ best }, index) => best && !this.#progress[index].best);
      this.#progress = progress;
      this.setContent(specOf(session, this.#game, progress), advanced ? firstNotWon(progress) : undefined);
    });
  }

  override deactivate(): void {
    super.deactivate();
    this.#stale = true;
  }
}

export async function openLevels(session: Session, game: Listing): Promise<GridScreen> {
  return new LevelsScreen(session, game, await levelProgress(session.player, game));
}
