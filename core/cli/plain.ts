import { type Lines, playLines, requireLineMode } from "../screens/line_mode.ts";
import { standingOf } from "../arcade/rank.ts";
import type { Sitting } from "../arcade/matches.ts";
import { summaryOf } from "../screens/wording.ts";
import type { Call } from "./command.ts";
import { print, prompt } from "./output.ts";

const LONGEST_ANSWER = 200;

async function* inputLines(): AsyncGenerator<string, undefined> {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(4096);
  let pending = "";
  for (let length; (length = await Deno.stdin.read(buffer).catch(() => null)) !== null;) {
    const lines = (pending + decoder.decode(buffer.subarray(0, length), { stream: true })).split("\n")
      .map((line) => line.slice(0, LONGEST_ANSWER));
    pending = lines.pop()!;
    yield* lines;
  }
  if (pending !== "") yield pending;
}

function standardLines(): Lines {
  const input = inputLines();
  return {
    say: (text) => text === "" || print(text),
    now: () => performance.now(),
    async ask(question): Promise<string | undefined> {
      prompt(`${question} `);
      const { value } = await input.next();
      // A terminal has echoed the answer. For a pipe it is done here, so that the output reads the same.
      if (value === undefined || !Deno.stdin.isTerminal()) print(value?.trim() ?? "");
      return value;
    },
  };
}

/** Plays in line mode on standard input and output. */
export async function playPlain({ player }: Call, sitting: Sitting): Promise<void> {
  try {
    requireLineMode(sitting.run.game);
    await playLines(sitting, standardLines());
  } finally {
    sitting.close();
  }
  const [summary, ...rest] = summaryOf(sitting);
  const standing = await standingOf(player, sitting);
  if (summary) print(standing ? `${summary} ${standing.text}.` : summary, ...rest);
}
