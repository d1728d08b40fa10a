import type { Size } from "../sdk/grid.ts";

/** What is on the screen, as data, for a client that shows more than a terminal does: the browser's page. */
export interface Scene {
  title?: string;
  /** The command that leads back here from a new connection, such as `["resume", ID]`. */
  command?: string[];
  /** The code that lets others join or watch. */
  table?: string;
  /** The keys of the game that has the keyboard. Without them, a menu has it. */
  keys?: SceneKey[];
  /** Letters are wanted as text. */
  typing?: boolean;
  /** The smallest window that it works in. */
  minSize?: Size;
}

export interface SceneKey {
  /** The name of the game's action, or of the runtime's command. */
  name: string;
  label: string;
  /** As in a keymap. */
  key: string;
  isCommand?: boolean;
}
