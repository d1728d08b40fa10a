// The page: it joins the socket to the screen or to line mode, and shows what the scene adds.
import type { Scene } from "../../../terminal/scene.ts";
import { commandAt, pathOf } from "./address.ts";
import { byId } from "./dom.ts";
import { LineView } from "./line_view.ts";
import { HostSocket } from "./host_socket.ts";
import { Screen } from "./screen.ts";
import { TouchKeys } from "./touch_keys.ts";

const STATES = {
  connecting: "Connecting",
  connected: "Connected",
  reconnecting: "Reconnecting…",
  ended: "Not connected",
};
const LINE_HELP = "Type the name of a game, resume, open GAME, join CODE, tables, scores, list or help.";
const COPIED_TIME = 2000;

const hostName = document.title;
const lineMode = new URLSearchParams(location.search).has("lines");
const ending = byId<HTMLDialogElement>("ending");
let command = commandAt(location.pathname);
let hasLauncher = false;
/** In line mode, between commands, the page itself takes the answers. */
let idle = false;

const socket = new HostSocket({
  hello() {
    screen?.reset();
    hasLauncher = command.length === 0;
    return { words: lineMode && command.length === 0 ? ["list"] : command, size: screen?.size };
  },
  state(state) {
    const text = lineMode && state === "ended" ? "Ready" : STATES[state];
    Object.assign(byId("state"), { className: state, textContent: text });
  },
  output: (bytes) => screen ? screen.terminal.write(bytes) : lines!.write(bytes),
  scene: showScene,
  exit(code) {
    if (lines) awaitCommand(lines);
    // A game that was reached by its address has no launcher under it.
    else if (code === 0 && !hasLauncher) run([]);
    else screen!.takeText().then((text) => showEnding(text || "Thanks for playing.", false));
  },
  refused: showEnding,
});

// xterm.js measures the font once.
await document.fonts.load('1em "Arcade Mono"').catch(() => {});
byId("lines").hidden = !lineMode;
byId("screen").hidden = byId("keys").hidden = byId("keyboard").hidden = lineMode;
const screen = lineMode ? undefined : new Screen(byId("screen"), (text) => socket.type(text));
const touchKeys = screen && new TouchKeys(screen);
const lines = lineMode ? new LineView(answer) : undefined;

function setCommand(words: string[]): void {
  command = words;
  if (pathOf(words) !== location.pathname) history.replaceState(null, "", pathOf(words) + location.search);
}

function run(words: string[]): void {
  idle = false;
  showScene({ command: words });
  socket.open();
  (screen?.terminal ?? byId("answer")).focus();
}

function showEnding(reason: string, needsLink: boolean): void {
  byId("reason").textContent = reason.replace(/^ttycade: /, "");
  byId("link").hidden = !needsLink;
  byId("ways").hidden = needsLink;
  byId("again").hidden = command.length === 0;
  ending.returnValue = "home";
  ending.showModal();
}

function awaitCommand(lines: LineView): void {
  idle = true;
  showScene({});
  lines.say(`\n${LINE_HELP}`);
}

function answer(text: string): void {
  if (!idle) return socket.type(`${text}\n`);
  lines!.say(`> ${text}`);
  // Quotes hold a name with spaces together.
  run([...text.matchAll(/(["'])(.*?)\1|\S+/g)].map(([word, , quoted]) => quoted ?? word));
}

function showScene({ title, command = [], table, keys, typing, minSize }: Scene): void {
  document.title = title ? `${title} · ${hostName}` : hostName;
  setCommand(command);
  touchKeys?.show(keys);
  screen?.needs(minSize);
  byId("keyboard").classList.toggle("primary", typing === true);
  const copy = byId("copy");
  copy.hidden = table === undefined;
  copy.textContent = "Copy link";
  copy.ariaLabel = copy.title = `Copy the link to table ${table}`;
}

async function copyLink(): Promise<void> {
  const address = location.origin + location.pathname;
  try {
    await navigator.clipboard.writeText(address);
    byId("copy").textContent = "Copied ✓";
    setTimeout(() => byId("copy").textContent = "Copy link", COPIED_TIME);
  } catch {
    // Without TLS a page has no clipboard.
    prompt("Copy this link:", address);
  }
  screen?.terminal.focus();
}

byId("copy").onclick = copyLink;
byId("mode").textContent = lineMode ? "Full screen" : "Line mode";
byId("mode").onclick = () => location.search = lineMode ? "" : "lines";
byId("keyboard").onclick = () => screen!.toggleKeyboard();
// A press beside the grid would take the keyboard from the game.
byId("screen").onmousedown = (event) => {
  event.preventDefault();
  screen!.terminal.focus();
};
ending.onclose = () => run(ending.returnValue === "again" ? command : []);
byId("link").onsubmit = async (event) => {
  event.preventDefault();
  const reply = await fetch("/link", { method: "POST", body: byId<HTMLInputElement>("code").value });
  if (reply.ok) ending.close("again");
  else byId("reason").textContent = await reply.text();
};
screen?.terminal.onResize(() => socket.send({ type: "resize", size: screen.size }));
run(command);
