// The rows of the launcher's menu. Each screen that they lead to is imported when it is opened.
import type { RunSummary } from "../../arcade/leaderboards.ts";
import type { Player } from "../../arcade/player.ts";
import type { Listing } from "../../catalog/listing.ts";
import { formatTime } from "../../sdk/text.ts";
import type { Session } from "../session.ts";
import type { LauncherItem } from "./menu.ts";

export function continueItem(session: Session, run: RunSummary): LauncherItem {
  const name = session.player.arcade.catalog.nameOf(run);
  return {
    label: "Continue",
    description: `Go on with ${name}, ${formatTime(run.time)} in. It opens paused.`,
    detail: name,
    open: () =>
      session.show(import("../play/start.ts").then(({ resumeGame }) => resumeGame(session, run.id))),
  };
}

/** How many levels are won, as "3/40", for each game that has levels. */
export async function levelCounts(player: Player): Promise<Map<Listing, string>> {
  const games = player.arcade.catalog.games.filter(({ manifest }) => manifest.levels?.length);
  const { levelProgress } = await import("../../arcade/progress/levels.ts");
  const counts = games.map(async (game) => {
    const progress = await levelProgress(player, game);
    return [game, `${progress.filter(({ best }) => best).length}/${progress.length}`] as const;
  });
  return new Map(await Promise.all(counts));
}

/** The rows after the games. */
export function pageItems(session: Session): LauncherItem[] {
  return [{
    label: "Scores",
    description: "The best runs of each game, each with its replay, and the runs that you left unfinished.",
    apart: true,
    open: () => session.show(import("../scores/scores.ts").then(({ openScores }) => openScores(session))),
  }, {
    label: "Stats",
    description: "The days on which you played, and how your scores have moved.",
    open: () => session.show(import("../scores/stats.ts").then(({ openStats }) => openStats(session))),
  }, {
    label: "Challenge",
    description: "Type the code that someone shared, and play the very same game against their score.",
    open: () =>
      session.show(
        import("../share/challenge_screen.ts").then(({ ChallengeScreen }) => new ChallengeScreen(session)),
      ),
  }, {
    label: "Settings",
    description: "Your name, the theme, motion and keys.",
    open: () =>
      session.show(import("../settings/settings.ts").then(({ settingsForm }) => settingsForm(session))),
  }];
}
