import { startChallenge } from "../../arcade/sharing/contest.ts";
import { MAX_PASTED_LENGTH } from "../../arcade/sharing/spelling.ts";
import { describeFailure, Failure, GameFault } from "../../base/errors.ts";
import { wrap } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Scene } from "../../terminal/scene.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { drawFooter } from "../../ui/widgets/footer.ts";
import { pressedKey } from "../../ui/widgets/navigation.ts";
import { drawPage } from "../../ui/widgets/page.ts";
import { editText } from "../../ui/widgets/text_input.ts";
import { PlayScreen } from "../play/play.ts";
import type { Session } from "../session.ts";

const WIDTH = 64;
const TEXT_ROWS = 2;
const ADVICE = "Type a code that someone shared, or paste their whole message.";

/** Asks for a code, and then gives way to its game. */
export class ChallengeScreen implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  #text = "";
  #problem?: string;

  constructor(session: Session) {
    this.#session = session;
  }

  scene(): Scene {
    return { typing: true };
  }

  handle(event: UserEvent): void {
    const key = pressedKey(event);
    // One character too many stays, so that the text is refused as too long and not as a typo.
    const edited = editText(this.#text, event, MAX_PASTED_LENGTH + 1);
    if (edited !== undefined) this.#edit(edited);
    else if (key === "enter") this.#play();
    else if (key === "escape") this.#session.close(this);
  }

  draw({ canvas }: Frame): void {
    const width = Math.min(canvas.width, WIDTH);
    const page = drawPage(canvas, "Take a challenge", { width, height: TEXT_ROWS + 8 });
    const field = page.box({ x: 0, y: 0, width, height: TEXT_ROWS + 2 }, { fg: "faint" });
    const lines = wrap(`${this.#text.slice(-4 * width)}_`, field.width - 2).slice(-TEXT_ROWS);
    lines.forEach((line, y) => field.text(1, y, line));
    wrap(this.#problem ?? ADVICE, width - 2).forEach((line, y) =>
      page.text(1, TEXT_ROWS + 2 + y, line, { fg: this.#problem ? "bad" : "muted" })
    );
    drawFooter(canvas, [
      { key: "Enter", label: "Play", click: () => this.#play() },
      { key: "Ctrl-U", label: "Clear", click: () => this.#edit("") },
      { key: "Esc", label: "Back", click: () => this.#session.close(this) },
    ]);
  }

  #edit(text: string): void {
    this.#text = text;
    this.#problem = undefined;
  }

  #play(): void {
    const session = this.#session;
    const starting = startChallenge(session.player, this.#text).then(
      (match) => new PlayScreen(session, match),
      (error) => error instanceof Failure && !(error instanceof GameFault) ? error : Promise.reject(error),
    );
    session.await(starting, (started) => {
      if (started instanceof Failure) this.#problem = describeFailure(started);
      else session.replace(this, started);
    });
  }
}
