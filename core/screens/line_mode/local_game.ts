// Plays a game as prompts and lines of text, with no cursor movement: for screen readers and scripts.
import { ask } from "../../engine/game/machine.ts";
import type { Job, Match } from "../../engine/match/match.ts";
import { Party } from "../../engine/match/party.ts";
import type { Viewer } from "../../engine/match/viewer.ts";
import type { Json } from "../../sdk/values.ts";
import type { Lines } from "../../terminal/lines.ts";
import { wayBackTo } from "../play/scene.ts";
import { stuckText } from "../wording.ts";
import { choicesText, type Command, commandFor, helpText, hintText, termsOf } from "./commands.ts";
import { findMove, splitMoves } from "./typed_moves.ts";

// Without control codes, the only way to hide a secret is to scroll it away.
const CURTAIN_ROWS = 70;

/** One party's game in line mode. */
class LocalGame {
  readonly #match: Match;
  readonly #lines: Lines;
  readonly #party: Party;
  readonly #commands: Command[];
  #wake = (): void => {};
  #ended = false;
  #prompt = "";
  /** The rest of a line that named several moves. */
  #typedAhead: string[] = [];

  constructor(match: Match, lines: Lines) {
    const { hint, undo } = match.run.game.manifest;
    const offered = { hint, undo, redo: undo, rewind: hint && undo, moves: true, help: true, quit: true };
    this.#match = match;
    this.#lines = lines;
    this.#party = new Party(match, match.run.people, {
      describes: true,
      onChange: () => this.#wake(),
    });
    lines.ended?.then(() => {
      this.#ended = true;
      this.#wake();
    });
    this.#commands = (Object.keys(offered) as Command[]).filter((command) => offered[command]);
  }

  async play(): Promise<void> {
    const match = this.#match;
    const { run } = match;
    try {
      await this.#lines.say(termsOf(match).join("\n"));
      while (await this.#catchUp()) {
        const viewer = this.#party.holder;
        this.#lines.setScene?.({ title: run.game.manifest.name, command: wayBackTo(match) });
        if (run.over) {
          if (!run.canUndo || !this.#commands.includes("undo") || run.status.outcome === "won") break;
          if (!await this.#takeTurn(viewer, "Type undo to go on, or press Enter to finish:")) break;
        } else if (match.stuck) return await this.#lines.say(stuckText(run));
        else if (!viewer.inTurn || (viewer.moves!.length === 0 && run.inTurn.length > 1)) {
          await this.#change();
        } else if (!await this.#takeTurn(viewer, this.#prompt)) return;
      }
      if (!run.over || !run.game.features.review || this.#party.members.length === 0) return;
      const review = ask(run.machine, { kind: "review", seat: this.#party.holder.seat });
      await this.#lines.say((await match.options.background.run(review)).join("\n"));
    } finally {
      this.#party.leave();
    }
  }

  #change(): Promise<void> {
    return new Promise((resolve) => this.#wake = resolve);
  }

  /** Does a job, and waits for all that follows from it by itself, with `meanwhile` after each change. */
  async #settle(job?: Job, meanwhile?: () => Promise<void>): Promise<void> {
    const match = this.#match;
    if (job) match.act(job);
    for (;;) {
      const changed = this.#change();
      const rests = match.awaitsPeople;
      await meanwhile?.();
      if (match.failure) throw match.failure.error;
      if (rests || this.#ended) return;
      await changed;
    }
  }

  /** Tells all that happens until a person has to move. Returns false if they have left. */
  async #catchUp(): Promise<boolean> {
    const party = this.#party;
    await this.#settle(undefined, () => this.#tell());
    if (this.#ended) return false;
    const previous = party.holder;
    party.update();
    if (party.curtainFor === undefined) return true;
    const { name } = this.#match.run.seats[party.curtainFor];
    if (previous.seat !== undefined) {
      if (await this.#lines.ask(`Press Enter to hide this from ${name}:`) === undefined) return false;
      await this.#lines.say("\n".repeat(CURTAIN_ROWS));
    }
    const answer = await this.#lines.ask(`${name}'s turn. Everyone else, look away. Press Enter:`);
    if (answer === undefined || commandFor(answer, this.#commands) === "quit") return false;
    party.raiseCurtain();
    await this.#tell();
    return true;
  }

  async #tell(): Promise<void> {
    const party = this.#party;
    const { log, run, awaitsSaving, savingNotice } = this.#match;
    const secrets = run.game.features.view;
    // With secrets, what the others have missed waits for their turn. Without, they have all read it.
    if (!secrets) party.update();
    const descriptions = party.holder.descriptions.splice(0);
    for (const viewer of party.viewers) {
      if (!secrets || viewer.seat === undefined) viewer.descriptions.length = 0;
    }
    await this.#lines.say((awaitsSaving ? savingNotice : log?.takeProblem?.()) ?? "");
    for (const { text, prompt = "Your move:" } of descriptions) {
      this.#prompt = prompt;
      await this.#lines.say(text);
    }
  }

  /** Asks once, and acts on the answer. Returns false if the person leaves. */
  async #takeTurn(viewer: Viewer, prompt: string): Promise<boolean> {
    const moves = viewer.moves!;
    const automatic = moves.find((move) => move.automatic);
    if (automatic && await this.#move(viewer, automatic.move, false)) return true;
    const answer = this.#typedAhead.shift() ?? await this.#lines.ask(prompt);
    if (answer === undefined) return false;
    const named = findMove(moves, answer);
    const command = commandFor(answer, this.#commands);
    const several = splitMoves(moves, answer);
    if (named) await this.#move(viewer, named.move, true);
    else if (command === "quit" || (viewer.over && answer.trim() === "")) return false;
    else if (command) await this.#runCommand(viewer, command);
    else if (several) this.#typedAhead.unshift(...several);
    else {
      const dropped = this.#typedAhead.splice(0).length > 0 ? ", so the rest of the line is left out" : "";
      const complaint = answer.trim() === "" ? "" : `"${answer.trim()}" is not a choice${dropped}. `;
      await this.#lines.say(complaint + choicesText(viewer, this.#commands));
    }
    return true;
  }

  /** Returns whether the move was made. */
  async #move(viewer: Viewer, move: Json, typed: boolean): Promise<boolean> {
    const { movesMade } = viewer;
    this.#match.act(viewer.move(move));
    await this.#match.stored();
    if (viewer.movesMade > movesMade || this.#match.awaitsSaving) return true;
    this.#typedAhead = [];
    if (typed && !this.#match.failure) await this.#lines.say(viewer.notice ?? "That move is not possible.");
    return false;
  }

  async #runCommand(viewer: Viewer, command: Command): Promise<void> {
    const say = this.#lines.say;
    if (command === "undo" || command === "redo" || command === "rewind") {
      await this.#settle(command === "rewind" ? () => viewer.rewind() : viewer.travel(command));
      return say(viewer.notice ?? "");
    }
    if (command === "help") return say(helpText(viewer, this.#commands));
    if (command !== "hint" || viewer.over) return say(choicesText(viewer, this.#commands));
    if (!viewer.hint) await this.#settle(() => viewer.askHint());
    return say(hintText(viewer));
  }
}

/** Plays until the game is over or the people leave. */
export function playLines(match: Match, lines: Lines): Promise<void> {
  const game = new LocalGame(match, lines);
  match.setPaused(false);
  return game.play();
}
