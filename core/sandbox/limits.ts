// What a sandboxed game may use. docs/sandbox.md states the same figures.

const MEGABYTE = 1024 * 1024;

/** Milliseconds for one callback, one slice of thinking, or loading. */
export const CALL_TIME = 2000;
/** Milliseconds for all the slices of one answer. Whoever asks for an analysis can see it run, and stop it. */
export const THINKING_TIME = { bot: 15_000, hint: 60_000, review: 60_000 };
/** Milliseconds for one of the author's tests, which may play a whole game. */
export const TEST_TIME = 20_000;
/** Milliseconds for translating all of a plugin's code, none of which runs meanwhile. */
export const TRANSLATION_TIME = 20_000;
/** Milliseconds that a game has to stop once told to. */
export const GRACE_TIME = 600;

export const MEMORY_BYTES = 256 * MEGABYTE;
/** Small enough that the interpreter notices deep recursion before the thread's own stack runs out. */
export const STACK_BYTES = 256 * 1024;

/** The JSON of one request or answer, and so of a game's state. */
export const MESSAGE_BYTES = 4 * MEGABYTE;
/** Characters in the JSON of a move. */
export const MOVE_LENGTH = 1000;
/** A larger window gives a game a canvas of this size. */
export const CANVAS = { width: 1000, height: 500 };

/** Lines of `console` output in one call, and the characters of each. */
export const LOG_LINES = 100;
export const LINE_LENGTH = 1000;
