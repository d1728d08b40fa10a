import type { Work } from "../../base/work.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { ScreenStack } from "../screen_stack.ts";
import type { Frame, Screen } from "../screen.ts";
import { drawFooter } from "./footer.ts";
import { pressedKey } from "./navigation.ts";

/** Does long work in slices, then gives way to the screen that the work made. Esc drops it. */
export class WorkScreen implements Screen {
  readonly overlay = true;
  readonly #stack: ScreenStack;
  readonly #label: string;
  readonly #slices: Work<Screen>;

  constructor(stack: ScreenStack, label: string, slices: Work<Screen>) {
    this.#stack = stack;
    this.#label = label;
    this.#slices = slices;
  }

  work(): boolean {
    const slice = this.#slices.next();
    if (slice.done) this.#stack.replace(this, slice.value);
    return !slice.done;
  }

  wakeTime(): number {
    return 0;
  }

  handle(event: UserEvent): void {
    if (pressedKey(event) === "escape" || pressedKey(event) === "q") this.#stack.close(this);
  }

  draw({ canvas }: Frame): void {
    drawFooter(canvas, [{ key: "", label: `${this.#label}…` }, { key: "Esc", label: "Cancel" }]);
  }
}
