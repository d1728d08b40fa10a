// The driver's errors can quote an address, a user or a piece of the URL. What is shown of them is chosen here.
import { DatabaseFailure } from "../database.ts";

const UNREACHABLE = "it cannot be reached";

/** By SQLSTATE, by its class, or by the system's code. */
const REASONS: Record<string, string> = {
  "28P01": "it refused the password",
  "28": "it refused the user",
  "3D000": "it has no database of that name",
  "53300": "it has too many connections",
  "57014": "it took too long",
  "57": "it is starting or stopping",
  "08": UNREACHABLE,
  ECONNREFUSED: "it refused the connection",
  ENOENT: "a file or socket that the URL names is missing",
  ENOTFOUND: "its host name is unknown",
};

/** The classes of SQLSTATE for a refused value, a broken constraint, and something too large for an index or a row. */
const BAD_DATA = /^(22|23|54)/;

function codeOf(error: unknown): string {
  return String((error as { code?: unknown })?.code ?? "");
}

/** Whether the server itself refused a statement, on a connection that still works. */
export function isRefusal(error: unknown): boolean {
  return (error as { severity?: string })?.severity !== undefined &&
    !/^(08|25P03|28|3D|53300|57)/.test(codeOf(error));
}

/** Whether a transaction lost to another, and would work if it were tried again. */
export function isConflict(error: unknown): boolean {
  return error instanceof DatabaseFailure && /^40(001|P01)$/.test(codeOf(error.cause));
}

function reasonFor(error: unknown): string {
  const [code, message] = [codeOf(error), String((error as Error)?.message)];
  if (isRefusal(error)) return message;
  if (/password/i.test(message) && code === "") return "it asks for a password";
  if (/certificate|\bSSL|\bTLS/i.test(message) && !/^28/.test(code)) {
    return "TLS failed: check sslmode and the certificate";
  }
  return REASONS[code] ?? REASONS[code.slice(0, 2)] ?? UNREACHABLE;
}

export function failureOf(error: unknown): DatabaseFailure {
  return new DatabaseFailure(reasonFor(error), error, BAD_DATA.test(codeOf(error)) ? "bad data" : "outage");
}
