// The keys under the screen on a phone: a game's own while it has the keyboard, and otherwise those of menus.
import type { SceneKey } from "../../../terminal/scene.ts";
import { byId, element } from "./dom.ts";
import type { Screen } from "./screen.ts";

const ARROWS: Record<string, string> = { up: "▲", left: "◀", right: "▶", down: "▼" };
const REPEAT_DELAY = 350;
const REPEAT_INTERVAL = 90;

const MENU: SceneKey = { name: "menu", label: "Menu", key: "escape", isCommand: true };
const MENU_KEYS: SceneKey[] = [
  ...Object.keys(ARROWS).map((name) => ({ name, label: name, key: name })),
  { name: "choose", label: "OK", key: "enter" },
  { name: "back", label: "Back", key: "escape", isCommand: true },
  { name: "next", label: "Tab", key: "tab", isCommand: true },
  { name: "space", label: "Space", key: "space", isCommand: true },
];

function isArrow({ name }: SceneKey): boolean {
  return Object.hasOwn(ARROWS, name);
}

export class TouchKeys {
  readonly #screen: Screen;
  /** How to let go of each key that a finger is on. */
  readonly #held = new Map<number, () => void>();
  #shown = "";

  constructor(screen: Screen) {
    this.#screen = screen;
    const letGo = ({ pointerId }: PointerEvent): void => this.#held.get(pointerId)?.();
    addEventListener("pointerup", letGo);
    addEventListener("pointercancel", letGo);
    this.show(undefined);
  }

  show(gameKeys: SceneKey[] | undefined): void {
    const keys = gameKeys ? [...gameKeys, MENU] : MENU_KEYS;
    if (JSON.stringify(keys) === this.#shown) return;
    this.#shown = JSON.stringify(keys);
    for (const letGo of this.#held.values()) letGo();
    const fill = (id: string, belongs: (key: SceneKey) => unknown): void =>
      byId(id).replaceChildren(...keys.filter(belongs).map((key) => this.#button(key, keys)));
    fill("arrows", isArrow);
    fill("actions", (key) => !isArrow(key) && !key.isCommand);
    fill("commands", (key) => key.isCommand);
  }

  #button(key: SceneKey, all: SceneKey[]): HTMLElement {
    const sharesLabel = all.some((other) => other !== key && other.label === key.label);
    const label = sharesLabel ? `${key.label} ${key.name}` : key.label;
    const button = isArrow(key) ? element("button", ARROWS[key.name], key.name) : element("button", label);
    button.ariaLabel = label;
    // An arrow that has a label to itself does more than point, such as rotate.
    if (isArrow(key) && !sharesLabel && label.toLowerCase() !== key.name) {
      button.append(element("small", label));
    }
    button.onpointerdown = (event) => {
      // The focus stays where it is, since losing it pauses a game.
      event.preventDefault();
      this.#press(key, button, event.pointerId);
    };
    // A keyboard or a screen reader clicks without a pointer.
    button.onclick = ({ detail }) => {
      if (detail === 0) this.#press(key, button, NaN)();
    };
    return button;
  }

  #press(key: SceneKey, button: HTMLElement, finger: number): () => void {
    const repeat = (): void => {
      this.#screen.stroke(key.key, "repeat");
      timer = setTimeout(repeat, REPEAT_INTERVAL);
    };
    let timer = isArrow(key) ? setTimeout(repeat, REPEAT_DELAY) : undefined;
    const letGo = (): void => {
      clearTimeout(timer);
      button.classList.remove("held");
      this.#held.delete(finger);
      this.#screen.stroke(key.key, "release");
    };
    this.#held.get(finger)?.();
    this.#held.set(finger, letGo);
    button.classList.add("held");
    this.#screen.stroke(key.key, "press");
    return letGo;
  }
}
