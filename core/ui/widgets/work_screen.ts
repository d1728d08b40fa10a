import type { Background, Task } from "../../base/work/background.ts";
import type { Work } from "../../base/work/work.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { ScreenStack } from "../screen_stack.ts";
import type { Frame, Screen } from "../screen.ts";
import { drawFooter } from "./footer.ts";
import { pressedKey } from "./navigation.ts";

/** Waits for long work, then gives way to the screen that the work made. Esc drops it. */
export class WorkScreen implements Screen {
  readonly overlay = true;
  readonly #stack: ScreenStack;
  readonly #label: string;
  readonly #task: Task;

  constructor(stack: ScreenStack, background: Background, label: string, work: Work<Screen>) {
    this.#stack = stack;
    this.#label = label;
    const then = (next: () => void): void =>
      stack.act(() => {
        stack.close(this);
        next();
      });
    this.#task = background.start(
      work,
      (screen) => then(() => stack.push(screen)),
      (error) => then(() => stack.report(error)),
    );
  }

  close(): void {
    this.#task.cancel();
  }

  handle(event: UserEvent): void {
    const key = pressedKey(event);
    if (key === "escape" || key === "q") this.#stack.close(this);
  }

  draw({ canvas }: Frame): void {
    drawFooter(canvas, [{ key: "", label: `${this.#label}…` }, { key: "Esc", label: "Cancel" }]);
  }
}
