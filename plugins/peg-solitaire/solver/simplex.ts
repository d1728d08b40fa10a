const EPSILON = 1e-7;
// Degenerate pivots can cycle. Giving up costs only a chance to prune.
const PIVOTS_PER_ROW = 8;

/**
 * Looks for proof that `goal` is no sum of non-negative multiples of `columns`: weights that give each column
 * at least zero and `goal` less. This is the first phase of the simplex method, whose duals are such weights
 * (Farkas's lemma). They are subject to rounding, so the caller must check them.
 */
export function separatingWeights(
  columns: readonly Int8Array[],
  goal: readonly number[],
): number[] | undefined {
  const height = goal.length;
  const last = columns.length + height;
  const signs = goal.map((value) => value < 0 ? -1 : 1);
  // A row holds the columns, an artificial variable for each row, and the goal.
  const costs = new Float64Array(last + 1);
  const rows = goal.map((value, index) => {
    const row = new Float64Array(last + 1);
    for (let at = 0; at < columns.length; at++) costs[at] -= row[at] = signs[index] * columns[at][index];
    row[columns.length + index] = 1;
    costs[last] -= row[last] = Math.abs(value);
    return row;
  });

  for (let pivots = 0; pivots < PIVOTS_PER_ROW * height && costs[last] < -EPSILON; pivots++) {
    let entering = 0;
    for (let at = 1; at < columns.length; at++) if (costs[at] < costs[entering]) entering = at;
    if (costs[entering] > -EPSILON) return signs.map((sign, at) => sign * (costs[columns.length + at] - 1));

    let pivot: Float64Array | undefined;
    let least = Infinity;
    for (const row of rows) {
      if (row[entering] < EPSILON) continue;
      // Among equal ratios the largest pivot is the steadiest.
      const ratio = (row[last] + EPSILON) / row[entering];
      if (ratio < least) [pivot, least] = [row, ratio];
    }
    if (!pivot) return undefined;
    const scale = pivot[entering];
    for (let at = 0; at <= last; at++) pivot[at] /= scale;
    for (const row of rows) if (row !== pivot) eliminate(row, pivot, entering);
    eliminate(costs, pivot, entering);
  }
  return undefined;
}

function eliminate(row: Float64Array, pivot: Float64Array, column: number): void {
  const factor = row[column];
  if (Math.abs(factor) < EPSILON * EPSILON) return;
  for (let at = 0; at < row.length; at++) row[at] -= factor * pivot[at];
}
