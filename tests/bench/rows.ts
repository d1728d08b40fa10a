/** One line of the table. */
export interface Row {
  work: string;
  target: string;
  measured: string;
  /** A row without a target is there for context. */
  verdict: "met" | "missed" | "skipped" | "";
}

export type Group = () => AsyncGenerator<Row> | Generator<Row>;

/** A number to three figures, or whole if it has more. */
export function figure(value: number): string {
  return value.toLocaleString(
    "en",
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

export function judged(work: string, target: string, measured: string, met: boolean): Row {
  return { work, target, measured, verdict: met ? "met" : "missed" };
}

export function noted(work: string, measured: string): Row {
  return { work, target: "", measured, verdict: "" };
}

export function skipped(work: string, reason: string): Row {
  return { work, target: "", measured: reason, verdict: "skipped" };
}

export function ratioText(ours: number, theirs: number, unit: string): string {
  return `${figure(ours / theirs)}× (${figure(ours)} against ${figure(theirs)} ${unit})`;
}

/** A row for a figure that may be at most `limit` times that of `yardstick`. */
export function within(
  work: string,
  limit: number,
  yardstick: string,
  [ours, theirs]: number[],
  unit = "ms",
): Row {
  return judged(work, `≤ ${limit}× ${yardstick}`, ratioText(ours, theirs, unit), ours <= limit * theirs);
}

export function tableLine(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replace(/\s+/g, " ").replaceAll("|", "\\|")).join(" | ")} |`;
}
