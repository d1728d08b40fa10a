// What the page and the host say to each other as JSON. Binary messages are the terminal's bytes.
// A page that is open outlives an upgrade of its host, so both sides ignore fields that they do not know, the page
// ignores such messages too, and nothing here may change its meaning.
import type { Size } from "../../sdk/grid.ts";
import type { Scene } from "../../terminal/scene.ts";

/** The first message on a socket. */
export interface Hello {
  type: "hello";
  /** The command line to run. */
  words: string[];
  /** Missing in line mode, where the page has no terminal. */
  size?: Size;
}

export type PageMessage = Hello | { type: "resize"; size: Size } | { type: "ping" };

export type HostMessage =
  | { type: "scene"; scene: Scene }
  /** The command has ended. A socket that closes without this was cut off, and the page connects again. */
  | { type: "exit"; code: number }
  | { type: "pong" };
