import { keyLabel } from "../../base/keys.ts";
import { RUNTIME_COMMANDS, type RuntimeCommand } from "../../engine/match/keymap.ts";
import type { Run } from "../../engine/run/run.ts";
import type { Frame, ScreenCanvas } from "../../ui/screen.ts";
import { drawFooter, drawNotice, type KeyHint } from "../../ui/widgets/footer.ts";
import { actionGroups, keySetText } from "../key_help.ts";
import { stuckText } from "../wording.ts";
import { captionOf } from "./caption.ts";
import type { PlayContext } from "./context.ts";
import { watchHints } from "./watching.ts";

// A warning outlasts the keys that a player is pressing when it appears.
const WARNING_TIME = 4000;
// Thinking that is over sooner than this is not worth a flicker.
const THINKING_NOTICE_DELAY = 150;

/** The keys of each of the people who play at once. */
function keySetHints({ session, party, controls: { keymap }, match: { run } }: PlayContext): KeyHint[] {
  return party.members.map(({ seat }, person) => ({
    key: keySetText(run.game.manifest, keymap, person, session.look.ascii),
    label: run.seats[seat!].name,
  }));
}

function keyHints(play: PlayContext): KeyHint[] {
  const { session: { look: { ascii } }, controls: { keymap }, match: { run }, party } = play;
  const plays = party.members.length > 0;
  const actions = party.sharesKeys
    ? keySetHints(play)
    : actionGroups(run.game.manifest, keymap, ascii).map(({ label, keys }) => ({ key: keys[0], label }));
  const wanted: RuntimeCommand[] = plays ? ["hint", "undo", "help", "quit"] : ["help", "quit"];
  const commands = wanted.filter((command) => play.commands.includes(command)).flatMap((command) =>
    keymap.commandKeys(command).slice(0, 1).map((key) => ({
      key: keyLabel(key, ascii),
      label: RUNTIME_COMMANDS[command].label,
      click: () => play.command(command),
    }))
  );
  return [
    ...plays ? actions : play.watchesBots ? watchHints(play) : [],
    ...commands,
    { key: "Esc", label: "Menu", click: () => play.command("pause") },
  ];
}

/** The line under a game: the most pressing message, or else its keys. */
export class PlayFooter {
  readonly #play: PlayContext;
  /** The key help, and all that it depends on. */
  #help?: { hints: KeyHint[]; basis: unknown[] };
  #warning?: { text: string; keptUntil: number };
  #thinkingSince?: number;
  /** The furthest that the caption has reached in this run, at this width. */
  #caption?: { run: Run; width: number; end: number };

  constructor(play: PlayContext, warning?: string) {
    this.#play = play;
    if (warning) this.#warning = { text: warning, keptUntil: 0 };
  }

  dismissWarning(now: number): void {
    if (now >= (this.#warning?.keptUntil ?? 0)) this.#warning = undefined;
  }

  draw({ canvas, look, now, requestFrame }: Frame): void {
    const { match, party: { shown, members }, controls, resultsShown } = this.#play;
    const { run } = match;
    const problem = this.#play.joined ? undefined : match.log?.takeProblem?.();
    if (problem) this.#warning = { text: problem, keptUntil: now + WARNING_TIME };
    this.#thinkingSince = shown.thinking || match.botThinking ? this.#thinkingSince ?? now : undefined;
    const untilNotice = (this.#thinkingSince ?? Infinity) + THINKING_NOTICE_DELAY - now;
    if (untilNotice > 0 && untilNotice < Infinity) requestFrame(untilNotice);

    if (match.savingNotice) {
      // Nothing tells when it has passed.
      requestFrame(1000);
      return drawNotice(canvas, match.savingNotice, "warn");
    }
    if (this.#warning) return drawNotice(canvas, this.#warning.text, "warn");
    if (untilNotice <= 0) return drawNotice(canvas, "Thinking…", "muted");
    if (shown.notice) return drawNotice(canvas, shown.notice, "warn");
    if (shown.hint) {
      const [key] = controls.keymap.commandKeys("hint");
      const how = key === undefined ? "Ask for a hint" : `Press ${keyLabel(key, look.ascii)}`;
      const offer = shown.canRewind ? ` ${how} again to rewind.` : "";
      return drawNotice(canvas, shown.hint.text + offer, "accent");
    }
    if (match.stuck) return drawNotice(canvas, stuckText(run), "warn");
    const rest = this.#drawCaption(canvas);
    if (shown.over) return drawFooter(rest, resultsShown ? [{ key: "Any key", label: "Results" }] : []);
    const hints = this.#hints(look.ascii);
    if (shown.awaitsBot && members.length > 0 && !match.options.shared) {
      return drawFooter(rest, [
        { key: "Space", label: "Skip", click: () => controls.skip() },
        ...hints.slice(-3),
      ]);
    }
    // While the game takes text, a key that types a character does nothing else.
    drawFooter(rest, shown.typing ? hints.filter(({ key }) => [...key].length > 1) : hints);
  }

  /** Says on the left what kind of game this is, and gives what is left for the keys. */
  #drawCaption(canvas: ScreenCanvas): ScreenCanvas {
    const { match: { run }, ghost } = this.#play;
    const y = canvas.height - 1;
    let x = 0;
    for (const { text, color } of captionOf(run, ghost, canvas.width)) {
      x = canvas.text(x + 1, y, text, { fg: color, bold: true }) + 1;
    }
    // The keys must not shift to and fro with each change of a lead.
    if (this.#caption?.run !== run || this.#caption.width !== canvas.width || this.#caption.end < x) {
      this.#caption = { run, width: canvas.width, end: x };
    }
    const { end } = this.#caption;
    return canvas.region({ ...canvas.bounds, x: end, width: canvas.width - end });
  }

  #hints(ascii: boolean): KeyHint[] {
    const basis = [this.#play.controls.keymap, this.#play.match.speed, ascii];
    if (!this.#help?.basis.every((part, at) => part === basis[at])) {
      this.#help = { hints: keyHints(this.#play), basis };
    }
    return this.#help.hints;
  }
}
