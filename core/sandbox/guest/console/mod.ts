/** The game's `console`. @module */
import { callsIn, describeCalls } from "../../call_stack.ts";
import { LINE_LENGTH, LOG_LINES } from "../../limits.ts";
import { bridge } from "../bridge.ts";
import { inspect } from "./inspect.ts";

const FORMATS: Record<string, (value: unknown) => string> = {
  "%s": String,
  "%d": (value) => String(parseInt(String(value))),
  "%i": (value) => String(parseInt(String(value))),
  "%f": (value) => String(parseFloat(String(value))),
  "%o": inspect,
  "%O": inspect,
  "%c": () => "",
};

function format(values: unknown[]): string {
  const rest = [...values];
  const fill = (code: string): string =>
    code === "%%" ? "%" : rest.length > 0 ? FORMATS[code](rest.shift()) : code;
  const first = typeof rest[0] === "string" && rest.length > 1
    ? [(rest.shift() as string).replace(/%[sdifoOc%]/g, fill)]
    : [];
  return [...first, ...rest.map((value) => typeof value === "string" ? value : inspect(value))].join(" ");
}

function textFor(method: PropertyKey, values: unknown[]): string | undefined {
  const text = format(method === "assert" ? values.slice(1) : values);
  if (method === "assert") return values[0] ? undefined : `Assertion failed${text && `: ${text}`}`;
  if (method !== "trace") return text;
  const calls = describeCalls(callsIn(new Error().stack!));
  return [`Trace${text && `: ${text}`}`, ...calls.map((call) => `    at ${call}`)].join("\n");
}

/** All methods but `assert` and `trace` do what `log` does. */
export function write(method: PropertyKey, values: unknown[]): void {
  let text;
  try {
    text = textFor(method, values);
  } catch {
    // Logging must not end a game, whatever a proxy or a toString throws.
    text = "[cannot be shown]";
  }
  for (const line of text?.split("\n", LOG_LINES) ?? []) bridge.log(line.slice(0, LINE_LENGTH));
}
