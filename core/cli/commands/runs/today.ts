import type { Player } from "../../../arcade/player.ts";
import { type DailyGame, today as loadToday } from "../../../arcade/progress/daily.ts";
import { doneText, resultText, scoreOf, stateOf, streakText } from "../../../screens/today/wording.ts";
import type { Call } from "../../command.ts";
import { shellWord, table } from "../../output.ts";

function gameJson({ game: { manifest }, attempt, attempts, done }: DailyGame): object {
  return {
    game: manifest.id,
    name: manifest.name,
    done,
    attempts,
    run: attempt?.id ?? null,
    outcome: attempt?.result?.outcome ?? null,
    score: attempt?.result ? scoreOf(attempt) : null,
  };
}

/** The command for what is left to do. */
function nextStep(daily: DailyGame): string | undefined {
  const state = stateOf(daily);
  if (state === "new") return `${daily.game.manifest.id} --daily`;
  return state === "unfinished" ? `resume ${shellWord(daily.attempt!.id)}` : undefined;
}

export async function today({ player, flags, io }: Call<Player>): Promise<void> {
  const day = await loadToday(player);
  const { date, streak, games } = day;
  if (flags.json) return io.printJson({ date, streak, games: games.map(gameJson) });
  const rows = games.map((daily) => {
    const command = nextStep(daily);
    return [daily.game.manifest.name, resultText(daily), command ? io.spell(command) : ""];
  });
  io.print(`${date} (UTC): ${doneText(day)}. ${streakText(day.streak)}.`, "", ...table(rows));
}
