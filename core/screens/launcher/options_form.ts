import { entryFor, preferencesFor } from "../../arcade/player.ts";
import type { GameRequest } from "../../arcade/requests.ts";
import type { Listing } from "../../catalog/listing.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Frame } from "../../ui/screen.ts";
import { type Field, Form } from "../../ui/widgets/form.ts";
import { openLevels } from "../levels/levels_screen.ts";
import { optionFields } from "../option_fields.ts";
import { startGame } from "../play/start.ts";
import { Preview } from "../previews/preview.ts";
import type { Session } from "../session.ts";
import type { Choices } from "./choices.ts";

/** The launcher's form for one game, with a preview of its options where the window has room. */
export class OptionsForm extends Form {
  readonly #session: Session;
  readonly #game: Listing;
  readonly #choices: Choices;
  readonly #preview: Preview;

  constructor(session: Session, game: Listing, choices: Choices) {
    super(session, { title: game.manifest.name, fields: () => this.#fields() });
    this.#session = session;
    this.#game = game;
    this.#choices = choices;
    this.#preview = new Preview(session);
  }

  activate(now: number): void {
    this.#preview.show(this.#game, now);
  }

  deactivate(): void {
    this.#preview.stop();
  }

  close(): void {
    this.#preview.stop();
  }

  update(now: number): void {
    this.#preview.update(now);
  }

  wakeTime(): number | undefined {
    return this.#preview.wakeTime();
  }

  override handle(event: UserEvent): void {
    this.#preview.show(this.#game, this.#session.now);
    super.handle(event);
  }

  protected override drawAside(frame: Frame): void {
    this.#preview.draw(frame, this.#choices.optionsFor(this.#game));
  }

  #fields(): Field[] {
    const [session, game] = [this.#session, this.#game];
    const { manifest } = game;
    const typed = this.#choices.optionsFor(game);
    const set = (name: string, text = entryFor(preferencesFor(session.player, manifest), name)): void => {
      const { [name]: _, ...others } = typed;
      this.#choices.remember(game, text === undefined ? others : { ...others, [name]: text });
    };
    const button = (label: string, description: string, request: GameRequest): Field => ({
      label,
      description,
      press: () => {
        this.#choices.remember(game);
        session.show(startGame(session, game, { preferred: typed, ...request }), this);
      },
    });
    const levels: Field = {
      label: "Choose a level",
      description: "Each level has its own options, and its own best score.",
      press: () => session.show(openLevels(session, game), this),
    };
    const bot = manifest.demo?.bot ?? Object.keys(manifest.bots ?? {})[0];
    return [
      ...optionFields(session.player, manifest, typed, set, session),
      { ...button("Play", "Start with these options. The launcher remembers them.", {}), apart: true },
      ...manifest.levels?.length ? [levels] : [],
      button(
        "Play the daily game",
        "The same game for everyone today. After a first attempt it is practice.",
        { daily: true },
      ),
      ...bot ? [button(`Watch the bot ${bot}`, manifest.bots?.[bot] ?? "", { bot })] : [],
    ];
  }
}
