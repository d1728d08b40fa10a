import { complete } from "../../base/work/work.ts";
import type { DetachedBot, Turn } from "../../engine/bots/detached.ts";
import { ask, type Machine } from "../../engine/game/machine.ts";
import type { Json } from "../../sdk/values.ts";

export interface BotSetting {
  /** The machine of the game that is being played. */
  game: Machine;
  /** Makes a machine in the bot's sandbox. */
  createMachine(): Machine;
  /** The bot's sandbox sees this. */
  seed: string;
  /** It is given the legal moves. */
  moves: boolean;
  /** Rewords the bot's own faults. */
  blame?(error: unknown): never;
}

/** A bot in a sandbox that holds no game, and so can know only the views that it is sent. */
export class SandboxedBot implements DetachedBot {
  readonly #setting: BotSetting;
  #machine: Machine;
  #forgotten = 0;
  #thinking: Promise<unknown> = Promise.resolve();

  constructor(setting: BotSetting) {
    this.#setting = setting;
    this.#machine = setting.createMachine();
  }

  async move({ name, seat, now, signal }: Turn): Promise<Json | undefined> {
    const { game, moves, seed, blame } = this.#setting;
    const view = await complete(ask(game, { kind: "view", seat, moves }));
    const given = { ...view, seed: this.#forgotten > 0 ? `${seed}/${this.#forgotten}` : seed };
    // One question at a time, or they would pile up behind a slow bot. One failure fails all that follow.
    return this.#thinking = this.#thinking.then(async () => {
      const work = ask(this.#machine, { kind: "bot", name, seat, now, given });
      while (!signal.aborted) {
        const step = work.next();
        if (step.done) return step.value;
        await step.value;
      }
      work.return(undefined);
    }).catch(blame);
  }

  forget(): void {
    this.#machine.dispose();
    this.#machine = this.#setting.createMachine();
    this.#forgotten++;
  }

  finish(): void {
    this.#machine.dispose();
  }
}
