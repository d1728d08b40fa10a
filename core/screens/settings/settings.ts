import { keymapFor, preferencesFor, readRepeat, saveSetting } from "../../arcade/player.ts";
import { COLOR_MODES, THEMES } from "../../base/appearance.ts";
import { keyLabel, PRESETS } from "../../base/keys.ts";
import { isNameTooLong, MAX_NAME_LENGTH, normalizeName } from "../../base/names.ts";
import type { Manifest } from "../../engine/game/manifest.ts";
import type { Json } from "../../sdk/values.ts";
import { cycled, type Field, Form } from "../../ui/widgets/form.ts";
import { bindablesOf, keyConflict } from "../key_help.ts";
import { optionFields } from "../option_fields.ts";
import type { Overrides, Session } from "../session.ts";
import { accountFields } from "./account.ts";

function save(session: Session, keyPath: string[], value: Json | undefined): void {
  session.await(saveSetting(session.player, keyPath, value), () => {
    delete session.overrides[keyPath[0] as keyof Overrides];
    session.applySettings();
  });
}

/** The settings that are one of a few values. */
const CHOICES = {
  theme: {
    label: "Theme",
    description: "Auto keeps your terminal's background; the others paint their own.",
    values: THEMES,
  },
  color: {
    label: "Colours",
    description: "How many colours the terminal has. Auto asks the environment.",
    values: COLOR_MODES,
  },
  ascii: {
    label: "ASCII only",
    description: "For fonts and locales without box drawing.",
    values: ["auto", true, false],
  },
  reducedMotion: {
    label: "Reduced motion",
    description: "No animation, flashing or moving previews.",
    values: [false, true],
  },
  preset: {
    label: "Key preset",
    description: "The letters that steer, beside the arrows. Default is WASD and hjkl.",
    values: Object.keys(PRESETS),
  },
};

function choiceField(session: Session, key: keyof typeof CHOICES): Field {
  const { label, description, values } = CHOICES[key];
  const current = { ...session.player.settings, ...session.overrides }[key];
  return {
    label,
    description,
    value: typeof current === "boolean" ? current ? "yes" : "no" : current,
    cycle: (by) => save(session, [key], cycled<Json>(values, current, by)),
    reset: () => save(session, [key], undefined),
  };
}

/** Left and right go through the `steps`. Any other number can be typed. */
const REPEATS = {
  repeatDelay: {
    label: "Repeat delay",
    description:
      "Until a held key repeats (DAS), in terminals that report releases. Auto leaves it to the game.",
    steps: [50, 67, 83, 100, 117, 133, 150, 167, 200, 250, 300],
  },
  repeatInterval: {
    label: "Repeat interval",
    description: "Between repeats (ARR), in terminals that report releases. 0 goes all the way at once.",
    steps: [0, 8, 17, 25, 33, 50, 67, 83, 100],
  },
};

function repeatField(session: Session, key: keyof typeof REPEATS): Field {
  const { label, description, steps } = REPEATS[key];
  const current = session.player.settings[key];
  const numbers = new Set([...steps, ...current === "auto" ? [] : [current]]);
  const values = ["auto", ...[...numbers].sort((a, b) => a - b)];
  return {
    label,
    description,
    value: current === "auto" ? current : `${current} ms`,
    cycle: (by) => save(session, [key], cycled(values, current, by)),
    enter(text) {
      const { value, problem } = readRepeat(key, text);
      return problem?.replace(key, label) ?? save(session, [key], value);
    },
    reset: () => save(session, [key], undefined),
  };
}

function watchableFields(session: Session): Field[] {
  const { lobby } = session.player;
  if (!lobby) return [];
  const set = (watchable: boolean): void => session.await(lobby.setWatchable(watchable), () => {});
  return [{
    label: "Others may watch",
    description: "Spectators see your games as they are played, but none of your secrets.",
    value: lobby.watchable ? "yes" : "no",
    cycle: () => set(!lobby.watchable),
    reset: () => set(true),
  }];
}

function keyFields(session: Session, manifest: Manifest): Field[] {
  const keymap = keymapFor(session.player, manifest);
  const firstCommand = Object.keys(manifest.actions).length;
  return bindablesOf(manifest, keymap).map(({ name, label, keys }, index) => ({
    label,
    description: "Press Enter, then the new key. One key does one thing.",
    value: keys.map((key) => keyLabel(key, session.look.ascii)).join(" ") || "none",
    apart: index === 0 || index === firstCommand,
    // A direction keeps its arrow beside the new key.
    capture: (key) =>
      keyConflict(manifest, keymap, name, key) ??
        save(session, ["keys", manifest.id, name], [
          ...new Set([...keys.filter((old) => old === name), key]),
        ]),
    reset: () => save(session, ["keys", manifest.id, name], undefined),
  }));
}

function gameForm(session: Session, manifest: Manifest): Form {
  const { player } = session;
  const setDefault = (name: string, text: string | undefined): void =>
    save(session, ["options", manifest.id, name], text);
  return new Form(session, {
    title: `${manifest.name}: defaults and keys`,
    fields: () => [
      ...optionFields(
        player,
        manifest,
        preferencesFor(player, manifest),
        setDefault,
        session,
      ),
      ...keyFields(session, manifest),
    ],
  });
}

export function settingsForm(session: Session): Form {
  const form = new Form(session, {
    title: "Settings",
    fields: () => [
      {
        label: "Name",
        description: "Goes on your scores.",
        value: session.player.settings.name,
        enter: (text) =>
          isNameTooLong(normalizeName(text))
            ? `That is too long: use at most ${MAX_NAME_LENGTH} characters.`
            : save(session, ["name"], normalizeName(text) || undefined),
      },
      ...session.player.account ? accountFields(session, session.player.account) : [],
      ...(Object.keys(CHOICES) as (keyof typeof CHOICES)[]).map((key) => choiceField(session, key)),
      repeatField(session, "repeatDelay"),
      repeatField(session, "repeatInterval"),
      ...watchableFields(session),
      ...session.player.arcade.catalog.games.map(({ manifest }, index): Field => ({
        label: manifest.name,
        description: `Default options and keys for ${manifest.name}.`,
        value: "options and keys",
        apart: index === 0,
        press: () => session.push(gameForm(session, manifest)),
      })),
    ],
  });
  form.message = session.player.settingsProblem;
  return form;
}
