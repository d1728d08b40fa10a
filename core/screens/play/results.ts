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
import { commandChoice, type MenuOwner } from "./menus.ts";
import { type Aftermath, resultRows } from "./result_rows.ts";

const COLORS = { won: "good", lost: "bad", draw: "warn" } as const;

function* openReview(owner: MenuOwner): Work<Screen> {
  const paragraphs = yield* ask(owner.match.run.machine, { kind: "review", seat: owner.party.shown.seat });
  const rows = paragraphs.flatMap((text) => [BLANK, { text }]).slice(1);
  return new Dialog(owner.session, { title: "Review", rows, width: 72 });
}

function watchReplay({ session, screenFor }: MenuOwner, id: string): void {
  session.show(import("../replay/replay.ts").then(({ openReplay }) => openReplay(session, id, screenFor)));
}

/** The best that any of the people at the terminal did. Those who only watched have no side. */
function colorFor({ result, status, hasSeats }: Run, seats: readonly number[]): Color {
  if (!hasSeats) return COLORS[result!.outcome];
  const outcomes = seats.map((seat) => outcomeFor({ ...result!, seats: status.seats }, seat));
  const best = (["won", "draw", "lost"] as const).find((outcome) => outcomes.includes(outcome));
  return best ? COLORS[best] : "accent";
}

function nextLevelChoices(owner: MenuOwner, game: Listing): Choice[] {
  const { session, screenFor, match: { run } } = owner;
  const next = nextLevel(game.manifest, run.header.level);
  if (!next || run.result!.outcome !== "won") return [];
  const start = async (): Promise<Screen> =>
    screenFor(await startMatch(session.player, game, { level: next.id }, session.size));
  return [{ label: "Next level", keys: ["n"], stays: true, pick: () => session.show(start(), owner) }];
}

function raceChoices(owner: MenuOwner, game: Listing): Choice[] {
  const { session, screenFor, match: { best, run: { header, ticks, people, result } } } = owner;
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
  return [{ label: "Race your best", keys: ["g"], stays: true, pick: () => session.show(start(), owner) }];
}

function resultChoices(owner: MenuOwner, { marks, seats }: Aftermath): Choice[] {
  const { session, match: { run, log }, commands, joined } = owner;
  const savedId = log?.savedId;
  const playedAlone = savedId && !joined && !marks.includes("bot") && !marks.includes("takeover");
  const game = playedAlone && session.player.arcade.catalog.get(storedGameOf(run.header));
  const choices: Choice[] = game ? nextLevelChoices(owner, game) : [];
  if (commands.includes("restart")) choices.push(commandChoice(owner, "restart", "Play again"));
  if (game) choices.push(...raceChoices(owner, game));
  if (run.canUndo && commands.includes("undo")) choices.push(commandChoice(owner, "undo"));
  if (run.game.features.review) {
    const pick = (): void =>
      session.push(new WorkScreen(session, session.player.arcade.background, "Reviewing", openReview(owner)));
    choices.push({ label: "Review", keys: ["v"], stays: true, pick });
  }
  if (savedId) {
    choices.push({
      label: "Watch the replay",
      stays: true,
      pick: () => watchReplay(owner, savedId),
    });
  }
  if (savedId && (!joined || seats.length > 0)) {
    choices.push({ label: "Share", keys: ["c"], stays: true, pick: () => showShare(session, savedId) });
  }
  return [...choices, commandChoice(owner, "quit")];
}

async function aftermathOf({ session: { player }, match, party, joined }: MenuOwner): Promise<Aftermath> {
  // Under api 1, one member of the party stands for all of its people.
  const seats = joined ? party.members.map(({ seat }) => seat!) : match.run.people;
  const { standings, marks } = await standingsAfter(player, match, seats);
  const streak = seats.length > 0 ? await streakAfter(player, match.run) : undefined;
  return { seats, standings, marks, streak };
}

export async function openResults(owner: MenuOwner): Promise<Dialog> {
  const { session, match: { run } } = owner;
  const aftermath = await aftermathOf(owner);
  const { picture, minSize } = owner;
  const dialog: Dialog = new Dialog(session, {
    title: headlineOf(run),
    color: colorFor(run, aftermath.seats),
    rows: resultRows(owner, aftermath),
    choices: resultChoices(owner, aftermath),
    width: run.seats.length > 1 ? 37 : 32,
    beside: { least: minSize!, inked: picture && inkedSize(picture.cells) },
    escape: { label: "See the game", pick: () => session.close(dialog) },
  });
  return dialog;
}
