// What to say of a first word that is neither a game nor a command.
import { didYouMean, distance } from "../../base/suggest.ts";

/** A friend's "join K7QM" is easily typed here instead. */
const HOST_ONLY = ["open", "join", "watch", "tables", "ratings"];

/** Words that people try, each with the command that they want. */
const SYNONYMS = new Map([
  ["settings", "config"],
  ["daily", "today"],
  ["install", "plugin add"],
  ["continue", "resume"],
]);

/** The end of the sentence that refuses a word in lowercase. */
export function adviceOn(word: string, games: string[], commands: string[]): string {
  if (HOST_ONLY.includes(word)) return `that is a host's command, as in "ssh -t -p 2222 HOST ${word} ...".`;
  const synonym = SYNONYMS.get(word);
  if (synonym && commands.includes(synonym.split(" ")[0])) return `did you mean ${synonym}?`;
  const game = games.find((id) => word.startsWith(id) || (word[0] === id[0] && distance(word, id) <= 2));
  return didYouMean(word, [...games, ...commands]) ??
    (game ? `did you mean ${game}?` : 'run "ttycade list" or "ttycade --help".');
}
