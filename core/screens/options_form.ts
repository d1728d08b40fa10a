import type { Listing } from "../catalog/listing.ts";
import type { TypedOptions } from "../engine/options.ts";
import type { App } from "./app.ts";
import { preferencesFor } from "./arcade.ts";
import { optionFields } from "./option_fields.ts";
import type { Order } from "./sitting.ts";
import { startGame } from "./start.ts";
import { type Field, Form } from "./widgets/form.ts";

/** The launcher's form for one game. `remember` gets the choices that differ from the player's defaults. */
export function optionsForm(
  app: App,
  listing: Listing,
  initial: TypedOptions,
  remember: (options: TypedOptions) => void,
): Form {
  const { manifest } = listing;
  const defaults = preferencesFor(app.arcade, manifest);
  const typed = { ...initial };
  const note = (): void =>
    remember(Object.fromEntries(Object.entries(typed).filter(([name, text]) => text !== defaults[name])));

  function set(name: string, text: string | undefined): void {
    if (text === undefined && !Object.hasOwn(defaults, name)) delete typed[name];
    else typed[name] = text ?? defaults[name];
    note();
  }

  function button(label: string, description: string, order: Order): Field {
    const press = (): void => {
      note();
      app.await(
        startGame(app, listing, { preferred: typed, ...order }),
        (screen) => app.replace(form, screen),
      );
    };
    return { label, description, press };
  }

  const bot = manifest.demo?.bot ?? Object.keys(manifest.bots ?? {})[0];
  const form: Form = new Form(app, {
    title: manifest.name,
    fields: () => [
      ...optionFields(manifest, typed, set),
      { ...button("Play", "Start with these options. The launcher remembers them.", {}), apart: true },
      button("Play the daily game", "Standard options and today's seed: the same game for everyone.", {
        daily: true,
      }),
      ...bot ? [button(`Watch the bot ${bot}`, manifest.bots?.[bot] ?? "", { bot })] : [],
    ],
  });
  return form;
}
