// What a plugin may call itself and its files. Ids and hashes become file names, so they allow no path syntax.

export const MANIFEST_FILE = "plugin.json";
export const MAX_NAME_LENGTH = 32;
export const MAX_PATH_LENGTH = 200;
export const KEBAB_CASE = /^[a-z0-9]+(-[a-z0-9]+)*$/;

/** Whether it has a control code, or something that breaks a line or turns it around. */
export function isUnprintable(text: string): boolean {
  return /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u.test(text);
}

export function isPluginId(text: string): boolean {
  return text.length <= MAX_NAME_LENGTH && KEBAB_CASE.test(text);
}

export function isPackageHash(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}

/** Files and folders that are never part of a plugin, whatever they hold. */
export function isSkipped(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

/** Whether a path stays inside the plugin's folder on every system, and has only one spelling. */
export function isPlainPath(path: string): boolean {
  return path.length <= MAX_PATH_LENGTH && !/[\\:]/.test(path) && !isUnprintable(path) &&
    path.split("/").every((name) => name !== "" && !isSkipped(name));
}
