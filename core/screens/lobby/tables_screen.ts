import type { Lobby, TableSummary } from "../../arcade/lobby.ts";
import { truncate } from "../../sdk/text.ts";
import type { UserEvent } from "../../terminal/events.ts";
import { type Frame, type Screen, SMALLEST_WINDOW } from "../../ui/screen.ts";
import { arrows, clickFor, drawFooter, type KeyHint } from "../../ui/widgets/footer.ts";
import { type Field, Form } from "../../ui/widgets/form.ts";
import { drawList } from "../../ui/widgets/list.ts";
import { drawRowBase } from "../../ui/widgets/menu_row.ts";
import { menuKey, moveSelection, pressedKey } from "../../ui/widgets/navigation.ts";
import { drawPage } from "../../ui/widgets/page.ts";
import type { Session } from "../session.ts";
import { goToTable } from "./attend.ts";
import { canJoin, drawTableRow, listedTables } from "./table_rows.ts";

export function pickTable(session: Session, table: TableSummary): void {
  const lobby = session.player.lobby!;
  goToTable(session, canJoin(lobby, table) ? lobby.join(table.code) : lobby.watch(table.code));
}

function codeForm(session: Session, lobby: Lobby): Form {
  const field = (verb: "join" | "watch", label: string, description: string): Field => ({
    label,
    description,
    value: "",
    enter: (code) =>
      code.trim() === "" ? "Type the code first." : goToTable(session, lobby[verb](code), form),
  });
  const form: Form = new Form(session, {
    title: "Go to a table by its code",
    fields: () => [
      field("join", "Join", "Type the code that you were given, to take a seat."),
      field("watch", "Watch", "Press Enter and type a code, to see its game."),
    ],
    startsTyping: true,
  });
  return form;
}

/** All tables and games in progress, live. */
export class TablesScreen implements Screen {
  readonly minSize = SMALLEST_WINDOW;
  readonly #session: Session;
  readonly #lobby: Lobby;
  /** As they were last drawn, so that a key picks what the player sees. */
  #tables: TableSummary[] = [];
  #selected = 0;
  #unsubscribe?: () => void;

  constructor(session: Session) {
    this.#session = session;
    this.#lobby = session.player.lobby!;
  }

  activate(): void {
    this.#unsubscribe = this.#lobby.subscribe(() => this.#session.act());
    this.#refresh();
  }

  deactivate(): void {
    this.#unsubscribe?.();
  }

  close(): void {
    this.deactivate();
  }

  handle(event: UserEvent): void {
    const pressed = pressedKey(event);
    if (pressed === undefined) return;
    const { preset } = this.#session;
    const click = clickFor(this.#hints, pressed === "q" ? "escape" : pressed, preset);
    const next = moveSelection(menuKey(pressed, preset), this.#selected, this.#tables.length);
    if (click) click();
    else this.#selected = next ?? this.#selected;
  }

  draw({ canvas, look }: Frame): void {
    this.#refresh();
    const tables = this.#tables;
    const { online } = this.#lobby.overview;
    const page = drawPage(canvas, "Tables", { width: 78, height: Math.max(20, tables.length + 2) });
    drawList(
      page.region({ ...page.bounds, height: page.height - 2 }),
      tables.length,
      this.#selected,
      (index, y) => {
        const selected = index === this.#selected;
        drawRowBase(page, y, selected, () => pickTable(this.#session, tables[index]));
        drawTableRow(page.region({ x: 3, y, width: page.width - 4, height: 1 }), tables[index], selected);
      },
    );
    if (tables.length === 0) page.text(3, 0, "Nobody is playing just now.", { fg: "muted" });
    const names = `${online.length} here: ${online.slice(0, page.width >> 1).join(", ")}`;
    page.text(1, page.height - 1, truncate(names, page.width - 2), { fg: "muted" });
    const choose = tables.length > 1 ? [{ key: arrows("↑↓", look.ascii), label: "Choose" }] : [];
    drawFooter(canvas, this.#hints.toSpliced(-1, 0, ...choose));
  }

  /** The selection stays on its table as others come and go. */
  #refresh(): void {
    const code = this.#tables[this.#selected]?.code;
    this.#tables = listedTables(this.#lobby);
    const index = this.#tables.findIndex((table) => table.code === code);
    this.#selected = index >= 0 ? index : Math.max(0, Math.min(this.#selected, this.#tables.length - 1));
  }

  get #hints(): KeyHint[] {
    const session = this.#session;
    const lobby = this.#lobby;
    const table = this.#tables[this.#selected];
    const joins = table && canJoin(lobby, table);
    return [
      ...table
        ? [{ key: "Enter", label: joins ? "Join" : "Watch", click: () => pickTable(session, table) }]
        : [],
      { key: "c", label: "Type a code", click: () => session.push(codeForm(session, lobby)) },
      ...joins
        ? [{ key: "v", label: "Watch", click: () => goToTable(session, lobby.watch(table.code)) }]
        : [],
      { key: "Esc", label: "Back", click: () => session.close(this) },
    ];
  }
}
