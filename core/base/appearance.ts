// The names of the ways that the arcade can look, shared by settings, flags and the terminal.

/** `auto` keeps the terminal's own background and picks dark or light colours to suit it. */
export const THEMES = ["auto", "dark", "light", "high-contrast"] as const;
export type ThemeName = typeof THEMES[number];

export const COLOR_MODES = ["auto", "truecolor", "256", "16", "none"] as const;
export type ColorMode = typeof COLOR_MODES[number];
