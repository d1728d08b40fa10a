// The escape sequences that set a terminal up for the arcade, and put it back.

// Other screen, no cursor, no wrapping, mouse buttons and drags in SGR form, focus reports, marked pastes.
export const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h\x1b[?1004h\x1b[?2004h";
export const LEAVE = "\x1b[m\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";
export const ASK_BACKGROUND = "\x1b]11;?\x1b\\";
// The kitty keyboard protocol: switch all of it on, and ask whether that took.
export const PUSH_KEYBOARD = "\x1b[>31u\x1b[?u";
export const POP_KEYBOARD = "\x1b[<u";
