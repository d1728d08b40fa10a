/** Edits between two words, where swapping two neighbouring letters counts as one. */
export function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(
        row[j - 1] + 1,
        rows[i - 1][j] + 1,
        rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
      );
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

/** The candidate that `typed` is most likely a slip for. */
export function nearest(typed: string, candidates: readonly string[]): string | undefined {
  const word = typed.toLowerCase().slice(0, 64);
  const letters = word.replace(/^-+/, "").length;
  let best = letters >= 3 ? candidates.find((candidate) => candidate.includes(word)) : undefined;
  let least = best ? 2 : Math.floor((letters + 7) / 4);
  for (const candidate of candidates) {
    const edits = distance(word, candidate.toLowerCase());
    if (edits < least && edits < letters) [best, least] = [candidate, edits];
  }
  return best;
}

/** "a, b or c". */
export function listOf(items: readonly string[], conjunction = "or"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** The question for a word that begins several candidates, is a slip for one, or begins only one. */
export function didYouMean(typed: string, candidates: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const begun = /[^-]/.test(word)
    ? candidates.filter((candidate) => candidate.toLowerCase().startsWith(word))
    : [];
  const guess = begun.length > 1 ? listOf(begun) : nearest(typed, candidates) ?? begun[0];
  return guess && `did you mean ${guess}?`;
}

/** The end of a sentence about a word that is none of the candidates: the likely ones, or all of them. */
export function advise(typed: string, candidates: readonly string[]): string {
  return didYouMean(typed, candidates) ?? `use ${listOf(candidates)}.`;
}
