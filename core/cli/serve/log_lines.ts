import type { Log } from "../../server/log.ts";
import type { Io } from "../command.ts";
import { printableJson } from "../output.ts";

/** A log on standard output, one line an event. Text is quoted, so that no name can forge a line or a field. */
export function logLines(io: Io, json: boolean): Log {
  return (event, details = {}) => {
    const time = new Date().toISOString();
    const fields = Object.entries(details).filter(([, value]) => value !== undefined);
    const line = json
      ? printableJson({ time, event, ...details })
      : [time, event, ...fields.map(([name, value]) => `${name}=${printableJson(value)}`)].join(" ");
    try {
      io.printBytes(new TextEncoder().encode(`${line}\n`));
    } catch {
      // The players play on when nobody reads the log.
    }
  };
}
