import { COLOR_MODES, THEMES } from "../engine/appearance.ts";
import { keyLabel, PRESETS } from "../engine/keymap.ts";
import type { Manifest } from "../engine/manifest.ts";
import { MAX_NAME_LENGTH } from "../engine/options.ts";
import type { Json } from "../sdk/values.ts";
import { readLastChoices, saveLastChoices } from "../store/last_choices.ts";
import { saveSetting, type Settings } from "../store/settings.ts";
import type { App, Overrides } from "./app.ts";
import { keymapFor, preferencesFor, readSettingsFor } from "./arcade.ts";
import { bindablesOf, keyConflict } from "./key_help.ts";
import { optionFields } from "./option_fields.ts";
import { cycled, type Field, Form } from "./widgets/form.ts";

/** Writes one setting and reads the file back, so that the screen shows what is stored. */
function save(app: App, keyPath: string[], value: Json | undefined): void {
  const { arcade } = app;
  const saving = saveSetting(arcade.settingsPath, keyPath, value).then(() =>
    readSettingsFor(arcade.catalog, arcade.settingsPath)
  );
  app.await(saving, (read) => {
    Object.assign(arcade, read);
    delete app.overrides[keyPath[0] as keyof Overrides];
    app.applySettings();
  });
}

function choiceField<Key extends "theme" | "color" | "ascii" | "reducedMotion" | "preset">(
  app: App,
  key: Key,
  values: readonly Settings[Key][],
  label: string,
  description: string,
): Field {
  const current = { ...app.arcade.settings, ...app.overrides }[key] as Settings[Key];
  return {
    label,
    description,
    value: typeof current === "boolean" ? current ? "yes" : "no" : current,
    cycle: (by) => save(app, [key], cycled(values, current, by)),
    reset: () => save(app, [key], undefined),
  };
}

function keyFields(app: App, manifest: Manifest): Field[] {
  const keymap = keymapFor(app.arcade, manifest);
  const firstCommand = Object.keys(manifest.actions).length;
  return bindablesOf(manifest, keymap).map(({ name, label, keys }, index) => ({
    label,
    description: "Press Enter, then the new key. One key does one thing.",
    value: keys.map((key) => keyLabel(key, app.look.ascii)).join(" ") || "none",
    apart: index === 0 || index === firstCommand,
    // A direction keeps its arrow beside the new key.
    capture: (key) =>
      keyConflict(manifest, keymap, name, key) ??
        save(app, ["keys", manifest.id, name], [...new Set([...keys.filter((old) => old === name), key])]),
    reset: () => save(app, ["keys", manifest.id, name], undefined),
  }));
}

function gameForm(app: App, manifest: Manifest): Form {
  function setDefault(name: string, text: string | undefined): void {
    // The launcher's last choice would hide the new default.
    const last = readLastChoices(app.arcade.data);
    delete last.options[manifest.id]?.[name];
    saveLastChoices(app.arcade.data, last);
    save(app, ["options", manifest.id, name], text);
  }
  return new Form(app, {
    title: `${manifest.name}: defaults and keys`,
    fields: () => [
      ...optionFields(manifest, preferencesFor(app.arcade, manifest), setDefault),
      ...keyFields(app, manifest),
    ],
  });
}

export function settingsForm(app: App): Form {
  const presets = Object.keys(PRESETS) as Settings["preset"][];
  const form = new Form(app, {
    title: "Settings",
    fields: () => [
      {
        label: "Name",
        description: "Goes on your scores.",
        value: app.arcade.settings.name,
        enter: (text) =>
          [...text.trim()].length > MAX_NAME_LENGTH
            ? `That is too long: use at most ${MAX_NAME_LENGTH} characters.`
            : save(app, ["name"], text.trim() || undefined),
      },
      choiceField(
        app,
        "theme",
        THEMES,
        "Theme",
        "Auto keeps your terminal's background; the others paint their own.",
      ),
      choiceField(
        app,
        "color",
        COLOR_MODES,
        "Colours",
        "How many colours the terminal has. Auto asks the environment.",
      ),
      choiceField(
        app,
        "ascii",
        ["auto", true, false],
        "ASCII only",
        "For fonts and locales without box drawing.",
      ),
      choiceField(
        app,
        "reducedMotion",
        [false, true],
        "Reduced motion",
        "No animation, flashing or moving previews.",
      ),
      choiceField(
        app,
        "preset",
        presets,
        "Key preset",
        "The letters that steer, beside the arrows. Default is WASD and hjkl.",
      ),
      ...app.arcade.catalog.games.map(({ manifest }, index): Field => ({
        label: manifest.name,
        description: `Default options and keys for ${manifest.name}.`,
        value: "options and keys",
        apart: index === 0,
        press: () => app.push(gameForm(app, manifest)),
      })),
    ],
  });
  form.message = app.arcade.settingsProblem;
  return form;
}
