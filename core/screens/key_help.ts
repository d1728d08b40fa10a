// Key help is derived from the keymap, so it cannot disagree with the keys.
import { isBindable, keyLabel, PRESETS } from "../base/keys.ts";
import type { Manifest } from "../engine/game/manifest.ts";
import { type Keymap, RUNTIME_COMMANDS, type RuntimeCommand } from "../engine/match/keymap.ts";
import { isDirection } from "../sdk/grid.ts";
import { arrows } from "../ui/widgets/footer.ts";

export interface KeyGroup {
  label: string;
  /** Each way to type it, the main one first. */
  keys: string[];
}

// The order in which people spell the keys of a cluster, as in "wasd" and "hjkl".
const ORDERS = [["up", "left", "down", "right"], ["left", "down", "up", "right"]];

/** The keys of all four directions as clusters: the arrows, then each preset that is wholly there, then the rest. */
function clusters(keymap: Keymap, ascii: boolean): string[] {
  const bound = new Map(ORDERS[0].map((direction) => [direction, keymap.actionKeys(direction)]));
  const keysOf = (direction: string): string[] => bound.get(direction)!;
  const all = ORDERS[0].flatMap(keysOf);
  const hasArrows = ORDERS[0].every((direction) => keysOf(direction).includes(direction));
  const rows = [...new Set(Object.values(PRESETS).flat() as string[])]
    .filter((row) =>
      ["up", "right", "down", "left"].every((direction, side) => keysOf(direction).includes(row[side]))
    );
  const spelled = rows.map((row) =>
    ORDERS[Number(row === "kljh")].map((way) =>
      keysOf(way).find((key) => key.length === 1 && row.includes(key))
    ).join("")
  );
  const rest = all.filter((key) =>
    !(hasArrows && isDirection(key)) && !rows.some((row) => key.length === 1 && row.includes(key))
  );
  return [
    ...hasArrows ? [arrows("←↑↓→", ascii)] : [],
    ...spelled,
    ...rest.map((key) => keyLabel(key, ascii)),
  ];
}

/** The keys of one of the people who share a keyboard, in the order of the actions: "wasd Space". */
export function keySetText(manifest: Manifest, keymap: Keymap, person: number, ascii: boolean): string {
  const labelsOf = (actions: string[]): string[] =>
    actions.flatMap((action) => keymap.actionKeys(action, person)).map((key) => keyLabel(key, ascii));
  const steering =
    keymap.actionKeys("left", person)[0] === "left" && ORDERS[0].every((way) => manifest.actions[way])
      ? arrows("←↑↓→", ascii)
      : labelsOf(ORDERS[0]).join(ascii && person === 1 ? "/" : "");
  const others = labelsOf(Object.keys(manifest.actions).filter((action) => !isDirection(action)));
  return [steering, ...others].join(" ").trim();
}

/** A game's actions, with those that share a label together. */
export function actionGroups(manifest: Manifest, keymap: Keymap, ascii: boolean): KeyGroup[] {
  const names = Object.keys(manifest.actions);
  return [...new Set(names.map((name) => manifest.actions[name].label))].map((label) => {
    const actions = names.filter((name) => manifest.actions[name].label === label);
    if (keymap.people > 1) {
      const keysOf = (person: number): string =>
        actions.flatMap((action) => keymap.actionKeys(action, person)).map((key) => keyLabel(key, ascii))
          .join("/");
      return { label, keys: Array.from({ length: keymap.people }, (_, person) => keysOf(person)) };
    }
    const lists = actions.map((action) => keymap.actionKeys(action).map((key) => keyLabel(key, ascii)));
    const main = lists.flatMap((list) => list.slice(0, 1)).join("/");
    const keys = actions.length === 4 && actions.every(isDirection)
      ? clusters(keymap, ascii)
      : [main, ...lists.flatMap((list) => list.slice(1))];
    return { label, keys: keys.filter(Boolean) };
  }).filter((group) => group.keys.length > 0);
}

/** The runtime's commands that do something in a game. */
export function commandsOf(manifest: Manifest): RuntimeCommand[] {
  return (Object.keys(RUNTIME_COMMANDS) as RuntimeCommand[])
    .filter((command) =>
      command === "hint" ? manifest.hint : command === "undo" || command === "redo" ? manifest.undo : true
    );
}

export function keyRows(manifest: Manifest, keymap: Keymap, ascii: boolean): KeyGroup[] {
  const commands = commandsOf(manifest).map((command) => ({
    label: RUNTIME_COMMANDS[command].label,
    keys: [...keymap.commandKeys(command), ...command === "pause" ? ["escape"] : []].map((key) =>
      keyLabel(key, ascii)
    ),
  }));
  return [...actionGroups(manifest, keymap, ascii), ...commands.filter((group) => group.keys.length > 0)];
}

/** All that a player can give keys to in a game: its actions, then the runtime's commands. */
export function bindablesOf(manifest: Manifest, keymap: Keymap): (KeyGroup & { name: string })[] {
  const actions = Object.entries(manifest.actions).map(([name, { label }], _, all) => ({
    name,
    label: all.filter(([, other]) => other.label === label).length > 1 ? `${label} ${name}` : label,
    keys: keymap.actionKeys(name),
  }));
  const commands = commandsOf(manifest).filter((name) => !Object.hasOwn(manifest.actions, name))
    .map((name) => ({ name, label: RUNTIME_COMMANDS[name].label, keys: keymap.commandKeys(name) }));
  return [...actions, ...commands];
}

/** Why a key cannot be given to an action or a command, if it cannot. */
export function keyConflict(
  manifest: Manifest,
  keymap: Keymap,
  name: string,
  key: string,
): string | undefined {
  if (!isBindable(key)) return `"${key}" is reserved, or is no key: choose another.`;
  const owner = bindablesOf(manifest, keymap).find((other) =>
    other.name !== name && other.keys.includes(key)
  );
  return owner && `${keyLabel(key)} already means "${owner.label}": give that another key first.`;
}
