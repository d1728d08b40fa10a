import { keyLabel, type Preset, PRESETS } from "../../base/keys.ts";
import { DIRECTIONS, isDirection } from "../../sdk/grid.ts";
import type { ActionSpec } from "../game/manifest.ts";

/** What the runtime does in every game. Each key yields to the game and the preset, and then its spare stands in. */
export const RUNTIME_COMMANDS = {
  pause: { label: "Pause", key: "p", spare: "ctrl+p" },
  help: { label: "Help", key: "?", spare: "f1" },
  hint: { label: "Hint", key: "i", spare: "ctrl+t" },
  undo: { label: "Undo", key: "u", spare: "ctrl+u" },
  redo: { label: "Redo", key: "ctrl+r", spare: "ctrl+y" },
  restart: { label: "Restart", key: "r", spare: "ctrl+n" },
  quit: { label: "Quit", key: "q", spare: "ctrl+q" },
} as const;

export type RuntimeCommand = keyof typeof RUNTIME_COMMANDS;

/** A player's choices. `keys` replaces the keys of actions and runtime commands, by name. */
export interface KeyChoices {
  preset?: Preset;
  keys?: Record<string, readonly string[]>;
}

export type Binding = { action: string } | { command: RuntimeCommand };

export class Keymap {
  readonly #bindings = new Map<string, Binding>();
  readonly #actions: string[];

  /** Each key goes to its first claimant: the player, then the game, then the preset, then the runtime. */
  constructor(actions: Record<string, ActionSpec>, { preset = "default", keys = {} }: KeyChoices = {}) {
    this.#actions = Object.keys(actions);
    const remapped = (name: string): boolean => Object.hasOwn(keys, name);
    for (const [name, chosen] of Object.entries(keys)) {
      if (Object.hasOwn(actions, name)) this.#claim(chosen, { action: name });
      else if (Object.hasOwn(RUNTIME_COMMANDS, name)) {
        this.#claim(chosen, { command: name as RuntimeCommand });
      }
    }
    const standard = this.#actions.filter((action) => !remapped(action));
    for (const action of standard) this.#claim(actions[action].keys ?? [], { action });
    for (const action of standard.filter(isDirection)) {
      const side = DIRECTIONS.indexOf(action);
      this.#claim([action, ...PRESETS[preset].map((row) => row[side])], { action });
    }
    for (const [command, { key, spare }] of Object.entries(RUNTIME_COMMANDS)) {
      if (!remapped(command) || Object.hasOwn(actions, command)) {
        this.#claim([this.#bindings.has(key) ? spare : key], { command: command as RuntimeCommand });
      }
    }
  }

  lookUp(key: string): Binding | undefined {
    return this.#bindings.get(key);
  }

  /** The keys of an action, an arrow first. */
  actionKeys(action: string): string[] {
    return this.#keysWhere((binding) => "action" in binding && binding.action === action)
      .sort((a, b) => Number(isDirection(b)) - Number(isDirection(a)));
  }

  /** The name of the first key of each action. */
  labels(ascii: boolean): Record<string, string> {
    return Object.fromEntries(this.#actions.map((action) => {
      const [key] = this.actionKeys(action);
      return [action, key === undefined ? "(no key)" : keyLabel(key, ascii)];
    }));
  }

  commandKeys(command: RuntimeCommand): string[] {
    return this.#keysWhere((binding) => "command" in binding && binding.command === command);
  }

  #keysWhere(test: (binding: Binding) => boolean): string[] {
    return [...this.#bindings].filter(([, binding]) => test(binding)).map(([key]) => key);
  }

  #claim(keys: readonly string[], binding: Binding): void {
    for (const key of keys) if (!this.#bindings.has(key)) this.#bindings.set(key, binding);
  }
}
