import type { Listing } from "../../catalog/listing.ts";
import type { TypedOptions } from "../../engine/game/options.ts";
import type { Session } from "../session.ts";
import { preferencesFor } from "../../arcade/player.ts";
import { optionFields } from "../option_fields.ts";
import type { GameRequest } from "../../arcade/matches.ts";
import { startGame } from "../play/start.ts";
import { type Field, Form } from "../../ui/widgets/form.ts";

/** The launcher's form for one game. `remember` gets the choices that differ from the player's defaults. */
export function optionsForm(
  session: Session,
  listing: Listing,
  initial: TypedOptions,
  remember: (options: TypedOptions) => void,
): Form {
  const { manifest } = listing;
  const defaults = preferencesFor(session.player, manifest);
  const typed = { ...initial };
  const note = (): void =>
    remember(Object.fromEntries(Object.entries(typed).filter(([name, text]) => text !== defaults[name])));

  function set(name: string, text: string | undefined): void {
    if (text === undefined && !Object.hasOwn(defaults, name)) delete typed[name];
    else typed[name] = text ?? defaults[name];
    note();
  }

  function button(label: string, description: string, request: GameRequest): Field {
    const press = (): void => {
      note();
      session.await(
        startGame(session, listing, { preferred: typed, ...request }),
        (screen) => session.replace(form, screen),
      );
    };
    return { label, description, press };
  }

  const bot = manifest.demo?.bot ?? Object.keys(manifest.bots ?? {})[0];
  const form: Form = new Form(session, {
    title: manifest.name,
    fields: () => [
      ...optionFields(session.player, manifest, typed, set),
      { ...button("Play", "Start with these options. The launcher remembers them.", {}), apart: true },
      button("Play the daily game", "Standard options and today's seed: the same game for everyone.", {
        daily: true,
      }),
      ...bot ? [button(`Watch the bot ${bot}`, manifest.bots?.[bot] ?? "", { bot })] : [],
    ],
  });
  return form;
}
