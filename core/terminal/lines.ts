// Questions and answers as lines of text, for line mode.
import type { Clock } from "../base/time/clock.ts";
import { cleanKeepingJoiners } from "../base/names.ts";
import { textWidth } from "../sdk/text.ts";
import type { ByteStream } from "./connection.ts";
import { Decoder } from "./input/decoder.ts";
import type { Scene } from "./scene.ts";

// Room for all the moves of a game, pasted as one line.
const LONGEST_ANSWER = 2000;

const encoder = new TextEncoder();

export interface Lines {
  /** Settles once there is room for more. A loop that never asks must wait for that. */
  say(text: string): Promise<void>;
  /** Asks, and gives the answer, or `undefined` at the end of input. */
  ask(prompt: string): Promise<string | undefined>;
  /** The two halves of `ask`, for a game that may have news before the answer comes. */
  prompt(prompt: string): Promise<void>;
  read(): Promise<string | undefined>;
  /** Answers may come long before their questions, and are not echoed. */
  readonly isPipe: boolean;
  /** Milliseconds since some fixed moment. */
  now(): number;
  /** Settles if a remote player goes, or is sent away. A loop that never asks would not notice otherwise. */
  readonly ended?: Promise<void>;
  setScene?(scene: Scene): void;
}

/**
 * What is at the other end. A "cooked" terminal edits and echoes a line before it sends it, as the local one
 * does. A "raw" one sends each key, as remote ones do. A "pipe" sends lines that nobody has seen.
 */
export type LineSource = "cooked" | "raw" | "pipe";

async function* wholeLines(stream: ByteStream): AsyncGenerator<string, undefined> {
  const decoder = new TextDecoder();
  let pending = "";
  for (let bytes; (bytes = await stream.read());) {
    const lines = (pending + decoder.decode(bytes, { stream: true })).split("\n")
      .map((line) => line.slice(0, LONGEST_ANSWER));
    pending = lines.pop()!;
    yield* lines;
  }
  if (pending !== "") yield pending;
}

/** Does for a raw terminal what the kernel does for a cooked one: echo, Backspace, Ctrl-U, Ctrl-C and Ctrl-D. */
async function* editedLines(stream: ByteStream, clock: Clock): AsyncGenerator<string, undefined> {
  const decoder = new Decoder();
  const echo = (text: string): Promise<void> => stream.write(encoder.encode(text));
  let typed: string[] = [];
  for (let bytes; (bytes = await stream.read());) {
    const overdue = clock.now() > (decoder.deadline ?? Infinity) ? decoder.flush() : [];
    for (const event of [...overdue, ...decoder.push(bytes, clock.now())]) {
      if (event.type !== "key") continue;
      const { key, text } = event;
      if (key === "ctrl+c" || (key === "ctrl+d" && typed.length === 0)) return;
      if (key === "enter") {
        await echo("\r\n");
        yield typed.join("");
        typed = [];
      } else if (key === "backspace" || key === "ctrl+u") {
        await echo("\b \b".repeat(textWidth(typed.splice(key === "backspace" ? -1 : 0).join(""))));
      } else if (text !== undefined && typed.length < LONGEST_ANSWER) {
        typed.push(text);
        await echo(text);
      }
    }
  }
}

/** Lines over a connection. Whatever the text came from, no control code gets through. */
export function linesOver(stream: ByteStream, source: LineSource, clock: Clock): Lines {
  const input = source === "raw" ? editedLines(stream, clock) : wholeLines(stream);
  const write = (text: string): Promise<void> =>
    stream.write(
      encoder.encode(text.split("\n").map(cleanKeepingJoiners).join(source === "raw" ? "\r\n" : "\n")),
    );
  return {
    say: (text) => text === "" ? Promise.resolve() : write(`${text}\n`),
    now: () => clock.now(),
    prompt: (prompt) => write(`${prompt} `),
    read: async () => (await input.next()).value,
    isPipe: source === "pipe",
    setScene: (scene) => stream.setScene?.(scene),
    async ask(prompt): Promise<string | undefined> {
      await write(`${prompt} `);
      const { value } = await input.next();
      // A terminal has echoed the answer. For a pipe it is done here, so that the output reads the same.
      if (value === undefined || source === "pipe") await write(`${value?.trim() ?? ""}\n`);
      return value;
    },
  };
}
