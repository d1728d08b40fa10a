import type { Work } from "../../base/work/work.ts";
import { ask } from "../../engine/game/machine.ts";
import { commandChoice, type MenuOwner } from "./menus.ts";
import type { Screen } from "../../ui/screen.ts";
import { type Standing, standingsAfter } from "../../arcade/standings.ts";
import { type Mark, outcomeFor } from "../../engine/run/log.ts";
import type { Run } from "../../engine/run/run.ts";
import type { Color } from "../../sdk/color.ts";
import { placesOf, placeText, tallyText } from "../seat_wording.ts";
import { BLANK, type Choice, Dialog, type Row } from "../../ui/widgets/dialog.ts";
import { WorkScreen } from "../../ui/widgets/work_screen.ts";
import { figure, figuresOf, headlineOf, marksText, rankText } from "../wording.ts";

const COLORS = { won: "good", lost: "bad", draw: "warn" } as const;

function* openReview(owner: MenuOwner): Work<Screen> {
  const paragraphs = yield* ask(owner.match.run.machine, { kind: "review", seat: owner.party.shown.seat });
  const rows = paragraphs.flatMap((text) => [BLANK, { text }]).slice(1);
  return new Dialog(owner.session, { title: "Review", rows, width: 72 });
}

function watchReplay({ session, screenFor }: MenuOwner, id: string): void {
  session.await(
    import("../replay/replay.ts").then(({ openReplay }) => openReplay(session, id, screenFor)),
    (screen) => session.push(screen),
  );
}

/** The best that any of the people at the terminal did. Those who only watched have no side. */
function colorFor({ result, status, hasSeats }: Run, seats: readonly number[]): Color {
  if (!hasSeats) return COLORS[result!.outcome];
  const outcomes = seats.map((seat) => outcomeFor({ ...result!, seats: status.seats }, seat));
  const best = (["won", "draw", "lost"] as const).find((outcome) => outcomes.includes(outcome));
  return best ? COLORS[best] : "accent";
}

function placeRows(run: Run, seats: readonly number[]): Row[] {
  const { label } = run.game.manifest.score;
  const scored = run.status.seats !== undefined;
  // With neither scores nor several people, the title has said it all.
  return (scored || run.people.length > 1 ? placesOf(run) : []).map((place) => {
    const style = {
      bold: seats.includes(place.seat),
      fg: place.outcome === "won" ? "good" : "text",
    } as const;
    const text = `${placeText(place).padEnd(4)} ${place.name}`;
    return { text, value: scored ? `${label} ${figure(place.score!)}` : "", style, labelStyle: style };
  });
}

function standingRows({ name, rank, record }: Standing, alone: boolean): Row[] {
  const style = rank?.rank === 1 ? { fg: "yellow", bold: true } as const : {};
  const ranked = rank ? rankText(rank) : "";
  const against = record.map((tally) => `${tallyText(tally)} against ${tally.opponent}`).join(", ");
  const rows: Row[] = alone
    ? [{ text: ranked, center: true, style }, { text: against, center: true }]
    : [{ text: name, value: ranked, style, labelStyle: { bold: true } }, {
      text: against,
      style: { fg: "muted" },
    }];
  return rows.filter(({ text }) => text !== "");
}

function resultRows(owner: MenuOwner, seats: readonly number[], standings: Standing[], marks: Mark[]): Row[] {
  const { run } = owner.match;
  const places = placeRows(run, seats);
  const figures = figuresOf(run).map(([text, value], index): Row => (
    { text, value, style: { bold: index === 0 && places.length === 0 } }
  ));
  const ranks = standings.flatMap((standing) => standingRows(standing, standings.length === 1));
  if (marks.length > 0 && standings.some(({ rank }) => rank)) {
    ranks.push({ text: `Ranked apart: ${marksText(marks)}`, center: true, style: { fg: "muted" } });
  }
  // The table of places has the score already.
  const rest = figures.filter(({ text }) => !places[0]?.value || text !== run.game.manifest.score.label);
  const gap = owner.session.size.height >= 20 ? [BLANK] : [];
  return [places, rest, ranks].filter((rows) => rows.length > 0).flatMap((rows, at) =>
    at > 0 ? [...gap, ...rows] : rows
  );
}

function resultsDialog(owner: MenuOwner, seats: readonly number[], rows: Row[]): Dialog {
  const { session, match: { run, log }, commands } = owner;
  const savedId = log?.savedId;
  const choices: Choice[] = [];
  if (commands.includes("restart")) choices.push(commandChoice(owner, "restart", "Play again"));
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
  choices.push(commandChoice(owner, "quit"));

  const dialog: Dialog = new Dialog(session, {
    title: headlineOf(run),
    color: colorFor(run, seats),
    rows,
    choices,
    width: run.seats.length > 1 ? 37 : 32,
    avoid: owner.focus,
    escape: { label: "See the game", pick: () => session.close(dialog) },
  });
  return dialog;
}

export async function openResults(owner: MenuOwner): Promise<Dialog> {
  const { session, match, party } = owner;
  // Under api 1, one member of the party stands for all of its people.
  const seats = owner.joined ? party.members.map(({ seat }) => seat!) : match.run.people;
  const { standings, marks } = await standingsAfter(session.player, match, seats);
  return resultsDialog(owner, seats, resultRows(owner, seats, standings, marks));
}
