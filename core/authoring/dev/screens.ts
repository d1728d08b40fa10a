// What `plugin dev` shows while it has no game to play.
import { callStack, describeFailure, Failure } from "../../base/errors.ts";
import type { Session } from "../../screens/session.ts";
import { truncate, wrap } from "../../sdk/text.ts";
import type { Screen } from "../../ui/screen.ts";
import { drawFooter } from "../../ui/widgets/footer.ts";
import { pressedKey } from "../../ui/widgets/navigation.ts";
import { drawPage } from "../../ui/widgets/page.ts";

/** `begin` is called once it is on the stack. Keys wait meanwhile, for the screen that replaces it. */
export function loadingScreen(begin: () => void): Screen {
  return {
    activate: begin,
    handle(): void {},
    draw({ canvas }): void {
      canvas.text(canvas.width >> 1, canvas.height >> 1, "Loading…", { fg: "muted", align: "center" });
    },
  };
}

export function errorScreen(session: Session, failure: Failure, afresh: () => void): Screen {
  const screen: Screen = {
    handle(event): void {
      if (pressedKey(event) === "q" || pressedKey(event) === "escape") session.close(screen);
      if (pressedKey(event) === "r") afresh();
    },
    draw({ canvas }): void {
      const lines = wrap(describeFailure(failure), Math.min(canvas.width, 76) - 2);
      const calls = callStack(failure);
      const height = lines.length + (calls.length > 0 ? calls.length + 1 : 0);
      const page = drawPage(canvas, "Save a fix to go on", { width: 76, height });
      lines.forEach((line, y) => page.text(1, y, line, { fg: "bad" }));
      calls.forEach((call, row) =>
        page.text(3, lines.length + 1 + row, truncate(call, page.width - 4), { fg: "muted" })
      );
      drawFooter(canvas, [
        { key: "r", label: "Start afresh", click: afresh },
        { key: "q", label: "Quit", click: () => session.close(screen) },
      ]);
    },
  };
  return screen;
}
