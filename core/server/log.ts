/** Records something that happened at a host. Whoever writes it down keeps the details from acting as syntax. */
export type Log = (event: string, details?: Record<string, string | number | boolean | undefined>) => void;

export function describeCrash(error: unknown): string {
  return error instanceof Error ? error.stack ?? error.message : String(error);
}
