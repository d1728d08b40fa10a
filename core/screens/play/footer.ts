import { keyLabel } from "../../base/keys.ts";
import { RUNTIME_COMMANDS, type RuntimeCommand } from "../../engine/match/keymap.ts";
import { actionGroups, commandsOf } from "../key_help.ts";
import type { MenuOwner } from "./menus.ts";
import type { Frame } from "../../ui/screen.ts";
import { drawFooter, drawNotice, type KeyHint } from "../../ui/widgets/footer.ts";

// A warning outlasts the keys that a player is pressing when it appears.
const WARNING_TIME = 4000;
// Thinking that is over sooner than this is not worth a flicker.
const THINKING_NOTICE_DELAY = 150;

function keyHints(owner: MenuOwner): KeyHint[] {
  const { session: { look: { ascii } }, controls: { keymap }, sitting: { run } } = owner;
  const { manifest } = run.game;
  const actions = run.unattended ? [] : actionGroups(manifest, keymap, ascii);
  const wanted: RuntimeCommand[] = run.unattended ? ["help", "quit"] : ["hint", "undo", "help", "quit"];
  const commands = wanted.filter((command) => commandsOf(manifest).includes(command)).flatMap((command) =>
    keymap.commandKeys(command).slice(0, 1).map((key) => ({
      key: keyLabel(key, ascii),
      label: RUNTIME_COMMANDS[command].label,
      click: () => owner.command(command),
    }))
  );
  return [
    ...actions.map(({ label, keys }) => ({ key: keys[0], label })),
    ...commands,
    { key: "Esc", label: "Menu", click: () => owner.command("pause") },
  ];
}

/** The line under a game: the most pressing message, or else its keys. */
export class PlayFooter {
  readonly #owner: MenuOwner;
  readonly #hints: KeyHint[];
  #warning?: { text: string; keptUntil: number };
  #thinkingSince?: number;

  constructor(owner: MenuOwner, warning?: string) {
    this.#owner = owner;
    this.#hints = keyHints(owner);
    if (warning) this.#warning = { text: warning, keptUntil: 0 };
  }

  dismissWarning(now: number): void {
    if (now >= (this.#warning?.keptUntil ?? 0)) this.#warning = undefined;
  }

  draw({ canvas, look, now }: Frame, resultsSeen: boolean): void {
    const { match, sitting, controls } = this.#owner;
    const problem = sitting.takeSaveProblem();
    if (problem) this.#warning = { text: problem, keptUntil: now + WARNING_TIME };
    this.#thinkingSince = match.thinking ? this.#thinkingSince ?? now : undefined;
    const pondering = now - (this.#thinkingSince ?? now) > THINKING_NOTICE_DELAY;

    if (this.#warning) return drawNotice(canvas, this.#warning.text, "warn");
    if (pondering) return drawNotice(canvas, "Thinking…", "muted");
    if (match.notice) return drawNotice(canvas, match.notice, "warn");
    if (match.hint) {
      const [key] = controls.keymap.commandKeys("hint");
      const how = key === undefined ? "Ask for a hint" : `Press ${keyLabel(key, look.ascii)}`;
      const offer = match.canRewind ? ` ${how} again to rewind.` : "";
      return drawNotice(canvas, match.hint.text + offer, "accent");
    }
    if (match.stuck) return drawNotice(canvas, `The bot ${sitting.run.bot} has no move.`, "warn");
    if (sitting.run.over) {
      return drawFooter(canvas, resultsSeen ? [{ key: "Any key", label: "Results" }] : []);
    }
    if (match.awaitsBot) {
      const skip = { key: "Space", label: "Skip", click: () => match.skip() };
      return drawFooter(canvas, [skip, ...this.#hints.slice(-3)]);
    }
    // While the game takes text, a key that types a character does nothing else.
    drawFooter(canvas, controls.typing ? this.#hints.filter(({ key }) => [...key].length > 1) : this.#hints);
  }
}
