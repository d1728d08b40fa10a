// The results of a game, and what can be done from there.
import { startMatch } from "../../arcade/matches.ts";
import { nextLevel } from "../../arcade/progress/levels.ts";
import { bestRunOn, startRace } from "../../arcade/sharing/contest.ts";
import { isSecretDaily } from "../../arcade/sharing/share.ts";
import { standingsAfter } from "../../arcade/standings.ts";
import { Failure } from "../../base/errors.ts";
import type { Work } from "../../base/work/work.ts";
import type { Listing } from "../../catalog/listing.ts";
import { storedGameOf } from "../../engine/game/game_id.ts";
import { ask } from "../../engine/game/machine.ts";
import { hasScore, scoreSpecOf } from "../../engine/game/score.ts";
import { outcomeFor } from "../../engine/run/log.ts";
import type { Run } from "../../engine/run/run.ts";
import type { Color } from "../../sdk/color.ts";
import type { Screen } from "../../ui/screen.ts";
import { BLANK, type Choice, Dialog } from "../../ui/widgets/dialog.ts";
import { inkedSize } from "../../ui/widgets/measure.ts";
import { WorkScreen } from "../../ui/widgets/work_screen.ts";
import { showShare } from "../share/share_screen.ts";
import { streakAfter } from "../today/streak.ts";
import { headlineOf } from "../wording.ts";
import type { PlayContext } from "./context.ts";
import { commandChoice } from "./menus.ts";
import { type ResultFacts, resultRows } from "./result_rows.ts";

const COLORS = { won: "good", lost: "bad", draw: "warn" } as const;

function* openReview(play: PlayContext): Work<Screen> {
  const paragraphs = yield* ask(play.match.run.machine, { kind: "review", seat: play.party.shown.seat });
  const rows = paragraphs.flatMap((text) => [BLANK, { text }]).slice(1);
  return new Dialog(play.session, { title: "Review", rows, width: 72 });
}

function watchReplay({ session, screenFor }: PlayContext, id: string): void {
  session.show(import("../replay/replay.ts").then(({ openReplay }) => openReplay(session, id, screenFor)));
}

/** The best that any of the people at the terminal did. Those who only watched have no side. */
function colorFor({ result, status, hasSeats }: Run, seats: readonly number[]): Color {
  if (!hasSeats) return COLORS[result!.outcome];
  const outcomes = seats.map((seat) => outcomeFor({ ...result!, seats: status.seats }, seat));
  const best = (["won", "draw", "lost"] as const).find((outcome) => outcomes.includes(outcome));
  return best ? COLORS[best] : "accent";
}

function nextLevelChoices(play: PlayContext, game: Listing): Choice[] {
  const { session, screenFor, match: { run } } = play;
  const next = nextLevel(game.manifest, run.header.level);
  if (!next || run.result!.outcome !== "won") return [];
  const start = async (): Promise<Screen> =>
    screenFor(await startMatch(session.player, game, { level: next.id }, session.size));
  return [{ label: "Next level", keys: ["n"], stays: true, pick: () => session.show(start(), play) }];
}

function raceChoices(play: PlayContext, game: Listing): Choice[] {
  const { session, screenFor, match: { best, run: { header, ticks, people, result } } } = play;
  const { player } = session;
  const hasBest = best !== undefined || hasScore(scoreSpecOf(game.manifest, header.options), result!);
  if (!hasBest || ticks === 0 || people.length > 1 || isSecretDaily(player, header)) return [];
  const { revision, level, daily, ranking: { table } } = header;
  const start = async (): Promise<Screen> => {
    const best = await bestRunOn(player, game, { revision, level, daily, table });
    if (!best) throw new Failure("You have no finished run like this one to race.");
    const { match, ghost } = await startRace(player, game, best);
    return screenFor(match, ghost);
  };
  return [{ label: "Race your best", keys: ["g"], stays: true, pick: () => session.show(start(), play) }];
}

function resultChoices(play: PlayContext, { marks, seats }: ResultFacts): Choice[] {
  const { session, match: { run, log }, commands, joined } = play;
  const savedId = log?.savedId;
  const playedAlone = savedId && !joined && !marks.includes("bot") && !marks.includes("takeover");
  const game = playedAlone && session.player.arcade.catalog.get(storedGameOf(run.header));
  const choices: Choice[] = game ? nextLevelChoices(play, game) : [];
  if (commands.includes("restart")) choices.push(commandChoice(play, "restart", "Play again"));
  if (game) choices.push(...raceChoices(play, game));
  if (run.canUndo && commands.includes("undo")) choices.push(commandChoice(play, "undo"));
  if (run.game.features.review) {
    const pick = (): void =>
      session.push(new WorkScreen(session, session.player.arcade.background, "Reviewing", openReview(play)));
    choices.push({ label: "Review", keys: ["v"], stays: true, pick });
  }
  if (savedId) {
    choices.push({
      label: "Watch the replay",
      stays: true,
      pick: () => watchReplay(play, savedId),
    });
  }
  if (savedId && (!joined || seats.length > 0)) {
    choices.push({ label: "Share", keys: ["c"], stays: true, pick: () => showShare(session, savedId) });
  }
  return [...choices, commandChoice(play, "quit")];
}

async function loadFacts({ session: { player }, match, party, joined }: PlayContext): Promise<ResultFacts> {
  // Under api 1, one member of the party stands for all of its people.
  const seats = joined ? party.members.map(({ seat }) => seat!) : match.run.people;
  const { standings, marks } = await standingsAfter(player, match, seats);
  const streak = seats.length > 0 ? await streakAfter(player, match.run) : undefined;
  return { seats, standings, marks, streak };
}

export async function openResults(play: PlayContext): Promise<Dialog> {
  const { session, match: { run } } = play;
  const facts = await loadFacts(play);
  const { picture, minSize } = play;
  const dialog: Dialog = new Dialog(session, {
    title: headlineOf(run),
    color: colorFor(run, facts.seats),
    rows: resultRows(play, facts),
    choices: resultChoices(play, facts),
    width: run.seats.length > 1 ? 37 : 32,
    beside: { least: minSize!, inked: picture && inkedSize(picture.cells) },
    escape: { label: "See the game", pick: () => session.close(dialog) },
  });
  return dialog;
}
