import { formatNumber } from "../../sdk/text.ts";
import type { Misses } from "../game/machine.ts";

export function addMisses(total: Map<string, Misses>, more: Iterable<[string, Misses]>): void {
  for (const [name, { count, reason }] of more) {
    const earlier = total.get(name) ?? { count: 0, reason };
    total.set(name, { ...earlier, count: earlier.count + count });
  }
}

export function missSentences(misses: Iterable<[string, Misses]> = []): string[] {
  return [...misses].map(([name, { count, reason }]) =>
    count === 1
      ? `${name} missed 1 move: ${reason}.`
      : `${name} missed ${formatNumber(count)} moves. The first time, ${reason}.`
  );
}
