// A table in line mode. Unlike a local game it goes on by itself, so it is told and read at the same time.
import type { Lobby, Place } from "../../arcade/lobby.ts";
import { Viewer } from "../../engine/match/viewer.ts";
import type { Json } from "../../sdk/values.ts";
import type { Lines } from "../../terminal/lines.ts";
import { tableOutlives, tableScene } from "../lobby/attendance.ts";
import { abandonedText, ratingText, seatKeptText, unratedText } from "../lobby/wording.ts";
import { resultSentence } from "../wording.ts";
import { choicesText, type Command, commandFor, helpText, hintText, requireLineMode } from "./commands.ts";
import { TableNews } from "./table_news.ts";
import { findMove, splitMoves } from "./typed_moves.ts";

const REMATCH_WORDS = ["rematch", "r", "yes", "y"];
const REMATCH_PROMPT = "Type rematch to play again, or press Enter to finish:";

class TableGame {
  readonly #place: Place;
  readonly #lines: Lines;
  readonly #news: TableNews;
  #viewer?: Viewer;
  #wake = (): void => {};
  #reading = false;
  #disconnected = false;
  /** The answers that have been read and not used. `undefined` is the end of input. */
  #answers: (string | undefined)[] = [];
  /** The question that the cursor is behind, if it still is. */
  #asked?: string;
  #prompt = "";
  #resultTold = false;
  /** In real time the position is told when it is asked for, since it changes faster than anyone reads. */
  #wantsPosition = true;

  constructor(lobby: Lobby, place: Place, lines: Lines) {
    this.#place = place;
    this.#lines = lines;
    this.#news = new TableNews(lobby, place, () => lines.now());
    place.onChange = () => this.#wake();
  }

  async play(): Promise<string[]> {
    const place = this.#place;
    this.#lines.setScene?.(tableScene(place));
    this.#lines.ended?.then(() => {
      this.#disconnected = true;
      this.#wake();
    });
    try {
      for (let goesOn = true; goesOn && !this.#disconnected;) {
        const changed = new Promise<void>((resolve) => this.#wake = resolve);
        if (place.ended === undefined) this.#followMatch();
        await this.#tell();
        if (typeof place.ended === "object") throw place.ended;
        if (place.ended !== undefined) return [place.ended];
        if (this.#resultTold && !this.#isSeated) return [];
        const step = await this.#step();
        if (step === "wait") await changed;
        goesOn = step !== "leave";
      }
      return this.#isSeated && this.#viewer && !this.#viewer.over ? [seatKeptText(place)] : [];
    } catch (error) {
      if (this.#viewer?.seat !== undefined && tableOutlives(error)) await this.#say(seatKeptText(place));
      throw error;
    } finally {
      this.#viewer?.leave();
      place.leave();
      // What follows must not read as the answer to a question.
      if (this.#asked !== undefined) await this.#lines.say(" ");
    }
  }

  get #isSeated(): boolean {
    return this.#place.seat !== undefined;
  }

  get #isRealTime(): boolean {
    return this.#viewer?.match.inRealTime ?? false;
  }

  #followMatch(): void {
    const { table: { match }, seat } = this.#place;
    if (match === this.#viewer?.match) return;
    if (match) requireLineMode(match.run.game);
    this.#viewer?.leave();
    this.#viewer = match &&
      new Viewer(match, { seat, describes: true, joined: true, onChange: () => this.#wake() });
    this.#resultTold = false;
    this.#wantsPosition = true;
  }

  async #say(text: string): Promise<void> {
    if (text === "") return;
    const interrupts = this.#asked !== undefined;
    this.#asked = undefined;
    await this.#lines.say(interrupts ? `\n${text}` : text);
  }

  async #tell(): Promise<void> {
    const viewer = this.#viewer;
    const { table, seat } = this.#place;
    const failure = viewer?.match.failure ?? viewer?.failure;
    if (failure) throw failure.error;
    await this.#say(this.#news.take().join("\n"));
    if (!viewer) return;
    if (this.#isRealTime) viewer.descriptions.splice(0, viewer.descriptions.length - 1);
    const holdsBack = this.#isRealTime && !this.#wantsPosition && !viewer.over;
    for (const { text, prompt = "Your move:" } of holdsBack ? [] : viewer.descriptions.splice(0)) {
      this.#prompt = prompt;
      this.#wantsPosition = false;
      await this.#say(text);
    }
    if (!viewer.over || !table.finished || this.#resultTold || viewer.descriptions.length > 0) return;
    this.#resultTold = true;
    const ratings = table.people.flatMap(({ name, rating }) =>
      rating ? [`${name} ${ratingText(rating)}`] : []
    );
    await this.#say(resultSentence(viewer.match.run));
    await this.#say(
      ratings.length > 0 ? `Ratings: ${ratings.join(", ")}.` : seat === undefined ? "" : unratedText(table),
    );
    await this.#say(abandonedText(table.people) ?? "");
  }

  /** What is being asked of the player now, if anything. */
  get #question(): string | undefined {
    const { table: { people }, seat } = this.#place;
    const viewer = this.#viewer;
    if (!viewer || seat === undefined) return undefined;
    if (this.#resultTold) return people[seat].wantsRematch ? undefined : REMATCH_PROMPT;
    const mayMove = viewer.inTurn && viewer.moves!.length > 0 && !people[seat].standIn;
    return mayMove && (this.#isRealTime || viewer.descriptions.length === 0) ? this.#prompt : undefined;
  }

  async #step(): Promise<"again" | "wait" | "leave"> {
    const lines = this.#lines;
    // While a move waits to be stored, the player can only leave.
    const question = this.#viewer?.match.awaitsSaving ? undefined : this.#question;
    const automatic = question !== undefined && !this.#isRealTime &&
      this.#viewer!.moves!.find((move) => move.automatic);
    if (automatic && await this.#move(automatic.move)) return "again";
    if (question !== undefined && this.#asked === undefined) await lines.prompt(this.#asked = question);
    if (this.#answers.length === 0) {
      this.#read();
      return "wait";
    }
    const [answer] = this.#answers;
    const word = answer?.trim().toLowerCase();
    // A script's lines are meant for its next turn, and a spectator needs none.
    if (lines.isPipe && question === undefined && !this.#isForNow(word)) return "wait";
    this.#answers.shift();
    if (lines.isPipe && this.#asked !== undefined) await lines.say(answer?.trim() || " ");
    else if (answer === undefined && this.#asked !== undefined) await lines.say(" ");
    this.#asked = undefined;
    return answer !== undefined && await this.#takeAnswer(answer, word!, question) ? "again" : "leave";
  }

  /** Whether a line of a script is acted on although nothing has been asked. */
  #isForNow(word: string | undefined): boolean {
    const { table: { people }, seat } = this.#place;
    if (word === undefined) return false;
    if (seat === undefined || people[seat].standIn) return true;
    return !this.#viewer && (word === "bots" || commandFor(word, ["quit"]) !== undefined);
  }

  #read(): void {
    if (this.#reading) return;
    this.#reading = true;
    this.#lines.read().catch(() => undefined).then((answer) => {
      this.#reading = false;
      this.#answers.push(answer);
      this.#wake();
    });
  }

  /** Returns false if the player leaves. */
  async #takeAnswer(answer: string, word: string, question: string | undefined): Promise<boolean> {
    const place = this.#place;
    const viewer = this.#viewer;
    const waits = viewer?.match.awaitsSaving ? place.table.problem : undefined;
    const moves = viewer?.inTurn && !waits ? viewer.moves! : [];
    const named = findMove(moves, answer);
    const several = splitMoves(moves, answer);
    const command = commandFor(answer, this.#commands);
    if (
      !named && (command === "quit" || (question === REMATCH_PROMPT && !REMATCH_WORDS.includes(word)))
    ) {
      place.leave(true);
      return false;
    }
    const tookBack = place.table.people[place.seat!]?.standIn !== undefined;
    place.touch();
    this.#wantsPosition = true;
    if (question === REMATCH_PROMPT) place.askForRematch();
    else if (!viewer) {
      if (word === "bots" && place.isOpener && place.table.hasBot) place.fillWithBots();
      else await this.#say(this.#news.waitingHelp);
    } else if (named) {
      if (!await this.#move(named.move) && !viewer.match.failure) {
        await this.#say(viewer.notice ?? "That move is not possible.");
      }
    } else if (several) this.#answers.unshift(...several);
    else if (tookBack || (word === "" && this.#isRealTime)) return true;
    else if (question === undefined) {
      const why = waits ?? (this.#isSeated ? "It is not your turn." : "You are watching.");
      await this.#say(`${why} Type quit to leave.`);
    } else if (command === "hint") await this.#hint(viewer);
    else if (command === "help") await this.#say(helpText(viewer, this.#commands));
    else {
      const complaint = word === "" || command === "moves" ? "" : `"${answer.trim()}" is not a choice. `;
      await this.#say(complaint + choicesText(viewer, this.#commands));
    }
    return true;
  }

  get #commands(): Command[] {
    const run = this.#viewer?.match.run;
    const always: Command[] = ["moves", "help", "quit"];
    return run?.game.manifest.hint && run.people.length === 1 ? ["hint", ...always] : always;
  }

  async #hint(viewer: Viewer): Promise<void> {
    const { match } = viewer;
    match.act(() => viewer.askHint());
    await match.stored();
    while (viewer.thinking && !match.failure && this.#place.ended === undefined) {
      await new Promise<void>((resolve) => this.#wake = resolve);
    }
    await this.#say(hintText(viewer));
  }

  /** Returns whether the move was made, even if it waits to be stored. */
  async #move(move: Json): Promise<boolean> {
    const viewer = this.#viewer!;
    const { movesMade } = viewer;
    viewer.match.act(viewer.move(move));
    await viewer.match.stored();
    return viewer.movesMade > movesMade || viewer.match.awaitsSaving;
  }
}

/** Plays or watches until the player leaves, or the table sends them away. Gives the farewell. */
export function attendInLines(lobby: Lobby, place: Place, lines: Lines): Promise<string[]> {
  return new TableGame(lobby, place, lines).play();
}
