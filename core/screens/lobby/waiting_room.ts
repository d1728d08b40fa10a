import { keymapFor } from "../../arcade/player.ts";
import type { Run } from "../../engine/run/run.ts";
import type { Style } from "../../sdk/canvas.ts";
import { textWidth, truncate, wrap } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import type { Scene } from "../../terminal/scene.ts";
import { type Frame, type Screen, type ScreenCanvas, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { clickFor, drawFooter, drawNotice, type KeyHint } from "../../ui/widgets/footer.ts";
import { pressedKey } from "../../ui/widgets/navigation.ts";
import { drawPage } from "../../ui/widgets/page.ts";
import { wrapWithin } from "../../ui/widgets/paragraph.ts";
import { helpDialog } from "../help.ts";
import type { Session } from "../session.ts";
import { type Attendance, tableScene } from "./attendance.ts";
import { invitationRows, leftText, waitingText } from "./wording.ts";

const WIDTH = 66;
const LABEL_WIDTH = 10;

interface SeatRow {
  mark: string;
  name: string;
  note: string;
  style: Style;
}

/** Who has come to a table that has not started, and how others can. */
export class WaitingRoom implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  readonly #attendance: Attendance;
  readonly #lastPeople: string[];

  /** `lastRun` is the game that has just ended, when too few have stayed for a rematch. */
  constructor(session: Session, attendance: Attendance, lastRun?: Run) {
    this.#lastPeople = lastRun?.people.map((seat) => lastRun.seats[seat].name) ?? [];
    this.#session = session;
    this.#attendance = attendance;
  }

  activate(): void {
    this.#session.act(this.#attendance.follow);
  }

  close(): void {
    this.#attendance.onClose();
  }

  scene(): Scene {
    return { ...tableScene(this.#attendance.place), minSize: this.minSize };
  }

  handle(event: UserEvent): void {
    const key = pressedKey(event);
    if (key !== undefined) clickFor(this.#hints, key === "escape" ? "q" : key, this.#session.preset)?.();
  }

  draw({ canvas, active }: Frame): void {
    const { summary, problem, game: { manifest } } = this.#attendance.place.table;
    const seats = this.#seats;
    const ways = invitationRows(this.#session.player.lobby!, summary.code);
    const roomy = canvas.height >= 18 && canvas.width >= 50;
    const columns = seats.length > (roomy ? 4 : 3) ? 2 : 1;
    const seatRows = Math.ceil(seats.length / columns);
    const title = `${manifest.name}: ${summary.private ? "private table" : "table"} ${summary.code}`;
    const page = drawPage(canvas, textWidth(title) < canvas.width - 2 ? title : `Table ${summary.code}`, {
      width: WIDTH,
      height: seatRows + 13,
    });
    const pad = roomy ? 1 : 0;
    const area = { x: 1, y: 0, width: page.width - 2, height: seatRows + 2 + 2 * pad };
    const inside = page.box(area, { fg: "faint", title: waitingText(summary) });
    const width = Math.floor(inside.width / columns);
    seats.forEach((seat, index) => {
      const x = Math.floor(index / seatRows) * width + 1 + pad;
      drawSeat(inside.region({ x, y: pad + index % seatRows, width: width - 2 - 2 * pad, height: 1 }), seat);
    });

    const below = page.region({
      x: 1 + pad,
      y: area.height + pad,
      width: page.width - 2 - 2 * pad,
      height: page.height,
    });
    let y = 0;
    if (roomy) below.text(0, y++, "To join, others type its code under Tables, or use:", { fg: "muted" });
    y += pad;
    for (const [label, way] of ways) {
      const x = roomy ? LABEL_WIDTH : 0;
      if (roomy) below.text(0, y, label, { fg: "muted" });
      for (const line of wrap(way, below.width - x)) below.text(x, y++, line, { fg: "accent" });
    }
    const about = wrapWithin(manifest.description, { width: below.width, height: roomy ? 2 : 0 });
    about.forEach((line, row) => below.text(0, y + 1 + row, line, { fg: "muted" }));
    const left = leftText(this.#lastPeople.filter((name) => !summary.people.includes(name)));
    if (left) {
      canvas.text(canvas.width >> 1, canvas.height - 2, truncate(left, canvas.width), {
        align: "center",
        fg: "warn",
      });
    }
    if (problem) drawNotice(canvas, problem, "warn");
    else if (active) drawFooter(canvas, this.#hints);
  }

  get #seats(): SeatRow[] {
    const { table: { people, bots, summary }, seat } = this.#attendance.place;
    return [
      ...people.map(({ name, present }, index): SeatRow => ({
        mark: "●",
        name,
        note: index === seat ? "(you)" : present ? "" : "(away)",
        style: { fg: present ? "good" : "warn" },
      })),
      ...Array<SeatRow>(summary.free).fill({ mark: "○", name: "", note: "", style: { fg: "muted" } }),
      ...bots.map((name): SeatRow => ({ mark: "◆", name, note: "(bot)", style: { fg: "muted" } })),
    ];
  }

  get #hints(): KeyHint[] {
    const session = this.#session;
    const { place } = this.#attendance;
    const { game: { manifest }, hasBot } = place.table;
    const leave = (): void => {
      place.leave(true);
      session.close(this);
    };
    return [
      ...place.isOpener && hasBot
        ? [{ key: "b", label: "Fill with bots", click: () => place.fillWithBots() }]
        : [],
      {
        key: "?",
        label: "Help",
        click: () => session.push(helpDialog(session, manifest, keymapFor(session.player, manifest))),
      },
      { key: "q", label: "Leave", click: leave },
    ];
  }
}

function drawSeat(canvas: ScreenCanvas, { mark, name, note, style }: SeatRow): void {
  canvas.text(0, 0, mark, style);
  const text = truncate(name || "free seat", canvas.width - 2 - (note ? note.length + 1 : 0));
  const end = canvas.text(2, 0, text, name ? { bold: note === "(you)" } : { fg: "muted" });
  canvas.text(end + 1, 0, note, { fg: "muted" });
}
