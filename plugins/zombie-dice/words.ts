/** "1 brain", "2 brains". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A chance as "45.2%". Only a certainty reads as 0% or 100%. */
export function percent(chance: number, decimals: number): string {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? "0%" : "100%";
  const step = 1 / 10 ** decimals;
  if (chance * 100 < step) return `<${step}%`;
  return chance * 100 > 100 - step ? `>${100 - step}%` : `${(chance * 100).toFixed(decimals)}%`;
}
